/* Walks the top level of an HLSL file, and takes out or rewrites what only the effect framework knows. */
#include "shader/compiler/fx/reader.h"

#include <string.h>

static const char modifiers[] =
    "static const uniform extern shared volatile inline row_major column_major precise groupshared";

typedef struct declaration {
    xn_token *first;
    xn_statement type;
    bool is_static, is_member, is_sampler, is_texture;
    xn_bytes copies; /* what follows it in the HLSL */
} declaration;

/* Of a name that a function assigns to. */
typedef struct assignment {
    const xn_token *last;
    bool has_copy;
} assignment;

static xn_token *edited(const xn_fx_reader *self, const xn_token *token) {
    return self->edited.items + (token - self->tokens.items);
}

static void erase_since(const xn_fx_reader *self, const xn_token *first) {
    for (; first < self->at; first++) edited(self, first)->text = "";
}

static bool is_joined(const xn_token *token, const char *characters) {
    return !*token->gap && *token->text && strchr(characters, *token->text);
}

static bool is_assignment(const xn_token *name) {
    const xn_token *next = name + 1;
    if (xn_token_is(name - 1, ".") || (xn_fx_is_name(name - 1) && !xn_fx_is_any(name - 1, "else return do")))
        return false;
    for (int depth = 0; *next->text; next++) {
        depth += xn_token_is(next, "[");
        if (!depth && !xn_token_is(next, ".") && !xn_token_is(next - 1, ".")) break;
        depth -= xn_token_is(next, "]");
    }
    if (xn_token_is(next, "=")) return !is_joined(next + 1, "=");
    if (xn_fx_is_any(name - 1, "+ -") && !*name[-1].gap && xn_token_is(name - 2, name[-1].text)) return true;
    return (xn_fx_is_any(next, "+ - * / % | & ^") && is_joined(next + 1, "=")) ||
           (xn_fx_is_any(next, "+ -") && is_joined(next + 1, next->text));
}

static void find_assignments(const xn_fx_reader *self) {
    xn_forget_names(self->job);
    for (const xn_token *token = self->tokens.items; *token->text; token++)
        if (token->braces > 0 && xn_fx_is_name(token) && is_assignment(token))
            ((assignment *)xn_keep_name(self->job, token->text, sizeof(assignment)))->last = token;
}

/* Direct3D 9 lets a function assign to a uniform, for the rest of that run. It gets a static copy. */
static void copy_if_assigned(xn_fx_reader *self, declaration *whole, xn_statement declarator) {
    const char *name = declarator.first->text;
    assignment *assigned = xn_find_name(self->job, name);
    if (!assigned || assigned->last < self->at) return;
    assigned->has_copy = true;
    declarator.first++;
    xn_append_text(self->job, &whole->copies,
                   xn_job_format(self->job, " static %s xn_copy_%s%s = %s;",
                                 xn_fx_text(self->job, whole->type), name, xn_fx_text(self->job, declarator),
                                 name));
}

static void use_copies(const xn_fx_reader *self, const xn_token *first) {
    for (const xn_token *token = first + 1; token < self->at; token++) {
        const assignment *assigned = xn_find_name(self->job, token->text);
        if (assigned && assigned->has_copy && !xn_token_is(token - 1, "."))
            edited(self, token)->text = xn_job_format(self->job, "xn_copy_%s", token->text);
    }
}

static void read_sampler_block(xn_fx_reader *self, xn_sampler_plan *plan) {
    xn_fx_expect(self, "{");
    while (!xn_fx_accept(self, "}")) {
        if (!xn_fx_accept(self, "Texture")) {
            xn_fx_read_state(self, &plan->states);
            continue;
        }
        xn_fx_expect(self, "=");
        bool is_enclosed = xn_fx_accept(self, "( <");
        if (!xn_fx_accept(self, "NULL")) plan->texture = xn_fx_take_name(self);
        if (is_enclosed) xn_fx_expect(self, ") >");
        xn_fx_accept(self, ";");
    }
}

