#include "shader/compiler/dialects/model_3/model_3.h"

static void check_resources(xn_translation *self) {
    const xn_stage_record *stage = &self->unit.record;
    const char *lacked = stage->kind == XN_STAGE_COMPUTE ? "compute shaders"
                         : stage->storage_slots          ? "storage buffers"
                         : stage->shadow_slots           ? "shadow samplers"
                         : stage->has_flat_inputs        ? "flat varyings"
                                                         : NULL;
    if (lacked) xn_refuse(self, "shader model 3 has no %s", lacked);
    if (stage->kind == XN_STAGE_VERTEX && __builtin_popcount(stage->texture_slots) > XN_M3_VERTEX_SAMPLERS)
        xn_refuse(self, "a vertex shader of model 3 reads at most %d textures", XN_M3_VERTEX_SAMPLERS);
}

xn_bytes xn_write_model_3(xn_translation *translation) {
    xn_unit *unit = &translation->unit;
    check_resources(translation);
    xn_expand_functions(unit->code, XN_EXPAND_FOR_MODEL_3);
    xn_simplify_sampling(unit->code);
    xn_load_whole_vectors(unit->code);
    xn_m3 self = {translation, unit->job, unit->code, .is_pixel = unit->kind == XN_STAGE_PIXEL};
    self.values = (xn_scalar **)xn_job_take(unit->job, xn_spirv_id_bound(unit->code) * sizeof(xn_scalar *));
    xn_m3_read_inputs(&self);
    xn_m3_run_entry(&self);
    xn_m3_write_outputs(&self);
    xn_m3_layout layout = xn_m3_lay_out(&self);
    int inputs = __builtin_popcount(layout.used_inputs & ((1u << XN_M3_POSITION) - 1)),
        limit = self.is_pixel ? XN_M3_MOST_VARYINGS : XN_MAX_ATTRIBUTES;
    if (inputs > limit)
        xn_refuse(translation, "it reads %d inputs, and shader model 3 takes %d", inputs, limit);
    if (!self.is_pixel)
        translation->record.added_input_locations = layout.used_inputs >> XN_MAX_ATTRIBUTES
                                                                              << XN_MAX_ATTRIBUTES;
    return xn_m3_encode(&self, &layout);
}
