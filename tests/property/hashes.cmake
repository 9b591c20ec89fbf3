# The part that a build without XENNA_TESTS can have too.
set(folder ${CMAKE_CURRENT_LIST_DIR})
add_library(xenna_random_scenes STATIC EXCLUDE_FROM_ALL ${folder}/canvas.c ${folder}/scene.c)
target_link_libraries(xenna_random_scenes PUBLIC xenna)

add_executable(test-hashes EXCLUDE_FROM_ALL ${folder}/hashes.c)
target_link_libraries(test-hashes PRIVATE xenna_random_scenes)
