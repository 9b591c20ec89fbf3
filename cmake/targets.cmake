# The library's targets, and the functions through which each folder adds to them.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    add_compile_options(-fno-semantic-interposition)
endif()

# Without contraction, float results are the same on every processor.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
# GCC 14.2 can turn `bits >> n & 1 ? a : b` into a bit test and a move with the opposite condition.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 13
        AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-mtune-ctrl=^use_bt)
endif()
# Newer Clangs take this rule of C++ into -Wconversion, but an enumerator is C's named integer.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
if(MINGW)
    add_compile_definitions(WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    # So that nothing needs MinGW's own DLLs beside it.
    add_link_options(-static)
    # GCC spills 32- and 64-byte vectors with aligned moves, but aligns Windows' stack to 16 bytes only.
    add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-Wa,-muse-unaligned-vector-move>)
endif()
if(XENNA_WERROR)
    add_compile_options(-Werror)
endif()
if(XENNA_SANITIZE)
    add_compile_options(-fsanitize=${XENNA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${XENNA_SANITIZE})
endif()
if(XENNA_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_compile_definitions(XN_FUZZING)
endif()

# Folders add their sources to xenna_objects. Tests of internals link it in place of the library.
add_library(xenna_objects OBJECT)
target_include_directories(xenna_objects PUBLIC include src ${PROJECT_BINARY_DIR}/configured)
target_compile_definitions(xenna_objects PRIVATE $<$<PLATFORM_ID:Windows>:XN_BUILDING_LIBRARY>)
target_link_libraries(xenna_objects PUBLIC Threads::Threads m ${CMAKE_DL_LIBS})

if(EMSCRIPTEN)
    add_library(xenna STATIC)
    set(XENNA_MODULE_TYPE STATIC)
    include(${CMAKE_CURRENT_LIST_DIR}/web.cmake)
else()
    add_library(xenna SHARED)
    set(XENNA_MODULE_TYPE MODULE)
endif()
add_library(xenna::xenna ALIAS xenna)
target_link_libraries(xenna PRIVATE $<BUILD_INTERFACE:xenna_objects>)
target_include_directories(xenna PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(xenna PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(XENNA_FUZZ)
    # ASan does not see what a gather or a masked store touches.
    set(XENNA_INSTRUCTION_SETS portable)
    set(XENNA_FLAGS_portable -fno-sanitize=fuzzer-no-link)
    target_compile_definitions(xenna_objects PUBLIC XN_PORTABLE_ONLY)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(XENNA_INSTRUCTION_SETS avx512 avx2 portable)
    target_compile_options(xenna_objects PRIVATE -mprfchw)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    set(XENNA_INSTRUCTION_SETS neon portable)
else()
    set(XENNA_INSTRUCTION_SETS portable)
endif()
set(XENNA_FLAGS_avx2 -mavx2 -mfma -mf16c -mbmi -mbmi2 -mpopcnt)
set(XENNA_FLAGS_avx512 ${XENNA_FLAGS_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)

# Compiles each of the given sources once for each instruction set.
function(xenna_add_kernels)
    foreach(source ${ARGN})
        get_filename_component(name ${source} NAME_WE)
        foreach(set ${XENNA_INSTRUCTION_SETS})
            string(TOUPPER ${set} upper)
            set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/${name}_${set}.c)
            file(CONFIGURE OUTPUT ${wrapper} CONTENT
                "#define XN_SIMD_${upper} 1\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\" // NOLINT\n")
            target_sources(xenna_objects PRIVATE ${wrapper})
            set_source_files_properties(${wrapper} TARGET_DIRECTORY xenna_objects
                PROPERTIES COMPILE_OPTIONS "${XENNA_FLAGS_${set}}")
        endforeach()
    endforeach()
endfunction()

# For a library that is loaded at run time, from a folder that the system may not know.
function(xenna_load_from folder)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
        set_property(TARGET xenna APPEND PROPERTY BUILD_RPATH ${folder})
        set_property(TARGET xenna APPEND PROPERTY INSTALL_RPATH ${folder})
    endif()
endfunction()
