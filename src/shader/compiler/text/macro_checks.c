/* Works out how much the preprocessor would make, without making it. Conditions are not followed, so a macro
 * counts with its longest definition so far. */
#include "shader/compiler/text/size_checks.h"

#include <string.h>

enum { MAX_WORK = 1 << 22, MAX_CONDITION = 4096, MAX_MACRO_PARAMETERS = 64 };

/* It stands for '#', which would hide the rest of its line from the tokens. */
#define DIRECTIVE "@"

typedef struct macro {
    xn_statement parameters; /* between the parentheses; NULL for a macro without them */
    xn_statement body;
    bool is_expanding;
} macro;

typedef struct call {
    const macro *macro;
    size_t sizes[MAX_MACRO_PARAMETERS]; /* of the arguments */
} call;

typedef struct counter {
    xn_compile_job *job;
    size_t work;
    int depth;
} counter;

static size_t count_tokens(counter *self, xn_statement text, const call *within);

static size_t spend(counter *self, size_t work) {
    if ((self->work += work) > MAX_WORK)
        xn_job_fail(self->job, XN_BAD_DATA, "expanding the macros goes over the limit of %d tokens",
                    MAX_WORK);
    return work;
}

static const size_t *find_argument(const call *within, const xn_token *name) {
    if (!within) return NULL;
    const size_t *size = within->sizes;
    for (const xn_token *token = within->macro->parameters.first; token < within->macro->parameters.end;
         token++)
        if (xn_token_is(token, ","))
            size++;
        else if (xn_token_is(token, name->text))
            return size;
    return NULL;
}

/* Starts at the opening parenthesis, and gives the closing one, or the last token. */
static xn_token *count_arguments(counter *self, xn_statement text, const call *within, call *made) {
    xn_token *open = text.first, *start = open + 1, *token = start;
    for (size_t count = 0; token < text.end; token++) {
        spend(self, 1);
        bool closes = token->parentheses == open->parentheses;
        if (!closes && (token->parentheses != open->parentheses + 1 || !xn_token_is(token, ","))) continue;
        size_t size = count_tokens(self, (xn_statement){start, token}, within);
        if (count < MAX_MACRO_PARAMETERS) made->sizes[count++] = size;
        if (closes) return token;
        start = token + 1;
    }
    return token - 1;
}

static size_t count_tokens(counter *self, xn_statement text, const call *within) {
    if (++self->depth > XN_MAX_SOURCE_DEPTH)
        xn_job_fail(self->job, XN_BAD_DATA, "macros nest past the limit of %d", XN_MAX_SOURCE_DEPTH);
    size_t total = 0;
    for (xn_token *token = text.first; token < text.end; token++) {
        const size_t *argument = find_argument(within, token);
        macro *found = argument ? NULL : xn_find_name(self->job, token->text);
        bool is_called = token + 1 < text.end && xn_token_is(token + 1, "(");
        if (!found || found->is_expanding || (found->parameters.first && !is_called)) {
            total += spend(self, argument ? XN_MAX(*argument, 1) : 1);
            continue;
        }
        spend(self, 1);
        call made = {.macro = found};
        if (found->parameters.first)
            token = count_arguments(self, (xn_statement){token + 1, text.end}, within, &made);
        found->is_expanding = true;
        total += count_tokens(self, found->body, &made);
        found->is_expanding = false;
    }
    self->depth--;
    return total;
}

static void define(xn_compile_job *job, xn_statement line) {
    macro read = {.body = {line.first + 1, line.end}};
    if (read.body.first < line.end && xn_token_is(read.body.first, "(") && !*read.body.first->gap) {
        xn_token *close = read.body.first;
        while (close < line.end && !xn_token_is(close, ")")) close++;
        read.parameters = (xn_statement){read.body.first + 1, close};
        read.body.first = close + (close < line.end);
        int commas = 0;
        for (const xn_token *token = read.parameters.first; token < close; token++)
            commas += xn_token_is(token, ",");
        if (commas >= MAX_MACRO_PARAMETERS || close - read.parameters.first > 4l * MAX_MACRO_PARAMETERS)
            xn_job_fail(job, XN_BAD_DATA, "a macro has more parameters than the limit of %d",
                        MAX_MACRO_PARAMETERS);
    }
    macro *kept = xn_keep_name(job, line.first->text, sizeof *kept);
    if (!kept->body.first || read.body.end - read.body.first > kept->body.end - kept->body.first)
        *kept = read;
}

static void read_directive(counter *self, xn_statement line) {
    if (line.end - line.first < 3) return;
    const xn_token *word = line.first + 1;
    line.first += 2;
    if (xn_token_is(word, "define")) define(self->job, line);
    if ((xn_token_is(word, "if") || xn_token_is(word, "elif")) &&
        count_tokens(self, line, NULL) > MAX_CONDITION)
        xn_job_fail(self->job, XN_BAD_DATA, "an #if goes over the limit of %d tokens", MAX_CONDITION);
}

static bool starts_line(const xn_token *token) {
    return strchr(token->gap, '\n') && !xn_token_is(token - 1, "\\");
}

void xn_check_macros(xn_compile_job *job, const xn_source *source, const char *defines) {
    char *text = xn_job_format(job, "%s%s", defines, source->text.bytes);
    for (char *mark = text; (mark = strchr(mark, '#'));) *mark = *DIRECTIVE;
    xn_tokens tokens = xn_tokenize(job, text);
    xn_token *last = tokens.items + tokens.count - 1;
    counter self = {.job = job};
    xn_forget_names(job);
    for (xn_statement part = {.end = tokens.items}; (part.first = part.end) < last;) {
        bool is_directive = xn_token_is(part.first, DIRECTIVE);
        do part.end++;
        while (part.end < last &&
               !(starts_line(part.end) && (is_directive || xn_token_is(part.end, DIRECTIVE))));
        if (is_directive)
            read_directive(&self, part);
        else
            count_tokens(&self, part, NULL);
    }
}
