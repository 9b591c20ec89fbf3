xenna_add_sdl_sources(blending.c commands.c driver.c mesh.c mixing.c renderer.c sprites.c textures.c)
