# What a build with Emscripten needs, and the function that makes a page.

option(XENNA_WEB_THREADS "Let software use threads; a page must then be cross-origin isolated" OFF)

set(features -msimd128 -mnontrapping-fptoint -msign-ext)
set(settings -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB)
if(XENNA_WEB_THREADS)
    add_compile_options(-pthread)
    target_compile_options(xenna_objects PRIVATE -pthread)
    # A thread can start only while the page is idle, so they all start first.
    list(APPEND settings -pthread -sPTHREAD_POOL_SIZE=navigator.hardwareConcurrency -Wno-pthreads-mem-growth)
    target_compile_options(xenna INTERFACE -pthread)
endif()
target_compile_options(xenna_objects PRIVATE ${features})
target_link_options(xenna INTERFACE ${settings})

# The game loop sleeps by unwinding to the browser. A program without one can set this property to link faster.
set(has_loop $<NOT:$<BOOL:$<TARGET_PROPERTY:XENNA_NO_GAME_LOOP>>>)
target_link_options(xenna INTERFACE $<${has_loop}:-sASYNCIFY> $<${has_loop}:-sASYNCIFY_STACK_SIZE=65536>)

# Links the modules that are switched on, and lists them for src/base/web/module.c.
function(xenna_link_modules)
    set(entries "")
    foreach(name compiler import truetype unpack)
        if(NOT TARGET xenna_${name})
            continue()
        elseif(name STREQUAL compiler)
            string(APPEND entries "XN_MODULE(\"${name}\", void xn_compiler_module_run(), xn_compiler_module_run)\n")
        else()
            string(APPEND entries "XN_MODULE(\"${name}\", extern const char xn_${name}_module[], xn_${name}_module)\n")
        endif()
        target_link_libraries(xenna INTERFACE $<BUILD_INTERFACE:xenna_${name}>)
    endforeach()
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/linked_modules.inc CONTENT "${entries}")
endfunction()
cmake_language(DEFER CALL xenna_link_modules)

# Links a game as NAME.html. Each further argument is a file or folder that xn_game_path is to find by its name.
function(xenna_make_page target)
    set(shell ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page.html)
    set_target_properties(${target} PROPERTIES SUFFIX .html LINK_DEPENDS ${shell})
    target_link_options(${target} PRIVATE "SHELL:--shell-file '${shell}'" -sMINIFY_HTML=0)
    foreach(path ${ARGN})
        cmake_path(ABSOLUTE_PATH path)
        cmake_path(GET path FILENAME name)
        target_link_options(${target} PRIVATE "SHELL:--preload-file '${path}@/${name}'")
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path}/*)
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${path} ${files})
    endforeach()
endfunction()
