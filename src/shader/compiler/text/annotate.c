#include "shader/compiler/ports/semantics.h"
#include "shader/compiler/unit.h"

#include <ctype.h>
#include <string.h>

void xn_rename_entry(xn_unit *unit) {
    bool found = false;
    for (size_t i = 0; i + 1 < unit->tokens.count; i++) {
        xn_token *token = &unit->tokens.items[i];
        if (!xn_token_is(token + 1, "(")) continue;
        if (xn_token_is(token, unit->shader->entry)) {
            token->text = "main";
            found = true;
        } else if (xn_token_is(token, "main")) {
            token->text = "xn_other_main";
        }
    }
    if (!found)
        xn_job_fail(unit->job, XN_BAD_DATA, "there is no function '%s' for the %s shader",
                    unit->shader->entry, (const char *[]){"vertex", "pixel", "compute"}[unit->kind]);
}

static void annotate(xn_unit *unit, xn_statement statement, xn_token *colon) {
    xn_compile_job *job = unit->job;
    xn_token *name = colon + 1;
    if (!isalpha((unsigned char)*name->text) || xn_token_is(name + 1, "(")) return;
    xn_semantic semantic = xn_parse_semantic(job, name->text);
    bool is_position = xn_semantic_usage(semantic) == XN_USAGE_POSITION && !semantic.index;
    bool is_result = xn_token_is(colon - 1, ")");
    /* SV_Position is also written on vertex inputs, so it is made a built-in later, where it is one. */
    if (is_position) {
        name->text = "XN_POSITION";
        semantic.name = "POSITION";
    } else if (!strncmp(semantic.name, "SV", 2)) {
        return;
    }
    xn_token *start = is_result ? statement.first : colon;
    while (start > statement.first && !strchr(";{,(", *start[-1].text)) start--;
    start->gap =
        xn_job_format(job, "%s [[vk::location(%u)]] ", start->gap, xn_semantic_to_location(job, semantic));
}

void xn_annotate_semantics(xn_unit *unit) {
    for (xn_statement statement = {0}; xn_next_statement(unit->tokens, &statement);) {
        if (xn_find_token(statement, "=", 0)) continue;
        bool is_struct = xn_find_token(statement, "struct", 0);
        for (xn_token *token = statement.first + 1; token + 1 < statement.end; token++) {
            bool in_signature = !token->braces && (token->parentheses == 1 || xn_token_is(token - 1, ")"));
            if (xn_token_is(token, ":") && (is_struct ? token->braces == 1 : in_signature))
                annotate(unit, statement, token);
        }
    }
}

static void make_static(xn_unit *unit, xn_token *first) {
    first->gap = xn_job_format(unit->job, "%s static ", first->gap);
}

/* Turns the members of a cbuffer into globals, if any has an initial value. */
static bool dissolve_buffer(xn_unit *unit, xn_statement buffer) {
    xn_token *open = xn_find_token(buffer, "{", 0), *close = buffer.end - 1, *equals = open;
    while (equals && equals < close && !xn_token_is(equals, "=")) equals++;
    if (!open || equals >= close) return false;
    bool in_annotation = false, in_value = false;
    for (xn_token *token = open + 1; token < close; token++) {
        if (token == open + 1 || (token->braces == 1 && xn_token_is(token - 1, ";"))) {
            make_static(unit, token);
            in_value = false;
        }
        in_value |= xn_token_is(token, "=");
        in_annotation = !in_value && !xn_token_is(token, ";") && (in_annotation || xn_token_is(token, ":"));
        if (in_annotation) token->text = "";
    }
    for (xn_token *token = buffer.first; token <= open; token++) token->text = "";
    close->text = "";
    return true;
}

bool xn_expose_initial_values(xn_unit *unit) {
    bool is_hlsl = unit->source->is_hlsl, any = false;
    for (xn_statement statement = {0}; xn_next_statement(unit->tokens, &statement);) {
        if (is_hlsl && xn_token_is(statement.first, "cbuffer")) {
            any |= dissolve_buffer(unit, statement);
            continue;
        }
        xn_token *uniform = xn_find_token(statement, "uniform", 0);
        bool is_uniform = uniform || (is_hlsl && !xn_find_token(statement, "static", 0) &&
                                      !xn_find_token(statement, "const", 0));
        if (!is_uniform || !xn_find_token(statement, "=", 0)) continue;
        for (xn_token *token = statement.first; uniform && token <= uniform; token++) token->text = "";
        if (is_hlsl) make_static(unit, statement.first);
        any = true;
    }
    return any;
}
