#include "base/time.h"

#include <emscripten/emscripten.h>

enum { MILLISECOND = XN_SECOND / 1000 };

/* clang-format off */
EM_ASYNC_JS(void, xn_js_await_refresh, (void), { await new Promise(requestAnimationFrame); })
/* clang-format on */

int64_t xn_now(void) { return (int64_t)(emscripten_get_now() * MILLISECOND); }
int64_t xn_coarse_now(void) { return xn_now(); }

/* Always returns to the browser, until the display's next refresh at least. Waking a little early is better
 * than missing a refresh by its jitter. */
void xn_sleep_until(int64_t time) {
    do xn_js_await_refresh();
    while (xn_now() < time - (int64_t)4 * MILLISECOND);
}
