#include "renderers/hlsl_compiler.h"

#include "base/library.h"

#include <d3dcompiler.h>
#include <string.h>

void *xn_d3d_function(const char *library, const char *name) {
    void *opened = xn_library_open(library);
    return opened ? xn_library_symbol(opened, name) : NULL;
}

static pD3DCompile find_compiler(void) {
    return (pD3DCompile)xn_d3d_function("d3dcompiler_47.dll", "D3DCompile");
}

const char *xn_hlsl_compiler_fault(void) { return find_compiler() ? NULL : "d3dcompiler_47.dll is missing"; }

/* Warnings come first, and can be many. */
static const char *first_error(const char *messages) {
    const char *error = strstr(messages, "error ");
    return error ? error : messages;
}

xn_result xn_compile_hlsl(xn_context *context, const char *name, const char *source, const char *profile,
                          ID3D10Blob **bytecode) {
    pD3DCompile compile = find_compiler();
    if (!compile) return XN_FAIL(context, XN_NOT_SUPPORTED, "%s", xn_hlsl_compiler_fault());
    ID3D10Blob *messages = NULL;
    HRESULT status =
        compile(source, strlen(source), "", NULL, NULL, "main", profile, 0, 0, bytecode, &messages);
    xn_result result = XN_OK;
    if (status == E_OUTOFMEMORY) {
        result =
            XN_FAIL(context, XN_OUT_OF_MEMORY, "the HLSL compiler ran out of memory on effect '%s'", name);
    } else if (FAILED(status)) {
        const char *reason =
            messages ? first_error(ID3D10Blob_GetBufferPointer(messages)) : "it gave no reason";
        result = XN_FAIL(context, XN_NOT_SUPPORTED, "the HLSL compiler refuses effect '%s' as %s: %.*s", name,
                         profile, (int)strcspn(reason, "\r\n"), reason);
    }
    if (messages) ID3D10Blob_Release(messages);
    return result;
}