static void read_sampler(xn_fx_reader *self, const declaration *whole, const char *name) {
    const xn_token *first = self->at, *type = whole->type.first;
    xn_sampler_plan plan = {.name = name,
                            .type = xn_fx_is_any(type, "sampler1D sampler2D") ? XN_PARAMETER_TEXTURE
                                    : xn_fx_is_any(type, "sampler3D")         ? XN_PARAMETER_VOLUME_TEXTURE
                                    : xn_fx_is_any(type, "samplerCUBE")       ? XN_PARAMETER_CUBE_TEXTURE
                                                                              : 0};
    if (xn_fx_accept(self, "=")) xn_fx_expect(self, "sampler_state");
    if (self->at != first || xn_token_is(self->at, "{")) read_sampler_block(self, &plan);
    erase_since(self, first);
    xn_append(self->job, &self->samplers, &plan, sizeof plan);
}

/* Only the registers of textures and samplers matter, as parameters are set by name. */
static void read_bindings(xn_fx_reader *self, const declaration *whole) {
    bool has_register = false;
    for (xn_token *colon; colon = self->at, xn_fx_accept(self, ":");) {
        bool is_register = xn_fx_is_any(self->at, "register");
        xn_fx_take_name(self);
        xn_fx_skip_group(self, "(", ")");
        erase_since(self, colon);
        if (!is_register || has_register || !(whole->is_sampler || whole->is_texture)) continue;
        const xn_token *slot = colon + 3;
        if (slot + 2 < self->at && xn_token_is(slot + 1, ",") && strchr("pv", *slot->text)) slot += 2;
        if (slot < self->at)
            edited(self, colon)->text = xn_job_format(self->job, ": register(%s)", slot->text);
        has_register = true;
    }
    xn_token *annotations = self->at;
    xn_fx_skip_group(self, "<", ">");
    erase_since(self, annotations);
}

/* An array of vectors may be given as one list of numbers, which glslang wants in groups. */
static void group_numbers(const xn_fx_reader *self, const declaration *whole, xn_statement value) {
    if (!xn_fx_is_any(whole->type.first, "float2 float3 float4 half2 half3 half4 int2 int3 int4") ||
        !xn_token_is(value.first, "{"))
        return;
    xn_token *last = value.end - 1;
    for (const xn_token *token = value.first + 1; token < last; token++)
        if (!strchr("0123456789.,+-", *token->text)) return;
    int size = *strpbrk(whole->type.first->text, "234") - '0', count = 0;
    for (const xn_token *token = value.first + 1; token < last; token++)
        if (xn_token_is(token, ",") && ++count % size == 0)
            edited(self, token)->text = token + 1 < last ? "}, {" : "";
    edited(self, value.first)->text = "{{";
    edited(self, last)->text = "}}";
}

static void read_declarator(xn_fx_reader *self, declaration *whole) {
    xn_statement declarator = {.first = self->at};
    const char *name = xn_fx_take_name(self);
    while (xn_fx_skip_group(self, "[", "]")) continue;
    declarator.end = self->at;
    read_bindings(self, whole);
    if (whole->is_sampler && !whole->is_static) return read_sampler(self, whole, name);
    bool has_value = xn_fx_accept(self, "=");
    if (has_value) {
        xn_statement value = xn_fx_skip_to(self, ",;");
        if (declarator.end > declarator.first + 1) group_numbers(self, whole, value);
    }
    bool is_storage = xn_fx_is_any(whole->type.first, "RWStructuredBuffer RWByteAddressBuffer RWTexture2D");
    if (whole->is_static || whole->is_texture || is_storage) return;

    /* glslang takes a const global for a constant, and Direct3D for a parameter. */
    bool is_uniform = !has_value || whole->is_member, is_const = false;
    for (xn_token *token = whole->first; token < whole->type.first; token++)
        is_uniform |= xn_fx_is_any(token, "uniform extern shared");
    for (xn_token *token = whole->first; token < whole->type.first; token++) {
        is_const |= xn_token_is(token, "const");
        if (xn_fx_is_any(token, "extern shared volatile") || (is_uniform && xn_token_is(token, "const")))
            edited(self, token)->text = "";
    }
    if (!is_const && !whole->is_member) copy_if_assigned(self, whole, declarator);
}

