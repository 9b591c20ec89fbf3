#include "shader/compiler/text/size_checks.h"

#include <string.h>

enum { MAX_EXPRESSION = 8192, MAX_INLINED_TOKENS = 1 << 19, MAX_VARIABLE_SCALARS = 1 << 18 };

/* ---- The depth of the syntax tree, to which each token of an expression or a chain of `else` may add ----
 */

/* What lies directly within one pair of brackets. */
typedef struct level {
    int run;     /* the tokens since the last separator */
    int inner;   /* the deepest brackets among them */
    int deepest; /* of all its runs */
} level;

static void check_nesting(xn_compile_job *job, const xn_source *source, xn_tokens tokens) {
    level levels[XN_MAX_SOURCE_DEPTH + 1] = {{0}}, *top = levels;
    int open_runs = 0; /* of the levels below the top */
    for (const xn_token *token = tokens.items; *token->text; token++) {
        char first = *token->text;
        if (strchr(")]}", first) && top > levels) {
            top--;
            open_runs -= top->run;
            top->inner = XN_MAX(top->inner, top[1].deepest);
        }
        int depth = ++top->run + top->inner;
        top->deepest = XN_MAX(top->deepest, depth);
        bool opens = strchr("([{", first);
        if (open_runs + depth > MAX_EXPRESSION || (opens && top == levels + XN_MAX_SOURCE_DEPTH)) {
            job->name = xn_source_place(job, source, token->line);
            xn_job_fail(
                job, XN_BAD_DATA,
                "this goes over the limit of %d nested brackets, or of %d tokens in an expression or a "
                "chain of `else`",
                XN_MAX_SOURCE_DEPTH, MAX_EXPRESSION);
        }
        if (strchr(",;}", first) && !xn_token_is(token + 1, "else")) top->run = top->inner = 0;
        if (!opens) continue;
        open_runs += top->run;
        *++top = (level){0};
    }
}

/* ---- The size of each function and struct, with those that it uses written out ---- */

typedef struct definition {
    xn_statement body;
    const struct definition *overload; /* another of the same name, or NULL */
} definition;

typedef struct named {
    const definition *definitions;
    size_t size; /* of the largest; 0 until it is known */
    bool is_struct;
} named;

static size_t size_of(xn_compile_job *job, const char *name, int depth) {
    named *found = xn_find_name(job, name);
    if (!found || found->size) return found ? found->size : 0;
    if (depth > XN_MAX_SOURCE_DEPTH)
        xn_job_fail(job, XN_BAD_DATA, "calls or structs nest past the limit of %d", XN_MAX_SOURCE_DEPTH);
    size_t largest = found->size = 1; /* for an overload that calls another */
    for (const definition *each = found->definitions; each; each = each->overload) {
        size_t total = 0, member = 0;
        for (const xn_token *token = each->body.first; token < each->body.end; token++) {
            bool is_use = found->is_struct ? !xn_token_is(token + 1, ";") : xn_token_is(token + 1, "(");
            size_t size = is_use ? size_of(job, token->text, depth + 1) : 0;
            member = xn_token_is(token, ";") ? 0 : XN_MAX(member, size);
            total += 1 + size + (found->is_struct && xn_token_is(token, ",") ? member : 0);
            if (total > MAX_INLINED_TOKENS)
                xn_job_fail(job, XN_BAD_DATA,
                            "'%s' goes over the limit of %d tokens, with what it uses written out", name,
                            MAX_INLINED_TOKENS);
        }
        largest = XN_MAX(largest, total);
    }
    return found->size = largest;
}

/* `open` if there is none. */
static const xn_token *find_function_name(const xn_token *first, const xn_token *open) {
    for (const xn_token *token = first; token < open; token++) {
        if (xn_token_is(token, "=") && !token->parentheses) break;
        bool is_attribute = token > first && xn_token_is(token - 1, "[");
        if (xn_token_is(token + 1, "(") && !is_attribute) return token;
    }
    return open;
}

/* Gives its name, or NULL if the statement defines no function or struct. */
static const char *add_definition(xn_compile_job *job, xn_statement statement) {
    xn_token *open = xn_find_token(statement, "{", 0);
    if (!open) return NULL;
    bool is_struct = open - statement.first >= 2 && xn_token_is(open - 2, "struct");
    const xn_token *name = is_struct ? open - 1 : find_function_name(statement.first, open);
    if (name == open) return NULL;
    named *kept = xn_keep_name(job, name->text, sizeof *kept);
    definition *added = xn_job_take(job, sizeof *added);
    *added = (definition){{open, statement.end}, kept->definitions};
    *kept = (named){.definitions = added, .is_struct = is_struct};
    return name->text;
}

void xn_check_tokens(xn_compile_job *job, const xn_source *source, xn_tokens tokens) {
    check_nesting(job, source, tokens);
    xn_forget_names(job);
    xn_bytes names = {0};
    for (xn_statement statement = {0}; xn_next_statement(tokens, &statement);) {
        const char *name = add_definition(job, statement);
        if (name) xn_append(job, &names, (const void *)&name, sizeof name);
    }
    XN_EACH (const char *, name, names) size_of(job, *name, 0);
}

/* ---- Variables ---- */

/* It stops counting past the limit. */
static uint64_t count_scalars(const xn_spirv *module, const xn_op *type) {
    uint64_t total = 0;
    if (type->code == SpvOpTypeStruct)
        for (uint32_t i = 0; i < xn_spirv_part_count(module, type) && total <= MAX_VARIABLE_SCALARS; i++)
            total += count_scalars(module, xn_spirv_part_type(module, type, i));
    else if (type->code == SpvOpTypeArray || type->code == SpvOpTypeMatrix || type->code == SpvOpTypeVector)
        total =
            xn_spirv_part_count(module, type) * count_scalars(module, xn_spirv_part_type(module, type, 0));
    return XN_CLAMP(total, 1, MAX_VARIABLE_SCALARS + 1);
}

void xn_check_variables(const xn_spirv *module) {
    for (const xn_op *op = module->first; op; op = op->next)
        if (op->code == SpvOpVariable && op->words[2] != SpvStorageClassUniform &&
            count_scalars(module, xn_spirv_variable_type(module, op)) > MAX_VARIABLE_SCALARS)
            xn_job_fail(module->job, XN_BAD_DATA, "'%s' goes over the limit of %d numbers in a variable",
                        xn_spirv_name(module, op->words[1], XN_NO_MEMBER), MAX_VARIABLE_SCALARS);
}
