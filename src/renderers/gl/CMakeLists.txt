target_sources(xenna_objects PRIVATE
    caps.c commands.c compute.c context.c copied_uniforms.c downloads.c formats.c framebuffers.c pipelines.c
    present.c renderer.c resources.c shaders.c sharing.c texel_passes.c textures.c variants.c wireframe.c)
if(EMSCRIPTEN)
    target_sources(xenna_objects PRIVATE web/answers.c web/canvas.c web/functions.c)
else()
    target_sources(xenna_objects PRIVATE egl.c fences.c)
    target_include_directories(xenna_objects SYSTEM PRIVATE ${XENNA_EGL_HEADERS} ${XENNA_GL_HEADERS})
endif()
