#pragma once
#include "../Tint.FXH"
sampler Sprite : register(s0);
