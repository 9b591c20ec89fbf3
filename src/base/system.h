/* What the operating system gives a process: memory, processors and settings. */
#ifndef XN_BASE_SYSTEM_H
#define XN_BASE_SYSTEM_H

#include "base/file_system.h"

/* The default hooks. All other code takes its memory through base/memory.h. */
void *xn_system_allocate(void *user, size_t size, size_t alignment);
void xn_system_release(void *user, void *memory);

/* The processors that this process may run on. */
int xn_processor_count(void);

/* An environment variable as UTF-8, which may lie in `space`. NULL if it is unset or empty, and in a program
 * that has more rights than its user. */
const char *xn_setting(const char *name, char space[XN_PATH_SIZE]);

#endif
