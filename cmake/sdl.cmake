# SDL3, for the game layer's windows and for two renderers. It is loaded at run time.
find_package(SDL3 3.2 CONFIG QUIET)

# Adds sources that call SDL, and its loader.
function(xenna_add_sdl_sources)
    set(sources ${ARGN} ${PROJECT_SOURCE_DIR}/src/base/sdl/sdl.c)
    target_sources(xenna_objects PRIVATE ${sources})
    # For these files alone: the folder may hold headers that would shadow the system's.
    get_target_property(headers SDL3::Headers INTERFACE_INCLUDE_DIRECTORIES)
    set_source_files_properties(${sources} TARGET_DIRECTORY xenna_objects
        PROPERTIES INCLUDE_DIRECTORIES "${headers}")
    get_target_property(library SDL3::SDL3-shared LOCATION)
    get_filename_component(folder ${library} DIRECTORY)
    xenna_load_from(${folder})
endfunction()
