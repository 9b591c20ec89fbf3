find_path(XENNA_SPIRV_HEADERS spirv/unified1/spirv.h PATHS /usr/include REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)

# Copied, as the folder that holds them may also hold the host's C library.
set(spirv_names "")
foreach(header spirv.h GLSL.std.450.h)
    set(path ${XENNA_SPIRV_HEADERS}/spirv/unified1/${header})
    configure_file(${path} ${PROJECT_BINARY_DIR}/configured/spirv/unified1/${header} COPYONLY)
    file(STRINGS ${path} lines REGEX "^ *(Spv(Op|BuiltIn|Dim|StorageClass|ExecutionModel)|GLSLstd450)[A-Z0-9][A-Za-z0-9]* = [0-9]+,")
    foreach(line ${lines})
        if(line MATCHES "([A-Za-z0-9]+) = ([0-9]+),")
            string(APPEND spirv_names "{${CMAKE_MATCH_2}, \"${CMAKE_MATCH_1}\"},\n")
        endif()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/spirv_names.inc CONTENT "${spirv_names}")

target_sources(xenna_objects PRIVATE
    cube_edges.c program.c
    ir/assemble.c ir/derivative.c ir/graph.c ir/layout.c ir/order.c ir/schedule.c ir/sequence.c
    ir/simplify.c
    spirv/arithmetic.c spirv/blocks.c spirv/composites.c spirv/function.c spirv/loops.c spirv/lower.c
    spirv/matrices.c spirv/memory.c spirv/module.c spirv/paths.c spirv/refusal.c spirv/scalar_functions.c
    spirv/storage.c spirv/textures.c spirv/values.c spirv/vector_functions.c)
xenna_add_kernels(kernels/arithmetic.c kernels/chains.c kernels/filter.c kernels/float_filter.c kernels/images.c
    kernels/interpreter.c kernels/loads.c kernels/sampler.c kernels/storage.c)
