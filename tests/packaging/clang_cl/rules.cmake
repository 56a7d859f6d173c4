# How toolchain.cmake compiles and links, in place of CMake's rules for Visual Studio's libraries.
set(mingw x86_64-w64-mingw32)
file(GLOB gcc /usr/lib/gcc/${mingw}/*-posix)
string(JOIN " " stand_ins
  -imsvc${gcc}/include/c++ -imsvc${gcc}/include/c++/${mingw} -imsvc/usr/${mingw}/include
  /FI${CMAKE_CURRENT_LIST_DIR}/prelude.h -fgnuc-version=12 -fno-ms-compatibility
  /Zl /GS- /GR- /Zc:threadSafeInit- /Zc:sizedDealloc-)
string(REPLACE "<FLAGS>" "<FLAGS> ${stand_ins}" CMAKE_CXX_COMPILE_OBJECT "${CMAKE_CXX_COMPILE_OBJECT}")

# Each line of aliases.txt gives Microsoft's name for a function of libstdc++, and then its own. What stays
# unresolved serves only to throw, and a call to it would crash the check.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/aliases.txt aliases)
list(TRANSFORM aliases REPLACE ".+=(.+)" "-u \\1 '-Wl,-Xlink=-alternatename:\\0'")
list(JOIN aliases " " aliases)
set(CMAKE_CXX_STANDARD_LIBRARIES_INIT "")
string(JOIN " " CMAKE_CXX_LINK_EXECUTABLE
  clang++-19 --target=${mingw} -fuse-ld=lld-19 -static -pthread -L${gcc} ${aliases} -Wl,-Xlink=-force:unresolved
  <OBJECTS> <LINK_LIBRARIES> -o <TARGET>)
