/* Reads lists such as "mode=gray1,offset=1,1,1,0". Each function that fails says why. */
#ifndef XN_TOOLS_XENNA_POST_KEYS_H
#define XN_TOOLS_XENNA_POST_KEYS_H

#include "base/common.h"
#include <stdbool.h>

typedef struct xn_post_key {
    const char *effect, *name, *value;
} xn_post_key;

/* Cuts the first key off the list, which is NULL after the last. A value goes on past a comma, unless a
 * name and "=" follow that. */
bool xn_take_key(char **list, xn_post_key *key);

/* Prints "xenna post: EFFECT: " and the text, and returns false. */
XN_PRINTF(2, 3) bool xn_refuse_key(const xn_post_key *key, const char *format, ...);

/* `choices` are set apart by "|". `index` gets the value's place among them. */
bool xn_read_choice(const xn_post_key *key, const char *choices, int *index);

/* Reads from `least` to `most` finite numbers, and returns how many, or 0. */
int xn_read_floats(const xn_post_key *key, float *numbers, int least, int most);
int xn_read_ints(const xn_post_key *key, int *numbers, int least, int most);

#endif
