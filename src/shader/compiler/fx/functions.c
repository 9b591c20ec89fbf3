/* Rewrites functions: Direct3D 9's ways to sample, its older syntax, and an entry's uniform arguments. */
#include "shader/compiler/fx/reader.h"

#include <string.h>

/* Each samples a stand-in texture. The sampler's own texture takes its place once the code is inlined. */
static void define_sampling(xn_compile_job *job, xn_bytes *prelude, const char *name) {
    static const struct {
        const char *name, *texture, *type, *coordinates;
    } kinds[] = {{"tex1D", "2D", "float", "float2(%s.x, 0.5)"},
                 {"tex2D", "2D", "float2", "%s.xy"},
                 {"tex3D", "3D", "float3", "%s.xyz"},
                 {"texCUBE", "Cube", "float3", "%s.xyz"}};
    static const struct {
        const char *suffix, *method, *point, *more;
    } ways[] = {{"", "Sample", "t", ""},
                {"proj", "Sample", "(t / t.w)", ""},
                {"bias", "SampleBias", "t", ", t.w"},
                {"lod", "SampleLevel", "t", ", t.w"},
                {"", "SampleGrad", "t", ", x, y"},
                {"grad", "SampleGrad", "t", ", x, y"}};
    for (size_t i = 0; i < XN_COUNT_OF(kinds); i++)
        for (size_t j = 0; j < XN_COUNT_OF(ways); j++) {
            size_t length = strlen(kinds[i].name);
            if (strncmp(name, kinds[i].name, length) != 0 || strcmp(name + length, ways[j].suffix) != 0)
                continue;
            bool has_gradients = strchr(ways[j].more, 'y');
            const char *type = kinds[i].type, *marker = strchr(kinds[i].coordinates, '%');
            xn_append_text(
                job, prelude,
                xn_job_format(job,
                              "float4 xn_%s(SamplerState s, %s t%s) { return xn_any%s.%s(s, %.*s%s%s%s); } ",
                              name, *ways[j].suffix && !has_gradients ? "float4" : type,
                              has_gradients ? xn_job_format(job, ", %s x, %s y", type, type) : "",
                              kinds[i].texture, ways[j].method, (int)(marker - kinds[i].coordinates),
                              kinds[i].coordinates, ways[j].point, marker + 2, ways[j].more));
        }
}

