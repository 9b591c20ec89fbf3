#include "support/platform.h"

#include <stdlib.h>
#include <string.h>

#include "support/runner.h"

const char *swap_variable(const char *name, const char *value) {
    const char *old = getenv(name);
    const char *before = old ? memcpy(scratch(strlen(old) + 1), old, strlen(old)) : NULL;
#ifdef _WIN32
    _putenv_s(name, value ? value : "");
#else
    value ? setenv(name, value, 1) : unsetenv(name);
#endif
    return before;
}

#ifdef _WIN32
void *allocate_aligned(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
void release_aligned(void *memory) { _aligned_free(memory); }
#else
void *allocate_aligned(size_t size, size_t alignment) { return aligned_alloc(alignment, size); }
void release_aligned(void *memory) { free(memory); }
#endif

void require_threads(void) {
#if defined __EMSCRIPTEN__ && !defined __EMSCRIPTEN_PTHREADS__
    skip_because("is in a page without threads");
#endif
}

pthread_t start_thread(void *(*body)(void *), void *argument) {
    require_threads();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, body, argument), 0);
    return thread;
}
