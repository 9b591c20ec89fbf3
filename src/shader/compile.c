#include "shader/compile.h"

#include "base/file.h"
#include "base/module.h"
#include "shader/effect_file.h"

static xn_result run_module(xn_context *context, const xn_effect_desc *desc, const void *binary,
                            size_t binary_size, xn_file_watch *watch, xn_compiled_effect *compiled) {
    xn_compile_function *run =
        (xn_compile_function *)xn_module_symbol(XN_COMPILER_MODULE, "xn_compiler_module_run");
    if (!run)
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "there is no shader compiler, so only effect files load (%s)", xn_library_error());
    return run(context, desc, binary, binary_size, watch, compiled);
}

bool xn_can_compile_d3d9(void) {
#ifdef XN_HAS_MOJOSHADER
    return xn_compiler_is_installed();
#else
    return false;
#endif
}

xn_result xn_compile_d3d9(xn_context *context, const char *name, const void *bytes, size_t size,
                          uint32_t dialects, xn_compiled_effect *compiled) {
    if (!xn_can_compile_d3d9())
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "%s needs CompiledEffects, which takes the shader compiler with MojoShader", name);
    return run_module(context, &(xn_effect_desc){.path = name, .dialects = dialects}, bytes, size, NULL,
                      compiled);
}

static bool names_binary(const xn_effect_desc *desc) {
    if (!desc->path || desc->source || xn_status_of(desc->path).kind != XN_REGULAR_FILE) return false;
    FILE *file = xn_open_file(desc->path, "rb");
    if (!file) return false;
    char start[4];
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return xn_is_effect_file(start, size) || xn_is_d3d9_effect(start, size);
}

bool xn_compiler_is_installed(void) { return xn_module_exists(XN_COMPILER_MODULE); }

xn_result xn_compile(xn_context *context, const xn_effect_desc *desc, xn_file_watch *watch,
                     xn_compiled_effect *compiled) {
    XN_REQUIRE(context, desc);
    if (!desc->path && !desc->source)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "desc has neither a path nor a source");
    if ((unsigned)desc->language > XN_LANGUAGE_HLSL)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "language %d is unknown", desc->language);
    if (desc->dialects >> XN_DIALECT_COUNT)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "dialects (0x%x) has a bit that is no xn_dialect",
                       desc->dialects);
    if (!names_binary(desc)) return run_module(context, desc, NULL, 0, watch, compiled);
    XN_TRY(xn_file_watch_add(context, watch, desc->path));
    uint8_t *bytes;
    size_t size;
    XN_TRY(xn_read_file(context, desc->path, &bytes, &size));
    if (!xn_is_d3d9_effect(bytes, size)) {
        *compiled = (xn_compiled_effect){bytes, size};
        return XN_OK;
    }
    xn_result result = xn_compile_d3d9(context, desc->path, bytes, size, desc->dialects, compiled);
    xn_release(context, bytes);
    return result;
}

xn_result xn_effect_compile(const xn_effect_desc *desc, const xn_hooks *hooks, xn_compiled_effect *compiled) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, compiled);
    xn_file_watch watch = {0};
    xn_result result = xn_compile(&context, desc, &watch, compiled);
    xn_file_watch_free(&context, &watch);
    if (result != XN_OK) return result;
    xn_effect_file file; /* the path may have named an effect file, and a damaged one */
    result = xn_effect_file_read(&context, desc->path ? desc->path : "source", compiled->data, compiled->size,
                                 &file);
    xn_effect_file_free(&context, &file);
    if (result != XN_OK) xn_compiled_effect_free(compiled, hooks);
    return result;
}

void xn_compiled_effect_free(xn_compiled_effect *compiled, const xn_hooks *hooks) {
    if (!compiled) return;
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    xn_release(&context, compiled->data);
    *compiled = (xn_compiled_effect){0};
}
