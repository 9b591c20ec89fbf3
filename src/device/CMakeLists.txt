target_sources(xenna_objects PRIVATE
    ahead.c command_list.c device.c handles.c presets.c recovery.c resource.c states.c stream.c
    buffers/buffers.c buffers/index_range.c buffers/storage_buffers.c buffers/vertex_layout.c
    capabilities/capabilities.c capabilities/formats.c capabilities/profile.c capabilities/profile_text.c
    capabilities/xna_profiles.c
    draw/bindings.c draw/checks.c draw/derived.c draw/dispatch.c draw/draw.c draw/indirect.c draw/outlines.c
    draw/pipeline.c draw/program.c draw/queries.c draw/restating.c draw/samplers.c draw/sprite_draw.c
    draw/sprite_view.c draw/timers.c
    presenting/back_buffer.c presenting/layout.c presenting/present.c
    registry/plugins.c registry/registry.c
    textures/averaged_mips.c textures/blank_textures.c textures/clears.c textures/readback.c
    textures/regions.c textures/targets.c textures/texture_data.c textures/textures.c)
