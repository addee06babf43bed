# Written by hostforge. LLVM's dependencies, a newer libstdc++ among them, are in its prefix and not on the system.
get_filename_component(_hostforge_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
set(_hostforge_saved_prefix_path "${CMAKE_PREFIX_PATH}")
list(INSERT CMAKE_PREFIX_PATH 0 "${_hostforge_prefix}" "${_hostforge_prefix}/toolchain")
include("${CMAKE_CURRENT_LIST_DIR}/LLVMConfigUpstream.cmake")
set(CMAKE_PREFIX_PATH "${_hostforge_saved_prefix_path}")

# Every other library of LLVM links one of these.
foreach(_hostforge_target LLVM LLVMDemangle)
  if(TARGET ${_hostforge_target})
    set_property(TARGET ${_hostforge_target} APPEND PROPERTY INTERFACE_LINK_DIRECTORIES "${_hostforge_prefix}/lib")
    set_property(TARGET ${_hostforge_target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "LINKER:-rpath,${_hostforge_prefix}/lib")
  endif()
endforeach()
# GNU ld 2.40 relaxes a call in conda-forge's static libraries, built with -fno-plt, to a wrong address.
if(TARGET LLVMDemangle AND LLVM_NATIVE_ARCH STREQUAL "X86")
  set_property(TARGET LLVMDemangle APPEND PROPERTY INTERFACE_LINK_OPTIONS "LINKER:--no-relax")
endif()
unset(_hostforge_prefix)
unset(_hostforge_saved_prefix_path)
unset(_hostforge_target)
