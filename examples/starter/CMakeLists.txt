cmake_minimum_required(VERSION 3.22)
project(game C)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(XENNA_GIT_URL "" CACHE STRING "Xenna's repository, to build it with the game; empty for the installed Xenna")
set(XENNA_GIT_TAG main CACHE STRING "The branch, tag or commit to take from it")
if(XENNA_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(xenna GIT_REPOSITORY ${XENNA_GIT_URL} GIT_TAG ${XENNA_GIT_TAG})
    FetchContent_MakeAvailable(xenna)
else()
    find_package(xenna 0.1 REQUIRED)
endif()

add_executable(game main.c)

if(EMSCRIPTEN)
    target_link_libraries(game PRIVATE xenna::xenna)
    xenna_make_page(game content)
else()
    # On Windows the static library saves copying a DLL.
    target_link_libraries(game PRIVATE $<IF:$<PLATFORM_ID:Windows>,xenna::static,xenna::xenna> m)
    # xn_game_path looks beside the program.
    add_custom_target(content ALL
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/content $<TARGET_FILE_DIR:game>/content)
endif()