static void replace_sampling(xn_compile_job *job, xn_tokens tokens) {
    static const char *const samplers[] = {"sampler", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE"};
    xn_bytes prelude = {0};
    xn_append_text(job, &prelude, "");
    for (xn_token *token = tokens.items; token + 1 < tokens.items + tokens.count; token++) {
        for (size_t i = 0; i < XN_COUNT_OF(samplers); i++)
            if (xn_token_is(token, samplers[i])) token->text = "SamplerState";
        if (strncmp(token->text, "tex", 3) != 0 || !xn_token_is(token + 1, "(")) continue;
        const char *signature = xn_job_format(job, "xn_%s(", token->text);
        if (!strstr(prelude.bytes, signature)) define_sampling(job, &prelude, token->text);
        if (strstr(prelude.bytes, signature)) token->text = xn_job_format(job, "xn_%s", token->text);
    }
    if (prelude.size)
        tokens.items->gap =
            xn_job_format(job, "%s Texture2D xn_any2D; Texture3D xn_any3D; TextureCube xn_anyCube; %s",
                          tokens.items->gap, prelude.bytes);
}

/* How a function has declared a name so far. */
typedef struct counter {
    const char *type; /* in the head of its first loop */
    bool is_plain;    /* anywhere else */
} counter;

/* Direct3D 9 keeps a loop's counter after the loop, so a later `for (i = 0` may have no declaration. */
static void redeclare_counter(xn_compile_job *job, xn_token *name) {
    if (xn_fx_is_any(name - 1, "int uint float half")) {
        counter *known = xn_keep_name(job, name->text, sizeof *known);
        known->is_plain |= !xn_token_is(name - 2, "(") || !xn_token_is(name - 3, "for");
        if (!known->type) known->type = name[-1].text;
    } else if (xn_token_is(name - 2, "for") && xn_token_is(name + 1, "=")) {
        const counter *known = xn_find_name(job, name->text);
        if (known && !known->is_plain) name->gap = xn_job_format(job, "%s%s ", name->gap, known->type);
    }
}

static void allow_old_habits(xn_compile_job *job, xn_tokens tokens) {
    for (xn_token *token = tokens.items; token + 3 < tokens.items + tokens.count; token++) {
        if (token == tokens.items || (!token->braces && xn_fx_is_any(token, "} ;"))) xn_forget_names(job);
        if (!token->braces && !token->parentheses) continue;
        /* These became keywords with geometry shaders. */
        if (xn_token_is(token, "point") || xn_token_is(token, "line") || xn_token_is(token, "triangle"))
            token->text = xn_job_format(job, "%s_", token->text);
        if (token > tokens.items + 2 && xn_fx_is_name(token)) redeclare_counter(job, token);
    }
}

static xn_token *find_definition(xn_fx_reader *self, const char *name) {
    for (xn_token *token = self->edited.items; token + 1 < self->edited.items + self->edited.count; token++) {
        if (token->braces || token->parentheses || !xn_token_is(token, name) || !xn_token_is(token + 1, "("))
            continue;
        self->at = token;
        if (xn_token_is(xn_fx_skip_to(self, "{;").end, "{")) return token;
    }
    return NULL;
}

/* Gives the parameter as a local variable with its value, or "" if it stays a parameter. */
static const char *make_local(xn_fx_reader *self, xn_statement parameter, xn_fx_reader *arguments,
                              const xn_token *end) {
    xn_token *uniform = xn_find_token(parameter, "uniform", 1), *equals = xn_find_token(parameter, "=", 1);
    if (!uniform || (arguments->at >= end && !equals)) return "";
    xn_statement value =
        arguments->at < end ? xn_fx_skip_to(arguments, ",)") : (xn_statement){equals + 1, parameter.end};
    if (arguments->at < end) arguments->at++;
    xn_token *colon = xn_find_token(parameter, ":", 1);
    uniform->text = "";
    const char *declared = xn_fx_text(self->job, (xn_statement){parameter.first, colon    ? colon
                                                                                 : equals ? equals
                                                                                          : parameter.end});
    const char *local = xn_job_format(self->job, " %s = %s;", declared, xn_fx_text(self->job, value));
    for (xn_token *token = parameter.first; token < parameter.end; token++) token->text = "";
    return local;
}

static void pass_arguments(xn_fx_reader *self, const xn_shader_plan *shader) {
    xn_token *name = find_definition(self, shader->entry), *body = self->at;
    if (!name) return;
    xn_fx_reader arguments = {.at = shader->arguments.first};
    bool any_stays = false;
    for (self->at = name + 1; self->at < body && !xn_token_is(self->at, ")");) {
        xn_token *separator = self->at++;
        const char *local = make_local(self, xn_fx_skip_to(self, ",)"), &arguments, shader->arguments.end);
        body->text = xn_job_format(self->job, "%s%s", body->text, local);
        if (separator != name + 1 && (*local || !any_stays)) separator->text = "";
        any_stays |= !*local;
    }
    if (arguments.at < shader->arguments.end)
        xn_job_fail(self->job, XN_BAD_DATA, "'%s' is given more arguments than it has uniform parameters",
                    shader->entry);
}

xn_tokens xn_fx_finish(xn_fx_reader *self, const xn_shader_plan *shader) {
    xn_compile_job *job = self->job;
    self->edited = xn_tokenize(job, xn_join_tokens(job, self->edited));
    pass_arguments(self, shader);
    self->edited = xn_tokenize(job, xn_join_tokens(job, self->edited));
    allow_old_habits(job, self->edited);
    replace_sampling(job, self->edited);
    xn_fx_mend_intrinsics(job, self->edited);
    return xn_tokenize(job, xn_join_tokens(job, self->edited));
}
