section llvm_config
if [ -n "$llvm_config" ]; then from_home "$llvm_config"; set -- "$found"; else
    on_path llvm-config
    set -- "$found" /usr/lib/llvm-*/bin/llvm-config /usr/lib64/llvm*/bin/llvm-config
fi
for program in "$@"; do
    case $program in "$root"/*) continue ;; esac
    [ -x "$program" ] && echo "$(briefly "$program" --version) $program"
done

section llvm_archive_libraries
for library in /usr/lib64/libtinfo.so.5 /usr/lib/*/libtinfo.so.5 /lib/*/libtinfo.so.5; do
    [ -e "$library" ] && echo "${library##*/}"
done

section llvm_checkout
if find_checkout "$llvm_checkout" llvm/CMakeLists.txt; then
    cat "$checkout/cmake/Modules/LLVMVersion.cmake" "$checkout/llvm/CMakeLists.txt" 2>/dev/null |
        sed -n 's/^ *set(LLVM_VERSION_MAJOR \([0-9]*\))/\1/p' | head -n 1
fi
