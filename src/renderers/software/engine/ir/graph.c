#include "renderers/software/engine/ir/graph.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void xn_ir_fail(xn_graph *graph, xn_result result, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    xn_report(graph->context, result, "shader '%s' %s", graph->name, text);
    graph->failure = result;
    longjmp(graph->escape, 1);
}

void xn_ir_limit(xn_graph *graph, size_t amount, size_t limit, const char *unit) {
    if (amount > limit)
        xn_ir_fail(graph, XN_NOT_SUPPORTED, "is past the software renderer's limit of %zu %s", limit, unit);
}

void xn_ir_charge(xn_graph *graph, size_t work) {
    graph->work += work;
    xn_ir_limit(graph, graph->work, XN_MAX_LOWERING_WORK, "steps of inlining and unrolling");
}

void *xn_ir_take(xn_graph *graph, size_t count, size_t size) {
    xn_ir_charge(graph, count * size / 4 + 4);
    void *memory = xn_arena_take(graph->context, &graph->arena, count * size);
    xn_ir_try(graph, memory ? XN_OK : XN_OUT_OF_MEMORY);
    return memset(memory, 0, count * size);
}

static xn_ref *bucket_of(xn_graph *graph, const xn_node *node) {
    uint32_t hash = (node->immediate * 0x9e3779b1u + node->op) * 0x85ebca6bu;
    for (int i = 0; i < node->count; i++) hash = (hash + node->arguments[i]) * 0x9e3779b1u;
    return &graph->buckets[(hash >> 16) % XN_GRAPH_BUCKETS];
}

xn_ref xn_ir_add_unique(xn_graph *graph, xn_node node) {
    xn_ir_limit(graph, graph->nodes.count + 1, XN_MAX_NODES, "operations after inlining");
    xn_ir_try(graph, XN_PUSH(graph->context, &graph->nodes, node));
    return (xn_ref)graph->nodes.count - 1;
}

void xn_ir_begin(xn_graph *graph) {
    xn_ir_add_unique(graph, (xn_node){.op = XN_OP_CONSTANT});
    xn_ir_bits(graph, UINT32_MAX);
    xn_ir_float(graph, 1);
}

void xn_ir_free(xn_graph *graph) {
    XN_ARRAY_FREE(graph->context, &graph->nodes);
    XN_ARRAY_FREE(graph->context, &graph->tables);
    xn_arena_free(graph->context, &graph->arena);
}

/* Whether a node with affine arguments is affine too. */
static bool keeps_affine(const xn_graph *graph, const xn_node *node) {
    const xn_ref *arguments = node->arguments;
    int products = node->count / 2;
    switch (node->op) {
    case XN_OP_ADD:
    case XN_OP_SUB: return true;
    case XN_OP_DIV: return xn_ir_is_flat(graph, arguments[1]);
    case XN_OP_SELECT: return xn_ir_is_flat(graph, arguments[0]);
    default:
        if (node->op < XN_OP_MUL || node->op > XN_OP_DOT4) return false;
        for (int i = 0; i < products; i++)
            if (!xn_ir_is_flat(graph, arguments[i]) && !xn_ir_is_flat(graph, arguments[products + i]))
                return false;
        return true;
    }
}

static xn_variance variance_of_input(xn_sw_port port) {
    if (port.kind == XN_SW_PORT_VALUE) return port.interpolation == XN_SW_FLAT ? XN_IS_FLAT : XN_IS_AFFINE;
    if (port.kind == XN_SW_PORT_FRAG_COORD && port.component < 2) return XN_IS_AFFINE;
    return port.kind == XN_SW_PORT_FRONT_FACING ? XN_IS_FLAT : XN_IS_VARYING;
}

static xn_variance variance_of(const xn_graph *graph, const xn_node *node) {
    if (node->op == XN_OP_CONSTANT) return XN_IS_CONSTANT;
    if (node->op == XN_OP_INPUT) return variance_of_input(xn_ir_port(node));
    xn_variance variance = XN_IS_UNIFORM;
    for (int i = 0; i < node->count; i++)
        variance = XN_MAX(variance, (xn_variance)xn_ir_node(graph, node->arguments[i])->variance);
    return variance == XN_IS_AFFINE && !keeps_affine(graph, node) ? XN_IS_VARYING : variance;
}

xn_ref xn_ir_add(xn_graph *graph, xn_operation op, uint32_t immediate, const xn_ref *arguments, int count) {
    xn_node node = {.op = (uint8_t)op, .count = (uint8_t)count, .immediate = immediate};
    for (int i = 0; i < count; i++) {
        node.arguments[i] = arguments[i];
        /* Every loop in sight is open, so the latest is the innermost. */
        node.loop = XN_MAX(node.loop, xn_ir_node(graph, arguments[i])->loop);
    }
    xn_ref *bucket = bucket_of(graph, &node);
    for (xn_ref ref = *bucket; ref; ref = xn_ir_node(graph, ref)->next_in_bucket) {
        const xn_node *known = xn_ir_node(graph, ref);
        xn_ir_charge(graph, 1);
        if (known->op == op && known->immediate == immediate &&
            !memcmp(known->arguments, node.arguments, sizeof node.arguments))
            return ref;
    }
    node.variance = (uint8_t)variance_of(graph, &node);
    node.next_in_bucket = *bucket;
    return *bucket = xn_ir_add_unique(graph, node);
}

void xn_ir_truncate(xn_graph *graph, xn_ref first) {
    while (graph->nodes.count > first) {
        xn_ref last = (xn_ref)--graph->nodes.count;
        xn_ref *bucket = bucket_of(graph, xn_ir_node(graph, last));
        if (*bucket == last) *bucket = xn_ir_node(graph, last)->next_in_bucket;
    }
}

void xn_ir_check_visible(xn_graph *graph, xn_ref ref) {
    const xn_node *node = ref < graph->nodes.count ? xn_ir_node(graph, ref) : NULL;
    bool is_value = node && node->op != XN_OP_LOOP && xn_result_count(node->op) == 1;
    xn_ir_expect(graph, is_value && (!node->loop || !xn_ir_node(graph, node->loop)->immediate),
                 "a value is used where it is not defined");
}

xn_ref xn_ir_bits(xn_graph *graph, uint32_t bits) {
    return bits ? xn_ir_add(graph, XN_OP_CONSTANT, bits, NULL, 0) : XN_IR_ZERO;
}

xn_ref xn_ir_float(xn_graph *graph, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return xn_ir_bits(graph, bits);
}

xn_ref xn_ir_input(xn_graph *graph, xn_sw_port port) {
    uint32_t packed = (uint32_t)port.kind << 24 | (uint32_t)port.location << 16 |
                      (uint32_t)port.component << 8 | (uint32_t)port.interpolation;
    return xn_ir_add(graph, XN_OP_INPUT, packed, NULL, 0);
}

xn_sw_port xn_ir_port(const xn_node *input) {
    uint32_t packed = input->immediate;
    return (xn_sw_port){.kind = (xn_sw_port_kind)(packed >> 24),
                        .location = (uint8_t)(packed >> 16),
                        .component = (uint8_t)(packed >> 8),
                        .interpolation = (xn_sw_interpolation)(packed & 0xff)};
}

xn_ref xn_ir_result(xn_graph *graph, xn_ref operation, uint32_t which) {
    return xn_ir_add(graph, XN_OP_RESULT, which, &operation, 1);
}
