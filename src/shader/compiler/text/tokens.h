/* Preprocessed source as tokens that can be edited, and its top-level statements. */
#ifndef XN_SHADER_COMPILER_TOKENS_H
#define XN_SHADER_COMPILER_TOKENS_H

#include "shader/compiler/job.h"

typedef struct xn_token {
    const char *gap; /* the blanks and directives before it */
    const char *text;
    int braces, parentheses; /* those open around it */
    uint32_t line;
} xn_token;

/* The last token is empty. */
typedef struct xn_tokens {
    xn_token *items;
    size_t count;
} xn_tokens;

typedef struct xn_statement {
    xn_token *first, *end;
} xn_statement;

xn_tokens xn_tokenize(xn_compile_job *job, const char *text);

/* Every token stays on its line. */
const char *xn_join_tokens(xn_compile_job *job, xn_tokens tokens);

bool xn_token_is(const xn_token *token, const char *text);

/* Steps through declarations and functions, from a zeroed statement on. */
bool xn_next_statement(xn_tokens tokens, xn_statement *statement);

/* The first such token outside braces and within at most `parentheses`, or NULL. */
xn_token *xn_find_token(xn_statement statement, const char *text, int parentheses);

/* The statement that declares a global, which is empty if there is none. */
xn_statement xn_find_declaration(xn_tokens tokens, const char *name);

#endif
