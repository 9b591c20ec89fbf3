if(NOT TARGET xenna-scene)
    message(STATUS "Xenna: the scene tests are off (they need xenna-scene)")
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Further options of reference.py for one renderer go in options_NAME, and in plain_options_NAME for --plain.
if(CMAKE_CROSSCOMPILING)
    load_cache(${XENNA_HOST_BUILD} READ_WITH_PREFIX host_ MOJOSHADER_FOUND XENNA_MOJOSHADER)
endif()
if(host_XENNA_MOJOSHADER AND host_MOJOSHADER_FOUND)
    set(options --convert-with ${XENNA_HOST_BUILD}/bin/xenna)
elseif(NOT TARGET PkgConfig::MOJOSHADER)
    set(options --no-compiled-effects)
endif()

set(options_sdl-renderer --no-compiled-effects --refusals 44)
set(plain_options_sdl-renderer --refusals 3)

function(xenna_add_scene_test name renderer)
    add_test(NAME ${name}-${renderer}
        COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/reference.py ${XENNA_SCENE_CORPUS} ${renderer} ${ARGN}
            --tool ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:xenna-scene>)
    set_tests_properties(${name}-${renderer} PROPERTIES SKIP_RETURN_CODE 77)
    xenna_validate_vulkan(${name}-${renderer})
endfunction()

foreach(renderer ${XENNA_DRAWING_RENDERERS})
    xenna_add_scene_test(scenes ${renderer} ${options} ${options_${renderer}})
    xenna_add_scene_test(scenes-plain ${renderer} --plain ${plain_options_${renderer}})
endforeach()
if(software IN_LIST XENNA_BUILT_RENDERERS AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME scene-tool COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/tool.py $<TARGET_FILE:xenna-scene>)
endif()
