# A package goes to other machines, so its library must not name this one's folders.
file(GLOB_RECURSE libraries ${CPACK_TEMPORARY_DIRECTORY}/libxenna.so.*.*.*)
foreach(library ${libraries})
    file(RPATH_REMOVE FILE ${library})
endforeach()
