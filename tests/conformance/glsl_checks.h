/* Holds many GLSL ES expressions, in one shader, to values computed in C. Each gets a row of pixels, and
 * each column has other inputs, so neighbouring pixels take different branches. */
#ifndef CONFORMANCE_GLSL_CHECKS_H
#define CONFORMANCE_GLSL_CHECKS_H

#include "support/picture.h"

#include <math.h>

enum { GLSL_COLUMNS = 16, GLSL_ROWS = 96 };

#define GLSL_TEST(name) TEST_WITH(name, .width = GLSL_COLUMNS, .height = GLSL_ROWS)
#define GLSL(...) #__VA_ARGS__

typedef struct glsl_checks glsl_checks;

/* The shader has these under the same names; also `p`, the pixel's centre, and `image` in slot 0. */
typedef struct glsl_inputs {
    double x, y; /* -4 to 4, and never whole or half */
    double t;    /* 0 to 1 */
    int column;
    int i, j;      /* -1000 to 1000, and 1 to 30 */
    uint32_t m, n; /* any */
} glsl_inputs;

/* Calls the expect_ functions, with the same expressions each time. */
typedef void glsl_cases(glsl_checks *checks, glsl_inputs in);

typedef struct glsl_options {
    const char *declarations;
    xn_texture image;
    const xn_sampler_state *sampler;
    void (*prepare)(xn_effect effect); /* sets further parameters */
    const void *user;
} glsl_options;

void check_glsl(glsl_cases *cases, glsl_options options);

/* For an int, uint or bool. */
void expect_exactly(glsl_checks *checks, const char *expression, int64_t expected);
/* For a float, or for a vector or matrix as `weighed` sums it. */
void expect_within(glsl_checks *checks, const char *expression, double expected, double tolerance);
/* Within what GLSL ES allows its least exact functions. */
void expect_near(glsl_checks *checks, const char *expression, double expected);

/* Each component has its own weight, so that a wrong order shows. A matrix is weighed column by column. */
static inline double weighed(double x, double y, double z, double w) { return x + 2 * y + 3 * z + 5 * w; }

/* The y of `p` for the next expression. */
double next_row(const glsl_checks *checks);
const void *user_of(const glsl_checks *checks);

#endif
