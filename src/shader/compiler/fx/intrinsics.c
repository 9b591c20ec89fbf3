/* Rewrites the intrinsics and operators that glslang works out wrongly. */
#include "shader/compiler/fx/reader.h"

/* glslang's `lit` multiplies where it should raise to a power, and its `ldexp` takes only whole exponents. */
static void mend_powers(xn_compile_job *job, xn_tokens tokens) {
    static const char lit[] = "float4 xn_lit(float l, float h, float m) { return float4(1, max(l, 0), min(l, "
                              "h) < 0 ? 0 : pow(h, m), 1); }";
    bool owns_lit = false, owns_ldexp = false, calls_lit = false;
    xn_token *end = tokens.items + tokens.count;
    for (xn_token *token = tokens.items + 1; token + 1 < end; token++) {
        bool is_lit = xn_token_is(token, "lit"), *is_owned = is_lit ? &owns_lit : &owns_ldexp;
        if ((!is_lit && !xn_token_is(token, "ldexp")) || !xn_token_is(token + 1, "(") ||
            xn_token_is(token - 1, "."))
            continue;
        *is_owned |= !token->braces && xn_fx_is_name(token - 1);
        if (*is_owned) continue;
        calls_lit |= is_lit;
        token->text = is_lit ? "xn_lit" : "(";
        int depth = 0;
        for (xn_token *next = token + 1; !is_lit && next < end && (depth || next == token + 1); next++) {
            depth += xn_token_is(next, "(") - xn_token_is(next, ")");
            if (depth == 1 && xn_token_is(next, ",")) next->text = ") * exp2(";
            if (!depth) next->gap = xn_job_format(job, "%s)", next->gap);
        }
    }
    if (calls_lit) tokens.items->gap = xn_job_format(job, "%s %s ", tokens.items->gap, lit);
}

static bool declares_integer_constant(const xn_token *type) {
    return xn_fx_is_any(type, "int int2 int3 int4 uint uint2 uint3 uint4") && xn_fx_is_name(type + 1) &&
           !xn_token_is(type + 2, "(") && !type->parentheses &&
           (!type->braces || xn_token_is(type - 1, "const"));
}

/* glslang and its optimizer fold a constant remainder wrongly, unless they find it among integers at first
 * sight. A factor that neither sees through prevents that, and is left out where a constant may be needed. */
static void keep_remainders(xn_compile_job *job, xn_tokens tokens) {
    bool any = false, in_label = false, in_constant = false;
    int brackets = 0;
    for (xn_token *token = tokens.items; token + 2 < tokens.items + tokens.count; token++) {
        brackets += xn_token_is(token, "[") - xn_token_is(token, "]");
        in_label = xn_token_is(token, "case") || (in_label && !xn_token_is(token, ":"));
        in_constant = !xn_token_is(token, ";") && (in_constant || declares_integer_constant(token));
        bool is_operator = xn_token_is(token, "%");
        bool is_call = xn_token_is(token, "fmod") && xn_token_is(token + 1, "(") &&
                       !(xn_fx_is_name(token + 2) && xn_fx_is_name(token + 3));
        if (brackets || in_label || in_constant || (!is_operator && !is_call)) continue;
        if (is_call || xn_token_is(token + 1, "="))
            token[2].gap = xn_job_format(job, "%s xn_one * ", token[2].gap);
        else
            token->text = "* xn_one %";
        any = true;
    }
    if (any) tokens.items->gap = xn_job_format(job, "%s static int xn_one = 1; ", tokens.items->gap);
}

void xn_fx_mend_intrinsics(xn_compile_job *job, xn_tokens tokens) {
    keep_remainders(job, tokens);
    mend_powers(job, tokens);
}
