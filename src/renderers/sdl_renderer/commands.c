/* Running a submission, and presenting. */
#include "renderers/sdl_renderer/sr.h"

static char *bytes_of(xn_buffer_range range) { return (char *)range.buffer + range.offset; }

static void begin_pass(xn_sr *sr, const xn_attachment *attachment) {
    xn_sr_texture *texture = attachment->texture;
    xn_vec4 color = attachment->clear_color;
    sr->pass = (xn_sr_pass){.target = xn_sr_image_to_write(sr, texture->levels)};
    xn_sr_aim(sr, sr->pass.target, NULL);
    if (attachment->clear) xn_sr_clear(sr, (SDL_FColor){color.x, color.y, color.z, color.w});
}

static void download(xn_sr *sr, const xn_sr_texture *texture, const xn_texture_region *region, void *pixels) {
    xn_sr_download(sr, texture->levels[region->level].image, region->rect, pixels);
}

static void run(xn_sr *sr, const xn_command *command) {
    xn_sr_pass *pass = &sr->pass;
    switch (command->kind) {
    case XN_COMMAND_UPLOAD_TEXTURE:
        xn_sr_upload(sr, command->upload_texture.texture, &command->upload_texture.region,
                     bytes_of(command->upload_texture.source));
        break;
    case XN_COMMAND_DOWNLOAD_TEXTURE:
        download(sr, command->download_texture.texture, &command->download_texture.region,
                 bytes_of(command->download_texture.destination));
        break;
    case XN_COMMAND_GENERATE_MIPS: xn_sr_generate_mips(sr, command->mip_texture); break;
    case XN_COMMAND_BEGIN_PASS: begin_pass(sr, &command->pass->colors[0]); break;
    case XN_COMMAND_SET_PIPELINE: pass->pipeline = command->pipeline; break;
    case XN_COMMAND_SET_SCISSOR:
        xn_sr_draw_mixes(sr);
        pass->scissor = xn_sdl_rect(command->scissor);
        xn_sr_aim(sr, pass->target, &pass->scissor);
        break;
    case XN_COMMAND_SET_CONSTANTS: pass->blend_factor = xn_sdl_color(command->constants.blend_factor); break;
    case XN_COMMAND_SET_TEXTURE:
        pass->texture = command->texture.texture, pass->sampler = command->texture.sampler;
        break;
    case XN_COMMAND_DRAW: xn_sr_draw_sprites(sr, command->draw.sprites); break;
    case XN_COMMAND_END_PASS: xn_sr_draw_mixes(sr); break;
    default: break; /* A sprite run needs no viewport or buffers, and the rest needs capabilities. */
    }
}

xn_result xn_sr_submit(void *renderer, const xn_submission *submission) {
    xn_sr *sr = renderer;
    sr->submitted = submission->serial;
    XN_TRY(xn_sr_enter(sr));
    for (size_t i = 0; i < submission->command_count; i++) run(sr, &submission->commands[i]);
    xn_sr_aim(sr, NULL, NULL); /* which sends SDL's queue on its way */
    return xn_sr_leave(sr);
}

/* SDL has copied all that it needs, so only a wait for the very last submission is worth making. SDL has no
 * fences, but reading a pixel waits. */
xn_result xn_sr_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    xn_sr *sr = renderer;
    *completed = sr->submitted;
    if (serial < sr->submitted || serial == sr->finished || xn_sr_is_lost(sr)) return XN_OK;
    sr->finished = serial;
    XN_TRY(xn_sr_enter(sr));
    SDL_Texture *image = xn_sr_scratch(sr, 0, 1, 1);
    if (image) xn_sr_download(sr, image, (xn_rect){0, 0, 1, 1}, &(xn_color){0});
    return xn_sr_leave(sr);
}

xn_result xn_sr_present(void *renderer, const xn_presentation *presentation) {
    xn_sr *sr = renderer;
    const xn_sr_texture *texture = presentation->texture;
    xn_rect area = presentation->destination;
    XN_TRY(xn_sr_enter(sr));
    /* The window's alpha stays 1. */
    SDL_BlendMode opaque =
        sr->sdl->ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ZERO, SDL_BLENDOPERATION_ADD,
                                        SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
    xn_sr_aim(sr, NULL, NULL);
    xn_sr_clear(sr, (SDL_FColor){0, 0, 0, 1});
    xn_sr_add_rect(sr, &(xn_sr_brush){texture->levels[0].image, opaque, .linear = presentation->linear},
                   (xn_vec2){(float)area.x, (float)area.y},
                   (xn_vec2){(float)(area.x + area.width), (float)(area.y + area.height)}, (xn_vec2){1, 1},
                   XN_SR_WHITE);
    xn_sr_flush(sr);
    xn_sr_check(sr, sr->sdl->RenderPresent(sr->renderer), "presenting");
    return xn_sr_leave(sr);
}
