target_sources(xenna_objects PRIVATE
    adapter.c bindings.c buffers.c caps.c commands.c compiler.c compute.c copies.c formats.c own_draws.c
    pipelines.c queries.c renderer.c shaders.c states.c swapchain.c textures.c ../polled_queries.c)
