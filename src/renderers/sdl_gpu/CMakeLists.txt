xenna_add_sdl_sources(
    bindings.c buffers.c caps.c commands.c formats.c pipelines.c present.c renderer.c shaders.c textures.c)
