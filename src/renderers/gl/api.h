/* The GL functions that the renderer calls, loaded for each context. ES shares desktop GL's
 * signatures and constants, so one header describes both. */
#ifndef XN_RENDERERS_GL_API_H
#define XN_RENDERERS_GL_API_H

#define GL_GLEXT_PROTOTYPES /* outside a browser, only for their types: nothing links against GL */
#ifdef __EMSCRIPTEN__
#include <GL/gl.h>
enum { XN_GL_IS_WEB = 1 };
#else
#include <GL/glcorearb.h>
enum { XN_GL_IS_WEB = 0 };
#endif

/* clang-format off */
#define XN_GL_COMMON_FUNCTIONS(X)                                                                            \
    X(Clear) X(ClearColor) X(DeleteVertexArrays) X(FrontFace)                                                \
    X(ActiveTexture) X(AttachShader) X(BeginQuery) X(BeginTransformFeedback) X(BindBuffer)                   \
    X(BindBufferRange) X(BindFramebuffer) X(BindRenderbuffer) X(BindSampler) X(BindTexture)                  \
    X(BindVertexArray) X(BlendColor) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BlitFramebuffer)        \
    X(BufferData) X(BufferSubData) X(CheckFramebufferStatus) X(ClearBufferfi) X(ClearBufferfv)               \
    X(ClearBufferiv) X(ColorMask) X(CompileShader) X(CompressedTexImage2D)                                   \
    X(CompressedTexSubImage2D) X(CopyBufferSubData) X(CreateProgram) X(CreateShader) X(CullFace)             \
    X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteQueries) X(DeleteRenderbuffers)          \
    X(DeleteSamplers) X(DeleteShader) X(DeleteTextures) X(DepthFunc) X(DepthMask) X(Disable)                 \
    X(DisableVertexAttribArray) X(DrawArraysInstanced) X(DrawElementsInstanced) X(DrawRangeElements)         \
    X(Enable) X(EnableVertexAttribArray) X(EndQuery) X(EndTransformFeedback) X(Flush) X(Finish)              \
    X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenQueries)        \
    X(GenRenderbuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetError) X(GetIntegerv)          \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi)       \
    X(GetUniformBlockIndex) X(GetUniformLocation) X(LinkProgram) X(PixelStorei)                              \
    X(PolygonOffset) X(ReadPixels) X(SamplerParameteri) X(Scissor) X(ShaderSource) X(DrawBuffers)            \
    X(StencilFuncSeparate) X(StencilMask) X(StencilOpSeparate) X(TexImage2D) X(TexParameteri)                \
    X(TexSubImage2D) X(TransformFeedbackVaryings) X(Uniform1i) X(UniformBlockBinding)                        \
    X(FramebufferTextureLayer) X(GetRenderbufferParameteriv) X(RenderbufferStorageMultisample)               \
    X(TexImage3D) X(TexSubImage3D) X(Uniform4i) X(BindBufferBase) X(LineWidth)                               \
    X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)

#define XN_GL_DESKTOP_FUNCTIONS(X)                                                                           \
    X(DepthRange) X(GetCompressedTexImage) X(GetQueryObjectui64v) X(GetTexImage) X(PolygonMode)             \
    X(PointSize) X(ProvokingVertex)

#define XN_GL_ES_FUNCTIONS(X) X(DepthRangef) X(GetInternalformativ)

/* WebGL neither maps buffers nor waits. */
#define XN_GL_NATIVE_FUNCTIONS(X) X(ClientWaitSync) X(DeleteSync) X(FenceSync) X(MapBufferRange) X(UnmapBuffer)

#define XN_GL_WEB_FUNCTIONS(X) X(GetBufferSubData) X(TexStorage2D) X(TexStorage3D)
/* clang-format on */

typedef struct xn_gl_api {
#define XN_GL_MEMBER(name) __typeof__(gl##name) *(name);
    XN_GL_COMMON_FUNCTIONS(XN_GL_MEMBER)
    XN_GL_DESKTOP_FUNCTIONS(XN_GL_MEMBER)
    XN_GL_ES_FUNCTIONS(XN_GL_MEMBER)
    XN_GL_NATIVE_FUNCTIONS(XN_GL_MEMBER)
    XN_GL_WEB_FUNCTIONS(XN_GL_MEMBER)
    /* NULL where the driver lacks them */
    XN_GL_MEMBER(GetGraphicsResetStatus)
    XN_GL_MEMBER(BufferStorage)
    XN_GL_MEMBER(BindImageTexture)
    XN_GL_MEMBER(BindVertexBuffer)
    XN_GL_MEMBER(ClipControl)
    XN_GL_MEMBER(DispatchCompute)
    XN_GL_MEMBER(DrawArraysIndirect)
    XN_GL_MEMBER(DrawElementsIndirect)
    XN_GL_MEMBER(GetInteger64v)
    XN_GL_MEMBER(GetInteger64i_v)
    XN_GL_MEMBER(GetQueryiv)
    XN_GL_MEMBER(MemoryBarrier)
    XN_GL_MEMBER(QueryCounter)
    XN_GL_MEMBER(ColorMaski)
    XN_GL_MEMBER(SampleMaski)
#undef XN_GL_MEMBER
} xn_gl_api;

#endif
