# xenna::static. Its objects are joined first, so that volk's names can be made local and cannot clash with a
# program's own. On Windows .drectve would make the program export the library's names.
set(joined ${PROJECT_BINARY_DIR}/xenna${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(OUTPUT ${joined}
    COMMAND ${CMAKE_LINKER} -r -o ${joined} $<TARGET_OBJECTS:xenna_objects>
    COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=vk* --localize-symbol=volk* -R .drectve ${joined}
    DEPENDS xenna_objects $<TARGET_OBJECTS:xenna_objects> COMMENT "Joining the library's objects"
    COMMAND_EXPAND_LISTS VERBATIM)

add_library(xenna_static STATIC ${joined})
add_library(xenna::static ALIAS xenna_static)
set_target_properties(xenna_static PROPERTIES OUTPUT_NAME xenna EXPORT_NAME static LINKER_LANGUAGE C)
target_include_directories(xenna_static PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set(XENNA_SYSTEM_LIBRARIES pthread m ${CMAKE_DL_LIBS})
if(MINGW)
    set(XENNA_SYSTEM_LIBRARIES :libpthread.a m) # or the program would need libwinpthread-1.dll
endif()
target_link_libraries(xenna_static INTERFACE ${XENNA_SYSTEM_LIBRARIES})

# A program finds the modules, and in the build tree SDL3 too, through its run path.
get_property(modules TARGET xenna PROPERTY XENNA_MODULES)
get_property(folders TARGET xenna PROPERTY BUILD_RPATH)
list(TRANSFORM folders REPLACE "(.+)" "$<BUILD_INTERFACE:LINKER:-rpath,\\1>")
if(modules)
    add_dependencies(xenna_static ${modules})
    list(APPEND folders $<BUILD_INTERFACE:LINKER:-rpath,$<TARGET_FILE_DIR:xenna>>
        $<INSTALL_INTERFACE:LINKER:-rpath,$<TARGET_FILE_DIR:xenna::static>>)
endif()
if(NOT WIN32)
    target_link_options(xenna_static INTERFACE ${folders})
endif()
