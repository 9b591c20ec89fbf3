/* A stage's inputs and outputs, other than the built-in ones. */
#ifndef XN_SHADER_COMPILER_PORTS_H
#define XN_SHADER_COMPILER_PORTS_H

#include "shader/compiler/ports/semantics.h"
#include "shader/compiler/unit.h"

enum { XN_MAX_PORTS = 16, XN_NO_LOCATION = -1 };

typedef struct xn_port {
    uint32_t variable;
    const char *name;
    const char *type; /* in GLSL's words */
    bool is_integer;
    int size;             /* in locations */
    int location;         /* or XN_NO_LOCATION */
    xn_semantic semantic; /* with a NULL name if there is none */
} xn_port;

typedef struct xn_ports {
    xn_port items[XN_MAX_PORTS];
    int count;
} xn_ports;

/* On the way, a position that passes between the stages becomes the built-in one. */
xn_ports xn_find_ports(xn_unit *unit, SpvStorageClass storage);

/* Finds locations for the ports that have none. */
void xn_fill_locations(xn_unit *unit, xn_ports *ports);

/* Writes the port's location, and names it after that. */
void xn_write_port(xn_unit *unit, const xn_port *port, const char *role);

/* ---- adapters.c ---- */

/* 0 unless the port is a float or a vector of floats. */
uint32_t xn_float_components(const xn_port *port);

/* Reads the input from a new one of so many floats, which it returns. With 0 it reads from none. */
uint32_t xn_resize_input(xn_unit *pixel, const xn_port *input, uint32_t components);

/* Feeds an input with the semantic VPOS or VFACE. False for any other. */
bool xn_feed_system_input(xn_unit *pixel, const xn_port *input);

/* To the range 0 to 1. */
void xn_clamp_output(xn_unit *vertex, const xn_port *output);

#endif
