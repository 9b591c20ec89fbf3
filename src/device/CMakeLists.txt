target_sources(xenna_objects PRIVATE
    ahead.c bindings.c buffers.c capabilities.c clears.c command_list.c device.c draw.c formats.c handles.c
    dispatch.c storage_buffers.c timers.c
    index_range.c pipeline.c present.c presets.c program.c queries.c readback.c regions.c registry.c
    resource.c sprite_draw.c sprite_view.c states.c stream.c targets.c texture_data.c textures.c
    averaged_mips.c restating.c vertex_layout.c)
target_sources(xenna_objects PRIVATE
    back_buffer.c layout.c plugins.c profile.c profile_text.c recovery.c xna_profiles.c)
