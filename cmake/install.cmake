# What `cmake --install` gives. Both packages find their files relative to themselves.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Static dependencies would otherwise export their own symbols through ours.
target_link_options(xenna PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
set_property(TARGET xenna APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)

set(libraries xenna)
if(TARGET xenna_static)
    list(APPEND libraries xenna_static)
endif()
install(TARGETS ${libraries} EXPORT xenna INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
get_property(modules TARGET xenna PROPERTY XENNA_MODULES)
install(TARGETS ${modules} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY include/xenna TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples/starter DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/xenna)
install(EXPORT xenna NAMESPACE xenna:: FILE xenna-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(xenna-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/xenna-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM XENNA_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE pc_libraries)
list(JOIN pc_libraries " " pc_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/xenna.pc.in xenna.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/xenna.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET xenna-tool)
    file(RELATIVE_PATH tool_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET xenna-tool PROPERTY INSTALL_RPATH $ORIGIN/${tool_to_library})
    install(TARGETS xenna-tool)
endif()
