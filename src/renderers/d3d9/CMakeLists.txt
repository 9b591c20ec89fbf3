target_sources(xenna_objects PRIVATE ../polled_queries.c
    bindings.c buffers.c caps.c commands.c copies.c device.c draws.c pipelines.c quads.c queries.c renderer.c
    shaders.c swapchain.c textures.c)
