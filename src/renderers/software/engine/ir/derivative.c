/* Derivatives. Those of affine values come from the varyings' own, and the rest from 2x2 quads. */
#include "renderers/software/engine/ir/graph.h"

/* Past this many operations, quads are cheaper. */
enum { MAX_AFFINE_SIZE = 64 };

static bool fits(const xn_graph *graph, xn_ref ref, int *budget) {
    if (xn_ir_is_flat(graph, ref)) return true;
    if (--*budget < 0) return false;
    const xn_node *node = xn_ir_node(graph, ref);
    for (int i = 0; i < node->count; i++)
        if (!fits(graph, node->arguments[i], budget)) return false;
    return true;
}

static xn_ref slope_of_input(xn_graph *graph, xn_sw_port port, bool down) {
    if (port.kind == XN_SW_PORT_FRAG_COORD) return port.component == down ? XN_IR_ONE : XN_IR_ZERO;
    port.kind = down ? XN_SW_PORT_DDY : XN_SW_PORT_DDX;
    return xn_ir_input(graph, port);
}

static xn_ref slope(xn_graph *graph, xn_ref ref, bool down);

/* In each product the varying factor comes first. */
static xn_ref slope_of_products(xn_graph *graph, const xn_node *node, bool down) {
    xn_ref sum = XN_IR_ZERO;
    for (int i = 0, products = node->count / 2; i < products; i++) {
        xn_ref change = slope(graph, node->arguments[i], down);
        if (change != XN_IR_ZERO) sum = XN_IR(graph, FMA, change, node->arguments[products + i], sum);
    }
    return sum;
}

static xn_ref slope(xn_graph *graph, xn_ref ref, bool down) {
    if (xn_ir_is_flat(graph, ref)) return XN_IR_ZERO;
    xn_node node = *xn_ir_node(graph, ref);
    if (node.op == XN_OP_INPUT) return slope_of_input(graph, xn_ir_port(&node), down);
    xn_ref *arguments = node.arguments;
    if (node.op == XN_OP_ADD || node.op == XN_OP_SUB || node.op == XN_OP_DIV || node.op == XN_OP_SELECT) {
        int first = node.op == XN_OP_SELECT, end = node.op == XN_OP_DIV ? 1 : node.count;
        for (int i = first; i < end; i++) arguments[i] = slope(graph, arguments[i], down);
        return xn_ir_apply(graph, node.op, arguments);
    }
    xn_ref products = slope_of_products(graph, &node, down);
    xn_ref addend = node.count == 3 ? slope(graph, arguments[2], down) : XN_IR_ZERO;
    if (node.op == XN_OP_FNMA) return XN_IR(graph, SUB, addend, products);
    return node.op == XN_OP_FMS ? XN_IR(graph, SUB, products, addend) : XN_IR(graph, ADD, products, addend);
}

xn_ref xn_ir_derivative(xn_graph *graph, xn_ref value, bool down) {
    int budget = MAX_AFFINE_SIZE;
    if (xn_ir_node(graph, value)->variance <= XN_IS_AFFINE && fits(graph, value, &budget))
        return slope(graph, value, down);
    return xn_ir_add(graph, down ? XN_OP_QUAD_DY : XN_OP_QUAD_DX, 0, &value, 1);
}
