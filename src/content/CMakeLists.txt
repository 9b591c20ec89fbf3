find_path(STB_INCLUDE_DIR stb_image.h PATHS /usr/include PATH_SUFFIXES stb REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)

target_sources(xenna_objects PRIVATE
    cache.c load.c manager.c paths.c save.c source.c stored_texture.c vertex_element.c
    dds/load.c dds/parse.c
    import/effects.c import/import.c import/meshes.c
    image/decode.c image/encode.c image/fit.c image/image.c image/screen.c image/stb_session.c image/texture.c
    xnb/buffers.c xnb/container.c xnb/effect.c xnb/font.c xnb/model.c xnb/reader.c xnb/stock_effect.c
    xnb/texture.c xnb/types.c xnb/values.c)

# stb is compiled in with every symbol static, so it cannot clash with a user's own copy. It shifts and
# wraps signed values as two's complement, and copies no bytes to NULL. GCC warns of its unused functions even
# in a system header.
set_source_files_properties(image/decode.c image/encode.c TARGET_DIRECTORY xenna_objects PROPERTIES
    COMPILE_OPTIONS "-isystem;${STB_INCLUDE_DIR};-fwrapv;-fno-delete-null-pointer-checks;-fno-sanitize=shift-base,nonnull-attribute,pointer-overflow;-Wno-unused-function")

xenna_add_module(unpack SUMMARY "XNB decompression" PACKAGES libmspack liblz4
    LOADER xnb/container.c SOURCES xnb/unpack/lzx.c xnb/unpack/unpack.c)
find_file(JSMN_HEADER jsmn.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT JSMN_HEADER)
    message(STATUS "Xenna: glTF, OBJ and FBX import is off (it needs jsmn)")
    return()
endif()
# Copied, so that a cross build does not see the host's other headers beside it.
configure_file(${JSMN_HEADER} ${PROJECT_BINARY_DIR}/jsmn/jsmn.h COPYONLY)
xenna_add_module(import SUMMARY "glTF, OBJ and FBX import" PACKAGES assimp
    LOADER import/import.c SOURCES import/assimp/convert.c import/assimp/import.c import/assimp/material.c
    import/assimp/screen.c import/assimp/screen_fbx.c import/assimp/screen_gltf.c)
if(TARGET xenna_import)
    target_include_directories(xenna_import SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/jsmn)
endif()
