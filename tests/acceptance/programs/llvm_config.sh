# Links a program with llvm-config's flags, shared and static, and runs it with an empty environment.
set -eu
g++ "$PROGRAMS/llvm_project/emit.cc" $(llvm-config --cxxflags --ldflags --libs core native --system-libs) -o with_shared
g++ "$PROGRAMS/llvm_project/emit.cc" $(llvm-config --link-static --cxxflags --ldflags --libs core native --system-libs) -o with_static
for program in with_shared with_static; do env -i "./$program" | grep -q 42; done
echo passed