static void read_type(xn_fx_reader *self, declaration *whole) {
    for (; xn_fx_is_any(self->at, modifiers); self->at++)
        whole->is_static |= xn_fx_is_any(self->at, "static groupshared");
    xn_token *type = whole->type.first = self->at;
    if (xn_fx_accept(self, "struct")) {
        xn_fx_skip_to(self, "{;");
        xn_fx_skip_group(self, "{", "}");
    } else {
        xn_fx_accept(self, "unsigned");
        xn_fx_take_name(self);
        xn_fx_skip_group(self, "<", ">");
    }
    whole->type.end = self->at;
    whole->is_sampler = xn_fx_is_any(
        type, "sampler sampler1D sampler2D sampler3D samplerCUBE SamplerState SamplerComparisonState");
    whole->is_texture = xn_fx_is_any(type, "texture texture1D texture2D texture3D textureCUBE");
    if (whole->is_texture)
        edited(self, type)->text = xn_fx_is_any(type, "textureCUBE") ? "TextureCube"
                                   : xn_fx_is_any(type, "texture3D") ? "Texture3D"
                                   : xn_token_is(type, "Texture1D")  ? "Texture1D"
                                                                     : "Texture2D";
    else if (xn_token_is(type, "Sampler") || xn_token_is(type, "Sampler2D"))
        edited(self, type)->text = "SamplerState";
}

static void read_declaration(xn_fx_reader *self, bool is_member) {
    declaration whole = {.first = self->at, .is_member = is_member};
    read_type(self, &whole);
    if (xn_fx_is_name(self->at) && xn_token_is(self->at + 1, "(")) {
        xn_fx_skip_to(self, "{;");
        xn_fx_skip_group(self, "{", "}");
        return use_copies(self, whole.first);
    }
    bool is_shader = xn_fx_is_any(whole.type.first, "VertexShader PixelShader");
    if (is_shader || xn_token_is(whole.type.first, "string")) {
        xn_statement rest = {.first = self->at};
        xn_fx_skip_to(self, "<=;");
        xn_fx_skip_group(self, "<", ">");
        rest.end = xn_fx_skip_to(self, ";").end;
        if (is_shader) xn_append(self->job, &self->shaders, &rest, sizeof rest);
        return erase_since(self, whole.first);
    }
    if (xn_fx_accept(self, ";")) return;
    do read_declarator(self, &whole);
    while (xn_fx_accept(self, ","));
    xn_fx_expect(self, ";");
    if (whole.copies.size)
        edited(self, self->at - 1)->text = xn_job_format(self->job, ";%s", whole.copies.bytes);
}

static void read_statement(xn_fx_reader *self, bool is_member) {
    xn_token *first = self->at;
    if (xn_fx_accept(self, ";")) {
        erase_since(self, first);
    } else if (xn_fx_accept(self, "technique technique10 technique11")) {
        xn_fx_skip_to(self, "<{");
        xn_fx_skip_group(self, "<", ">");
        xn_fx_skip_group(self, "{", "}");
        xn_append(self->job, &self->techniques, &(xn_statement){first + 1, self->at}, sizeof(xn_statement));
        erase_since(self, first);
    } else if (xn_fx_accept(self, "typedef namespace")) {
        xn_fx_skip_to(self, xn_token_is(first, "typedef") ? ";" : "{");
        if (!xn_fx_skip_group(self, "{", "}")) xn_fx_expect(self, ";");
    } else if (!is_member && xn_fx_accept(self, "cbuffer")) {
        xn_fx_skip_to(self, "{");
        xn_fx_expect(self, "{");
        while (!xn_fx_accept(self, "}")) read_statement(self, true);
    } else if (!xn_fx_skip_group(self, "[", "]")) {
        read_declaration(self, is_member);
    }
}

xn_fx_reader *xn_fx_read(xn_compile_job *job, const xn_source *source, xn_tokens tokens) {
    xn_fx_reader *self = xn_job_take(job, sizeof *self);
    *self =
        (xn_fx_reader){.job = job, .source = source, .tokens = tokens, .edited = tokens, .at = tokens.items};
    size_t size = tokens.count * sizeof *tokens.items;
    self->edited.items = memcpy(xn_job_take(job, size), tokens.items, size);
    find_assignments(self);
    while (*self->at->text) read_statement(self, false);
    job->name = source->name;
    return self;
}
