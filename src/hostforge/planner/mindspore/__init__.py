"""The toolkits that MindSpore runs on."""
