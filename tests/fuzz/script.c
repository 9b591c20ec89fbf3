/* The game layer's input script. */
#include "game/script.h"
#include "fuzz/target.h"

#include <stdlib.h>

void fuzz_script(uint8_t *data, size_t size) {
    char *text = as_text(data, size);
    xn_script script = {0};
    if (worked(xn_script_parse(fuzz_context(), &script, text) == XN_OK)) {
        xn_script_play(&script, UINT64_MAX, &(xn_input){0});
        EXPECT(script.played == script.actions.count);
    }
    XN_ARRAY_FREE(fuzz_context(), &script.actions);
    free(text);
}
