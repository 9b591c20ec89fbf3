/* Tests of docs/limits.md. The process may hold 256 MiB, and is killed if one test computes for 10 seconds.
 */
#ifndef LIMITS_CAPPED_H
#define LIMITS_CAPPED_H

#include "content/files.h"

#define CAPPED_TEST(name)                                                                                    \
    static void name##_body(xn_device *device, xn_sprite_batch *batch);                                      \
    TEST(name) {                                                                                             \
        renew_time_cap();                                                                                    \
        name##_body(device, batch);                                                                          \
    }                                                                                                        \
    static void name##_body(__attribute__((unused)) xn_device *device,                                       \
                            __attribute__((unused)) xn_sprite_batch *batch)

void renew_time_cap(void);

/* A piece of text, `count` times. In it, '$' stands for the round's number and '^' for the next. */
typedef struct piece {
    const char *text;
    int count;
} piece;

/* The list ends with a piece without text. The file is followed by a zero. */
file text_of(const piece *pieces);

#endif
