PROGRAM = '#include <format>\\n#include <iostream>\\nint main() { std::cout << std::format("{:x}", 255); }'


def test_make_builds_a_cxx20_program_that_runs_with_no_environment(shell):
    script = f"""
    cd "$(mktemp -d)"
    printf '{PROGRAM}' > hex.cc
    make --silent hex CXXFLAGS="-std=c++20 -fopenmp"
    env -i ./hex
    """
    assert shell(script) == "ff"


def test_the_stable_path_has_the_requested_major(shell, root):
    assert shell(f"{root}/current/toolchain/bin/g++ -dumpversion").startswith("13.")
