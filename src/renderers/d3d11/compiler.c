/* The system's HLSL compiler. */
#include "renderers/d3d11/d11.h"

#include <d3dcompiler.h>
#include <string.h>

static pD3DCompile find_compiler(void) {
    return (pD3DCompile)xn_dll_function("d3dcompiler_47.dll", "D3DCompile");
}

bool xn_d11_has_compiler(void) { return find_compiler(); }

static HRESULT compile(const char *source, const char *profile, ID3D10Blob **bytecode,
                       ID3D10Blob **messages) {
    return find_compiler()(source, strlen(source), "", NULL, NULL, "main", profile, 0, 0, bytecode, messages);
}

bool xn_d11_compiles(const char *source, const char *profile) {
    ID3D10Blob *bytecode;
    if (FAILED(compile(source, profile, &bytecode, NULL))) return false;
    ID3D10Blob_Release(bytecode);
    return true;
}

/* Warnings come first, and can be many. */
static const char *first_error(const char *messages) {
    const char *error = strstr(messages, "error ");
    return error ? error : messages;
}

xn_result xn_d11_compile(xn_context *context, const char *name, const char *source, const char *profile,
                         ID3D10Blob **bytecode) {
    ID3D10Blob *messages = NULL;
    HRESULT status = compile(source, profile, bytecode, &messages);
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
