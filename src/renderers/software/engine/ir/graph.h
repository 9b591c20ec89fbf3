/* A shader as a graph of pure scalar operations. Branches are selects, so only loops have structure.
 * Equal nodes are one node, and a node follows its arguments, except for a phi. Accesses to memory that
 * changes are never shared, and keep their order.
 *
 * Whatever builds or reads a graph fails by jumping to `escape`; all its memory is the graph's. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_IR_GRAPH_H
#define XN_RENDERERS_SOFTWARE_ENGINE_IR_GRAPH_H

#include "base/arena.h"
#include "base/array.h"
#include "renderers/software/engine/code.h"
#include <setjmp.h>

/* A node's index. */
typedef uint32_t xn_ref;

enum { XN_IR_ZERO, XN_IR_TRUE, XN_IR_ONE /* 1.0 */ };

/* How far a value can differ between lanes. */
typedef enum xn_variance {
    XN_IS_CONSTANT,
    XN_IS_UNIFORM,
    XN_IS_FLAT,   /* the same throughout a primitive */
    XN_IS_AFFINE, /* a sum of varyings times flat values */
    XN_IS_VARYING
} xn_variance;

typedef struct xn_node {
    uint8_t op, count;
    uint8_t variance;
    uint32_t immediate;
    xn_ref arguments[XN_MAX_ARGUMENTS]; /* a loop keeps the phi of its running lanes in the first */
    xn_ref loop;                        /* the innermost one in which it changes, or 0 */
    xn_ref next_in_bucket;
} xn_node;

typedef struct xn_graph_output {
    xn_sw_port port;
    xn_ref value;
} xn_graph_output;

enum { XN_GRAPH_BUCKETS = 1 << 13, XN_MAX_OUTPUTS = 4 * XN_MAX_LOCATIONS + 8 };

typedef struct xn_graph {
    xn_context *context;
    const char *name;
    const xn_interpreter *interpreter;
    jmp_buf escape;
    xn_result failure;
    xn_arena arena;
    size_t work;

    XN_ARRAY(xn_node) nodes;
    XN_ARRAY(uint32_t) tables;
    xn_ref buckets[XN_GRAPH_BUCKETS];
    xn_ref open_loop;
    bool precise; /* do not fuse what is being added */
    xn_graph_output outputs[XN_MAX_OUTPUTS];
    int output_count;
    uint32_t level_slots;                /* textures whose samples would be simpler without mip levels */
    uint32_t group_size[3], shared_size; /* of a compute stage */
} xn_graph;

/* ---- Failing and allocating ---- */

__attribute__((noreturn, cold)) XN_PRINTF(3, 4) void xn_ir_fail(xn_graph *graph, xn_result result,
                                                                const char *format, ...);
/* Fails with XN_BAD_DATA unless `holds`. */
static inline void xn_ir_expect(xn_graph *graph, bool holds, const char *fault) {
    if (!holds) xn_ir_fail(graph, XN_BAD_DATA, "is damaged SPIR-V: %s", fault);
}
void xn_ir_limit(xn_graph *graph, size_t amount, size_t limit, const char *unit);
/* Passes on a failure that is already logged. */
static inline void xn_ir_try(xn_graph *graph, xn_result result) {
    if (result == XN_OK) return;
    graph->failure = result;
    longjmp(graph->escape, 1);
}
void xn_ir_charge(xn_graph *graph, size_t work);
/* Zeroed. */
__attribute__((returns_nonnull)) void *xn_ir_take(xn_graph *graph, size_t count, size_t size);
#define XN_IR_NEW(graph, type, count) ((__typeof__(type) *)xn_ir_take(graph, count, sizeof(type)))

/* ---- Nodes, as they are given ---- */

/* The graph is zeroed but for its first three fields, and `escape` is set. */
void xn_ir_begin(xn_graph *graph);
void xn_ir_free(xn_graph *graph);

/* The pointer lasts until a node is added. */
static inline xn_node *xn_ir_node(const xn_graph *graph, xn_ref ref) { return &graph->nodes.items[ref]; }

xn_ref xn_ir_add(xn_graph *graph, xn_operation op, uint32_t immediate, const xn_ref *arguments, int count);
/* A loop, phi or exit, which is never shared. */
xn_ref xn_ir_add_unique(xn_graph *graph, xn_node node);
/* Forgets the nodes from `first` on. */
void xn_ir_truncate(xn_graph *graph, xn_ref first);
/* Fails unless `ref` is a value that may be used here. */
void xn_ir_check_visible(xn_graph *graph, xn_ref ref);

xn_ref xn_ir_bits(xn_graph *graph, uint32_t bits);
xn_ref xn_ir_float(xn_graph *graph, float value);
xn_ref xn_ir_input(xn_graph *graph, xn_sw_port port);
xn_sw_port xn_ir_port(const xn_node *input);
xn_ref xn_ir_result(xn_graph *graph, xn_ref operation, uint32_t which);

static inline bool xn_ir_is_constant(const xn_graph *graph, xn_ref ref) {
    return xn_ir_node(graph, ref)->op == XN_OP_CONSTANT;
}

static inline bool xn_ir_is_flat(const xn_graph *graph, xn_ref ref) {
    return xn_ir_node(graph, ref)->variance <= XN_IS_FLAT;
}

/* ---- Nodes, simplified ---- */

/* How many pairs of arguments may be swapped: argument i with the one that many after it. */
int xn_ir_commuting_pairs(xn_operation op);

/* A lane operation, folded and fused where it can be. */
xn_ref xn_ir_apply(xn_graph *graph, xn_operation op, const xn_ref *arguments);
#define XN_IR(graph, op, ...) xn_ir_apply(graph, XN_OP_##op, (const xn_ref[XN_MAX_ARGUMENTS]){__VA_ARGS__})

static inline xn_ref xn_ir_not(xn_graph *graph, xn_ref value) { return XN_IR(graph, XOR, value, XN_IR_TRUE); }
static inline xn_ref xn_ir_negate(xn_graph *graph, xn_ref value) {
    return XN_IR(graph, MUL, value, xn_ir_float(graph, -1));
}
static inline xn_ref xn_ir_abs(xn_graph *graph, xn_ref value) {
    return XN_IR(graph, AND, value, xn_ir_bits(graph, INT32_MAX));
}
/* Of one to four components. */
xn_ref xn_ir_dot(xn_graph *graph, const xn_ref *a, const xn_ref *b, uint32_t count);

/* The change for one pixel to the right, or down. */
xn_ref xn_ir_derivative(xn_graph *graph, xn_ref value, bool down);

#endif
