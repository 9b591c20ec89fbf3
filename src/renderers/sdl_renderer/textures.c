/* Textures, their copies and their mips. */
#include "renderers/sdl_renderer/sr.h"

static SDL_Texture *make_image(xn_sr *sr, int width, int height) {
    SDL_Texture *image =
        sr->sdl->CreateTexture(sr->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, width, height);
    if (!image && sr->result == XN_OK)
        sr->result = XN_FAIL(&sr->context, XN_OUT_OF_MEMORY, "SDL cannot make a %dx%d texture: %s", width,
                             height, sr->sdl->GetError());
    return image;
}

static void drop_image(xn_sr *sr, SDL_Texture **image) {
    if (!*image) return;
    xn_sr_flush(sr);
    sr->sdl->DestroyTexture(*image);
    *image = NULL;
}

xn_result xn_sr_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_sr *sr = renderer;
    xn_sr_texture *made = xn_allocate_zeroed(&sr->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = xn_sr_enter(sr);
    if (result == XN_OK) {
        for (; made->level_count < desc->levels && sr->result == XN_OK; made->level_count++) {
            xn_rect all = xn_whole_level(desc, made->level_count, 0).rect;
            made->levels[made->level_count].image = make_image(sr, all.width, all.height);
        }
        result = xn_sr_leave(sr);
    }
    if (result == XN_OK)
        *texture = made;
    else
        xn_sr_destroy_texture(sr, made);
    return result;
}

/* SDL's own textures go with its renderer, which goes with its window. */
void xn_sr_destroy_texture(void *renderer, void *texture) {
    xn_sr *sr = renderer;
    xn_sr_texture *gone = texture;
    if (!xn_sr_is_lost(sr) && xn_sr_enter(sr) == XN_OK) {
        for (int level = 0; level < gone->level_count; level++) {
            drop_image(sr, &gone->levels[level].image);
            drop_image(sr, &gone->levels[level].mirrored);
        }
        xn_sr_leave(sr);
    }
    xn_release(&sr->context, gone);
}

SDL_Texture *xn_sr_image_to_write(xn_sr *sr, xn_sr_level *level) {
    drop_image(sr, &level->mirrored);
    return level->image;
}

SDL_Texture *xn_sr_mirrored_image(xn_sr *sr, xn_sr_level *level, unsigned axes) {
    if (level->mirrored && level->mirrored_axes == axes) return level->mirrored;
    int width = level->image->w, height = level->image->h, columns = axes & 1 ? 2 : 1,
        rows = axes & 2 ? 2 : 1;
    xn_sr_draw_mixes(sr); /* they may sample the old one */
    drop_image(sr, &level->mirrored);
    if (!(level->mirrored = make_image(sr, columns * width, rows * height))) return NULL;
    level->mirrored_axes = axes;
    xn_sr_aim(sr, level->mirrored, NULL);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            xn_sr_add_rect(sr, &(xn_sr_brush){level->image, .mode = SDL_BLENDMODE_NONE},
                           (xn_vec2){(float)(2 * column * width), (float)(2 * row * height)},
                           (xn_vec2){(float)width, (float)height}, (xn_vec2){1, 1}, XN_SR_WHITE);
    xn_sr_aim(sr, sr->pass.target, &sr->pass.scissor);
    return level->mirrored;
}

SDL_Texture *xn_sr_scratch(xn_sr *sr, int index, int width, int height) {
    SDL_Texture **image = &sr->scratch[index];
    if (*image) {
        if ((*image)->w >= width && (*image)->h >= height) return *image;
        width = XN_MAX(width, (*image)->w), height = XN_MAX(height, (*image)->h);
        drop_image(sr, image);
    }
    return *image = make_image(sr, width, height);
}

void xn_sr_upload(xn_sr *sr, xn_sr_texture *texture, const xn_texture_region *region, const void *pixels) {
    const SDL_Rect rect = xn_sdl_rect(region->rect);
    SDL_Texture *image = xn_sr_image_to_write(sr, &texture->levels[region->level]);
    xn_sr_aim(sr, NULL, NULL); /* SDL does not know that queued draws write to the current target */
    xn_sr_check(sr, sr->sdl->UpdateTexture(image, &rect, pixels, rect.w * (int)sizeof(xn_color)),
                "writing a texture");
}

void xn_sr_download(xn_sr *sr, SDL_Texture *image, xn_rect rect, void *pixels) {
    const xn_sdl *sdl = sr->sdl;
    const SDL_Rect area = xn_sdl_rect(rect);
    xn_sr_aim(sr, image, NULL);
    SDL_Surface *read = sdl->RenderReadPixels(sr->renderer, &area);
    xn_sr_check(sr,
                read && sdl->ConvertPixels(area.w, area.h, read->format, read->pixels, read->pitch,
                                           SDL_PIXELFORMAT_RGBA32, pixels, area.w * (int)sizeof(xn_color)),
                "reading a texture");
    sdl->DestroySurface(read);
}

/* A linear sample at the corner between four texels is their average. */
void xn_sr_generate_mips(xn_sr *sr, xn_sr_texture *texture) {
    for (int level = 1; level < texture->level_count; level++) {
        SDL_Texture *from = texture->levels[level - 1].image,
                    *to = xn_sr_image_to_write(sr, &texture->levels[level]);
        xn_vec2 size = {(float)to->w, (float)to->h};
        xn_vec2 uv = {XN_MIN(2 * size.x / (float)from->w, 1), XN_MIN(2 * size.y / (float)from->h, 1)};
        xn_sr_aim(sr, to, NULL);
        xn_sr_add_rect(sr, &(xn_sr_brush){from, SDL_BLENDMODE_NONE, .linear = true}, (xn_vec2){0}, size, uv,
                       XN_SR_WHITE);
    }
}
