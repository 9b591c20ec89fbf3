target_sources(xenna_objects PRIVATE
    adapter.c batches.c blits.c buffers.c caps.c commands.c copies.c faults.c formats.c groups.c layouts.c
    library.c pipelines.c queries.c renderer.c shaders.c states.c textures.c window.c)
target_include_directories(xenna_objects SYSTEM PUBLIC ${XENNA_WGPU_HEADERS})

if(WIN32)
    set(name wgpu_native.dll)
else()
    set(name libwgpu_native${CMAKE_SHARED_LIBRARY_SUFFIX})
endif()
set_source_files_properties(library.c TARGET_DIRECTORY xenna_objects
    PROPERTIES COMPILE_DEFINITIONS XN_WGPU_LIBRARY="${name}")
if(XENNA_WGPU_DIR)
    xenna_load_from(${XENNA_WGPU_DIR}/lib)
endif()
