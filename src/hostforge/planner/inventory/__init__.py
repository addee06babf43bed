"""Reads the inventory's variables into clean settings, or says what is wrong with them."""
