# What differs between systems is in one folder for each, with the same files.
set(loader module.c)
if(WIN32)
    set(system windows/file_system.c windows/library.c windows/system.c windows/time.c)
elseif(EMSCRIPTEN)
    set(system posix/file_system.c posix/this_thread.c web/library.c web/system.c web/time.c)
    set(loader web/module.c)
else()
    set(system posix/file_system.c posix/library.c posix/system.c posix/this_thread.c posix/time.c)
endif()
set(support arena.c array.c context.c file.c map.c memory.c ${system})

target_sources(xenna_objects PRIVATE
    ${support} ${loader} bc7.c current_gl.c formats.c srgb.c texel_blocks.c texels.c thread_pool.c version.c)
set_source_files_properties(version.c TARGET_DIRECTORY xenna_objects
    PROPERTIES COMPILE_DEFINITIONS XN_VERSION="${PROJECT_VERSION}")

# The library hides these, so its modules and tools link their own copy.
add_library(xenna_support STATIC EXCLUDE_FROM_ALL ${support})
target_include_directories(xenna_support PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(xenna_support PUBLIC ${CMAKE_DL_LIBS})
