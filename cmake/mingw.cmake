# Cross-builds for 64-bit Windows with MinGW-w64: cmake --toolchain cmake/mingw.cmake.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../tests/windows/wine.sh CACHE STRING "Runs a program")

# Libraries come from MinGW's folder and from the prefixes in CMAKE_FIND_ROOT_PATH, never from this system.
list(APPEND CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
list(JOIN CMAKE_FIND_ROOT_PATH /lib/pkgconfig: folders)
set(ENV{PKG_CONFIG_LIBDIR} ${folders}/lib/pkgconfig)
