section cmake_version
find_host_program cmake && briefly "$found" --version
