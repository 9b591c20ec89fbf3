/* Sine and cosine from plain arithmetic, so that they are the same on every processor and C library. */
#ifndef XN_MATH_TRIG_H
#define XN_MATH_TRIG_H

#include "base/common.h"
#include <string.h>
#include <xenna/types.h>

/* The sine at each step of a turn and a quarter, so that the cosine is a quarter further on. */
enum { XN_SINE_STEPS = 64 };
extern const double xn_sines[XN_SINE_STEPS * 5 / 4] XN_HIDDEN;

/* (cos, sin), rounded from double precision. An infinity or a NaN gives NaNs. */
static inline xn_vec2 xn_cos_sin(float radians) {
    typedef double pair __attribute__((vector_size(16)));
    const double step = 6.283185307179586 / XN_SINE_STEPS, square = step * step;
    const double rounder = 0x1.8p52; /* adding it rounds to a whole number, held in the low bits */
    /* Floats this large are many turns apart, so only the result's range matters. */
    if (__builtin_expect(__builtin_fabsf(radians) > 0x1p40f, 0)) radians *= 0;
    double steps = radians * (1 / step), rounded = steps + rounder, x = steps - (rounded - rounder),
           x2 = x * x;
    uint64_t nearest;
    memcpy(&nearest, &rounded, sizeof nearest);

    /* The nearest step, turned on by the little that is left. */
    const double *sine = xn_sines + nearest % XN_SINE_STEPS, *cosine = sine + XN_SINE_STEPS / 4;
    pair rest = (pair){1, step} + x2 * ((pair){-square / 2, -step * square / 6} +
                                        x2 * (pair){square * square / 24, step * square * square / 120});
    pair turned = (pair){*cosine, *sine} * rest[0] + (pair){-*sine, *cosine} * x * rest[1];
    return (xn_vec2){(float)turned[0], (float)turned[1]};
}

#endif
