/* Results, logging, memory and handles: what every other header builds on.
 *
 * A failing call returns an xn_result, NULL or a handle whose id is 0. It changes nothing and logs a
 * message that names the call and the cause. The library never aborts or exits. Errors that any call can
 * give are not listed again: XN_INVALID_ARGUMENT for a missing pointer or a value out of range,
 * XN_DISPOSED, XN_OUT_OF_MEMORY and XN_DEVICE_LOST. Options and settings may be NULL, for the defaults.
 *
 * A device, and all that is made from it, belongs to the thread that made it; a call from another
 * thread gives XN_INVALID_OPERATION. A function that takes no device works on any thread. */
#ifndef XENNA_BASE_H
#define XENNA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* XN_EXPORT marks what a shared library offers, such as a plug-in's entry. MinGW imports data by itself. */
#ifdef _WIN32
#define XN_EXPORT __declspec(dllexport)
#else
#define XN_EXPORT __attribute__((visibility("default")))
#endif
#if defined(XN_BUILDING_LIBRARY) || !defined(_WIN32)
#define XN_API XN_EXPORT
#elif defined(_MSC_VER)
#define XN_API __declspec(dllimport)
#else
#define XN_API
#endif

#ifdef __cplusplus
#define XN_BEGIN_DECLS extern "C" {
#define XN_END_DECLS }
#else
#define XN_BEGIN_DECLS
#define XN_END_DECLS
#endif

XN_BEGIN_DECLS

typedef enum xn_result {
    XN_OK,
    XN_INVALID_ARGUMENT,
    XN_INVALID_OPERATION, /* a call out of order, or from the wrong thread */
    XN_NOT_SUPPORTED,     /* the renderer or this build cannot do it */
    XN_DISPOSED,          /* the handle's resource was destroyed */
    XN_DEVICE_LOST,
    XN_BAD_DATA, /* a file's contents are damaged or of an unknown kind */
    XN_OUT_OF_MEMORY,
    XN_IO_ERROR /* a file cannot be opened, read or written */
} xn_result;

typedef enum xn_log_level { XN_LOG_ERROR, XN_LOG_INFO } xn_log_level;

typedef struct xn_message {
    xn_log_level level;
    xn_result result; /* XN_OK unless the level is XN_LOG_ERROR */
    const char *text; /* valid until the callback returns */
} xn_message;

/* Where messages go and where memory comes from. A NULL field, or NULL hooks, selects the default:
 * errors go to stderr, and memory comes from the C library. The callbacks run on the calling thread,
 * except that the software renderer may allocate and release on its workers. */
typedef struct xn_hooks {
    void (*log)(void *user, const xn_message *message);
    /* Give both or neither. `alignment` is a power of two, and `size` a multiple of it. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *memory);
    void *user;
} xn_hooks;

typedef struct xn_device xn_device;

/* Handles are checked on each use, so a stale one gives XN_DISPOSED. An id of 0 means "none". */
typedef struct xn_texture {
    uint64_t id;
} xn_texture;
typedef struct xn_font {
    uint64_t id;
} xn_font;
typedef struct xn_effect {
    uint64_t id;
} xn_effect;
typedef struct xn_vertex_buffer {
    uint64_t id;
} xn_vertex_buffer;
typedef struct xn_index_buffer {
    uint64_t id;
} xn_index_buffer;
typedef struct xn_query {
    uint64_t id;
} xn_query;
typedef struct xn_model {
    uint64_t id;
} xn_model;

/* The result's name, such as "InvalidArgument". */
XN_API const char *xn_result_name(xn_result result);

/* The library's version, as "major.minor.patch". */
XN_API const char *xn_version(void);

XN_END_DECLS

#endif
