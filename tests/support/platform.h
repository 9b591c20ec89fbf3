/* What differs between POSIX, Windows and a page. */
#ifndef SUPPORT_PLATFORM_H
#define SUPPORT_PLATFORM_H

#include <pthread.h>

/* Sets an environment variable, or removes it for NULL. Gives what it was, in scratch memory, or NULL. */
const char *swap_variable(const char *name, const char *value);

void *allocate_aligned(size_t size, size_t alignment);
void release_aligned(void *memory);

/* Both skip the test in a page that has no threads. */
void require_threads(void);
pthread_t start_thread(void *(*body)(void *), void *argument);

#endif
