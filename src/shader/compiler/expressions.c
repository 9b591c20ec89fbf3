/* Expressions of parameters, which the library works out when a pass is applied. */
#include "shader/compiler/builder.h"
#include "shader/compiler/states.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_NESTING = 64 };

uint32_t xn_add_step(xn_compile_job *job, xn_expression *expression, xn_step_record step) {
    xn_append(job, &expression->steps, &step, sizeof step);
    return (uint32_t)(expression->steps.size / sizeof step - 1);
}

uint32_t xn_add_constant(xn_compile_job *job, xn_expression *expression, float value) {
    xn_step_record step = {.operation = XN_STEP_CONSTANT};
    memcpy(step.operands, &value, sizeof value);
    return xn_add_step(job, expression, step);
}

/* strtod would follow the program's locale. */
bool xn_parse_number(xn_token **token, double *number) {
    const char *text = (*token)->text;
    if (!strcasecmp(text, "true") || !strcasecmp(text, "false")) {
        *number = !strcasecmp(text, "true");
    } else if (!strncasecmp(text, "0x", 2)) {
        *number = (double)strtoull(text, NULL, 16);
    } else if (isdigit((unsigned char)text[*text == '.'])) {
        double places = 0;
        bool after_point = false;
        for (*number = 0; isdigit((unsigned char)*text) || *text == '.'; text++) {
            places += after_point;
            after_point |= *text == '.';
            if (*text != '.') *number = *number * 10 + (*text - '0');
        }
        if (tolower((unsigned char)*text) == 'e') places -= (double)strtol(text + 1, NULL, 10);
        *number /= pow(10, places);
    } else {
        return false;
    }
    ++*token;
    return true;
}

typedef struct parser {
    xn_compile_job *job;
    xn_expression *expression;
    xn_token *at;
    int nesting;
    bool is_integer; /* what it parsed last */
} parser;

static uint32_t parse_sum(parser *self);

static bool accept(parser *self, const char *text) {
    bool found = self->at < self->expression->source.end && xn_token_is(self->at, text);
    self->at += found;
    return found;
}

static __attribute__((noreturn)) void refuse(const parser *self) {
    xn_job_fail(self->job, XN_BAD_DATA,
                "a state or a shader's index takes numbers, scalar parameters and + - * /, not '%s'",
                self->at->text);
}

static uint32_t emit(parser *self, xn_step operation, uint32_t left, uint32_t right) {
    return xn_add_step(self->job, self->expression, (xn_step_record){operation, {left, right}});
}

static uint32_t negate(parser *self, uint32_t step) {
    return emit(self, XN_STEP_MULTIPLY, step, xn_add_constant(self->job, self->expression, -1));
}

static uint32_t drop_fraction(parser *self, uint32_t step) {
    uint32_t down = emit(self, XN_STEP_ADD, step, negate(self, emit(self, XN_STEP_FRACTION, step, 0)));
    uint32_t up = emit(self, XN_STEP_ADD, step, emit(self, XN_STEP_FRACTION, negate(self, step), 0));
    return xn_add_step(self->job, self->expression, (xn_step_record){XN_STEP_SELECT, {step, down, up}});
}

static uint32_t parse_until(parser *self, const char *closer) {
    uint32_t step = parse_sum(self);
    if (!accept(self, closer)) refuse(self);
    return step;
}

static xn_parameter_record find_scalar(const parser *self) {
    uint32_t name = xn_add_name(self->job, self->at->text);
    XN_EACH (xn_parameter_record, record, self->job->tables[XN_TABLE_PARAMETERS])
        if (record->name == name && !xn_is_texture_parameter(record) && record->rows * record->columns == 1)
            return *record;
    refuse(self);
}

static uint32_t parse_parameter(parser *self) {
    xn_parameter_record record = find_scalar(self);
    xn_step load = record.type == XN_PARAMETER_INT ? XN_STEP_INT : XN_STEP_FLOAT;
    self->at++;
    bool is_indexed = accept(self, "[");
    uint32_t index = is_indexed ? parse_until(self, "]") : 0, first = emit(self, load, record.offset, 0);
    self->is_integer = load == XN_STEP_INT;
    if (!is_indexed) return first;
    for (uint32_t i = 1; i < record.elements; i++) emit(self, load, record.offset + i * record.stride, 0);
    return xn_add_step(self->job, self->expression,
                       (xn_step_record){XN_STEP_CHOOSE, {index, first, record.elements}});
}

/* A constant step holds a float, so a mask or a colour of over 24 bits takes two. */
static uint32_t emit_literal(parser *self, const char *text, double number) {
    self->is_integer =
        !isdigit((unsigned char)text[*text == '.']) || strpbrk(text, "xX") || !strpbrk(text, ".eEfF");
    float rounded = (float)number;
    uint32_t step = xn_add_constant(self->job, self->expression, rounded);
    if (!self->is_integer || number > UINT32_MAX || number == (double)rounded) return step;
    return emit(self, XN_STEP_ADD, step,
                xn_add_constant(self->job, self->expression, (float)(number - (double)rounded)));
}

static uint32_t parse_factor(parser *self) {
    if (++self->nesting > MAX_NESTING || self->at >= self->expression->source.end) refuse(self);
    double number;
    uint32_t step;
    if (accept(self, "-"))
        step = negate(self, parse_factor(self));
    else if (accept(self, "("))
        step = parse_until(self, ")");
    else if (accept(self, "<"))
        step = parse_until(self, ">");
    else if (xn_parse_number(&self->at, &number))
        step = emit_literal(self, self->at[-1].text, number);
    else
        step = parse_parameter(self);
    self->nesting--;
    return step;
}

static uint32_t parse_product(parser *self) {
    uint32_t step = parse_factor(self);
    for (bool times; (times = accept(self, "*")) || accept(self, "/");) {
        bool was_integer = self->is_integer;
        step = emit(self, times ? XN_STEP_MULTIPLY : XN_STEP_DIVIDE, step, parse_factor(self));
        self->is_integer &= was_integer;
        if (!times && self->is_integer) step = drop_fraction(self, step);
    }
    return step;
}

static uint32_t parse_sum(parser *self) {
    uint32_t step = parse_product(self);
    for (bool plus; (plus = accept(self, "+")) || accept(self, "-");) {
        bool was_integer = self->is_integer;
        uint32_t other = parse_product(self);
        self->is_integer &= was_integer;
        step = emit(self, XN_STEP_ADD, step, plus ? other : negate(self, other));
    }
    return step;
}

xn_span xn_add_expression(xn_compile_job *job, xn_expression expression) {
    if (expression.source.first) {
        parser self = {job, &expression, expression.source.first, 0, false};
        parse_sum(&self);
        if (self.at != expression.source.end) refuse(&self);
    }
    if (!expression.steps.size) return (xn_span){0};
    uint32_t first = xn_record_count(job, XN_TABLE_STEPS);
    XN_EACH (xn_step_record, step, expression.steps) {
        if (step->operation >= XN_STEP_KINDS || expression.steps.size > XN_MAX_STEPS * sizeof *step)
            xn_job_fail(job, XN_NOT_SUPPORTED,
                        "a state or a shader's index may take %d steps of arithmetic and comparison, and no "
                        "other function",
                        XN_MAX_STEPS);
        xn_add_record(job, XN_TABLE_STEPS, step);
    }
    return xn_records_since(job, XN_TABLE_STEPS, first);
}
