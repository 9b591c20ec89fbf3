# In order of preference. NAME is the descriptor xn_NAME_renderer, in the folder after the colon.
set(known_renderers
    software:software
    headless:headless
    stub:stub)

# GL and Vulkan are loaded at run time, so only their headers are needed.
option(XENNA_GL "Build the opengl and gles renderers, if the EGL and GL headers are found" ON)
find_path(XENNA_EGL_HEADERS EGL/eglext.h)
find_path(XENNA_GL_HEADERS GL/glcorearb.h)
if(XENNA_GL AND XENNA_EGL_HEADERS AND XENNA_GL_HEADERS)
    list(PREPEND known_renderers opengl:gl gles:gl)
    message(STATUS "Xenna: OpenGL is on")
else()
    message(STATUS "Xenna: OpenGL is off (it needs XENNA_GL, and the EGL and GL headers)")
endif()

option(XENNA_VULKAN "Build the vulkan renderer, if the Vulkan headers and volk are found" ON)
find_path(XENNA_VULKAN_HEADERS vulkan/vulkan_core.h)
find_path(XENNA_VOLK_HEADERS volk.c)
if(XENNA_VULKAN AND XENNA_VULKAN_HEADERS AND XENNA_VOLK_HEADERS)
    list(PREPEND known_renderers vulkan:vulkan)
    message(STATUS "Xenna: Vulkan is on")
else()
    message(STATUS "Xenna: Vulkan is off (it needs XENNA_VULKAN, the Vulkan headers and volk)")
endif()

option(XENNA_WEBGPU "Build the webgpu renderer, if wgpu-native is found" ON)
set(XENNA_WGPU_DIR "" CACHE PATH "Where wgpu-native 27 is installed, if the system does not have it")
find_path(XENNA_WGPU_HEADERS wgpu.h HINTS ${XENNA_WGPU_DIR}/include PATH_SUFFIXES webgpu)
if(XENNA_WEBGPU AND XENNA_WGPU_HEADERS)
    list(INSERT known_renderers -2 webgpu:webgpu) # after software, so that the default choice never loads it
    message(STATUS "Xenna: WebGPU is on")
else()
    message(STATUS "Xenna: WebGPU is off (it needs XENNA_WEBGPU and wgpu-native)")
endif()

set(XENNA_RENDERERS "" CACHE STRING "The renderers to build, as a list; empty for all")

set(entries "")
set(folders "")
set(built "")
foreach(renderer ${known_renderers})
    string(REPLACE ":" ";" parts ${renderer})
    list(GET parts 0 name)
    list(GET parts 1 folder)
    if(NOT XENNA_RENDERERS OR name IN_LIST XENNA_RENDERERS)
        string(APPEND entries "XN_RENDERER(xn_${name}_renderer)\n")
        list(APPEND folders ${folder})
        list(APPEND built ${name})
    endif()
endforeach()
foreach(name ${XENNA_RENDERERS})
    if(NOT name IN_LIST built)
        message(FATAL_ERROR "XENNA_RENDERERS names '${name}', which is not a renderer or is off")
    endif()
endforeach()
set(XENNA_BUILT_RENDERERS ${built} PARENT_SCOPE)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/renderer_list.inc CONTENT "${entries}")
list(REMOVE_DUPLICATES folders)
foreach(folder ${folders})
    add_subdirectory(${folder})
endforeach()
