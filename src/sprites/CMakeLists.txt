target_sources(xenna_objects PRIVATE ahead.c batch.c draw.c flush.c queue.c sort.c
    shapes/nine_slice.c shapes/polygon.c shapes/shape.c shapes/simple.c shapes/sweep.c
    text/atlas.c text/block.c text/builtin_font.c text/font.c text/layout_cache.c text/outline_font.c text/text.c)

# The module shares the library's internal structs, so its name holds the whole version.
set(truetype_name xenna-truetype-${PROJECT_VERSION})
set_source_files_properties(text/outline_font.c TARGET_DIRECTORY xenna_objects PROPERTIES COMPILE_DEFINITIONS
    XN_TRUETYPE_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${truetype_name}${CMAKE_SHARED_MODULE_SUFFIX}")

option(XENNA_TRUETYPE "Load TrueType and OpenType fonts, if FreeType and HarfBuzz are found" ${XENNA_COMPONENTS_DEFAULT})
if(XENNA_TRUETYPE AND PKG_CONFIG_FOUND)
    add_subdirectory(text/truetype)
endif()
