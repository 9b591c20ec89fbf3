/* All of Xenna but the renderer contract (renderer.h, registry.h). */
#ifndef XENNA_XENNA_H
#define XENNA_XENNA_H

#include <xenna/base.h>
#include <xenna/buffers.h>
#include <xenna/camera_2d.h>
#include <xenna/capabilities.h>
#include <xenna/color.h>
#include <xenna/compute.h>
#include <xenna/content.h>
#include <xenna/device.h>
#include <xenna/draw.h>
#include <xenna/effect.h>
#include <xenna/font.h>
#include <xenna/game.h>
#include <xenna/image.h>
#include <xenna/input.h>
#include <xenna/math.h>
#include <xenna/model.h>
#include <xenna/post.h>
#include <xenna/presentation.h>
#include <xenna/primitive_batch.h>
#include <xenna/profile.h>
#include <xenna/readback.h>
#include <xenna/shapes.h>
#include <xenna/solids.h>
#include <xenna/sprite_batch.h>
#include <xenna/states.h>
#include <xenna/stock_effects.h>
#include <xenna/surface.h>
#include <xenna/target.h>
#include <xenna/texture.h>
#include <xenna/types.h>
#include <xenna/vertex.h>
#include <xenna/vertex_writer.h>

#endif
