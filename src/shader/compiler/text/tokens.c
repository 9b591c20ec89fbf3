#include "shader/compiler/text/tokens.h"

#include <ctype.h>
#include <string.h>

static const char *copy(xn_compile_job *job, const char *start, const char *end) {
    size_t length = (size_t)(end - start);
    return length ? memcpy(xn_job_take(job, length + 1), start, length) : "";
}

static bool is_word_character(char c) { return isalnum((unsigned char)c) || c == '_'; }

static bool is_exponents_sign(const char *at) {
    return (*at == '-' || *at == '+') && tolower((unsigned char)at[-1]) == 'e';
}

static const char *end_of_token(const char *text) {
    if (*text == '"')
        return text[1 + strcspn(text + 1, "\"\n")] == '"' ? strchr(text + 1, '"') + 1 : text + 1;
    bool is_decimal = isdigit((unsigned char)text[*text == '.']) && tolower((unsigned char)text[1]) != 'x';
    const char *end = text;
    while (is_word_character(*end) || (is_decimal && (*end == '.' || is_exponents_sign(end)))) end++;
    return end + (end == text && *text);
}

xn_tokens xn_tokenize(xn_compile_job *job, const char *text) {
    xn_bytes tokens = {0};
    int braces = 0, parentheses = 0;
    uint32_t line = 1;
    for (bool more = true; more;) {
        const char *gap = text;
        while (isspace((unsigned char)*text) || *text == '#') text += *text == '#' ? strcspn(text, "\n") : 1;
        const char *start = text;
        text = end_of_token(text);
        more = *start;
        for (const char *at = gap; at < start; at++) line += *at == '\n';
        braces -= *start == '}';
        parentheses -= *start == ')';
        xn_token token = {copy(job, gap, start), copy(job, start, text), braces, parentheses, line};
        xn_append(job, &tokens, &token, sizeof token);
        braces += *start == '{';
        parentheses += *start == '(';
    }
    return (xn_tokens){(xn_token *)tokens.bytes, tokens.size / sizeof(xn_token)};
}

const char *xn_join_tokens(xn_compile_job *job, xn_tokens tokens) {
    xn_bytes text = {0};
    for (size_t i = 0; i < tokens.count; i++) {
        xn_append_text(job, &text, tokens.items[i].gap);
        xn_append_text(job, &text, tokens.items[i].text);
    }
    return text.bytes;
}

bool xn_token_is(const xn_token *token, const char *text) { return !strcmp(token->text, text); }

bool xn_next_statement(xn_tokens tokens, xn_statement *statement) {
    xn_token *token = statement->end ? statement->end : tokens.items, *last = tokens.items + tokens.count - 1;
    statement->first = token;
    bool has_initializer = false, done = false;
    for (; token < last && !done; token++) {
        if (token->braces || token->parentheses) continue;
        has_initializer |= xn_token_is(token, "=");
        done = xn_token_is(token, ";") || (xn_token_is(token, "}") && !has_initializer);
    }
    statement->end = token;
    return statement->first < token;
}

xn_token *xn_find_token(xn_statement statement, const char *text, int parentheses) {
    for (xn_token *token = statement.first; token < statement.end; token++)
        if (!token->braces && token->parentheses <= parentheses && xn_token_is(token, text)) return token;
    return NULL;
}

xn_statement xn_find_declaration(xn_tokens tokens, const char *name) {
    for (xn_statement statement = {0}; xn_next_statement(tokens, &statement);)
        if (xn_find_token(statement, name, 0)) return statement;
    return (xn_statement){tokens.items, tokens.items};
}
