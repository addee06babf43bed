# Builds an out-of-tree pass and two programs with find_package(LLVM), and runs the pass with opt.
set -eu
cmake -G Ninja -S "$PROGRAMS/llvm_project" -B build -DCMAKE_INSTALL_PREFIX=installed
cmake --build build
cmake --install build
for program in with_shared with_static; do
    env -i "build/$program" | grep -q 42
    env -i "installed/bin/$program" | grep -q 42
done
printf 'define i32 @twice(i32 %%x) {\n%%y = add i32 %%x, %%x\nret i32 %%y\n}\n' >twice.ll
opt -load-pass-plugin build/libcounter.so -passes=count-instructions -disable-output twice.ll | grep 'twice has 2 instructions'
echo passed
