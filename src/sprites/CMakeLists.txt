target_sources(xenna_objects PRIVATE ahead.c batch.c draw.c flush.c queue.c sort.c
    shapes/nine_slice.c shapes/polygon.c shapes/shape.c shapes/simple.c shapes/sweep.c
    text/atlas.c text/block.c text/builtin_font.c text/font.c text/layout_cache.c text/outline_font.c text/text.c)

xenna_add_module(truetype SUMMARY TrueType PACKAGES freetype2 harfbuzz
    LOADER text/outline_font.c SOURCES text/truetype/face.c text/truetype/shaping.c)
