# A cross build has no shader compiler, so its tests load what the native ones compiled (support/effects.h).
set(XENNA_HOST_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "A native build, with the tests and the shader compiler")
set(XENNA_EFFECT_PACK ${CMAKE_CURRENT_BINARY_DIR}/effects.pack)

set(host ${XENNA_HOST_BUILD}/bin)
file(GLOB compiler ${XENNA_HOST_BUILD}/lib/*xenna-compiler*)
if(NOT compiler)
    message(FATAL_ERROR "Xenna: cross-built tests need XENNA_HOST_BUILD to name a finished native build")
endif()
file(GLOB shaders CONFIGURE_DEPENDS conformance/shaders/* property/*.frag)
set(keep ${CMAKE_COMMAND} -E env XN_TEST_KEEP=effects.part XN_TEST_ROUNDS=1)
add_custom_command(OUTPUT ${XENNA_EFFECT_PACK}
    COMMAND ${CMAKE_COMMAND} -E rm -f effects.part
    COMMAND ${keep} ${host}/test-conformance software > effects.log
    COMMAND ${keep} ${host}/test-property identity/waiting >> effects.log
    COMMAND ${CMAKE_COMMAND} -E rename effects.part ${XENNA_EFFECT_PACK}
    DEPENDS ${host}/test-conformance ${host}/test-property ${compiler} ${shaders}
    COMMENT "Keeping the effects that the native tests compile (see tests/effects.log)")
add_custom_target(test-effects DEPENDS ${XENNA_EFFECT_PACK})
