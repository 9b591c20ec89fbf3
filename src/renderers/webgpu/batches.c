/* Sending encoded commands to the queue, and waiting for them. A submission is one batch or more. */
#include "renderers/webgpu/wg.h"

WGPUCommandEncoder xn_wg_encoder(xn_wg *wg) {
    if (!wg->encoder) wg->encoder = wg->api.DeviceCreateCommandEncoder(wg->device, NULL);
    return wg->encoder;
}

/* The uploads among them are gone too, so nothing holds what the front end believes: all must be made again.
 */
static xn_result give_up_commands(xn_wg *wg) {
    if (wg->is_lost) return xn_wg_check(wg, "encoding commands");
    XN_INFO(&wg->context, "WebGPU rejected a batch of commands: %s", wg->fault_text);
    return XN_FAIL(&wg->context, XN_DEVICE_LOST, "the WebGPU device was given up: %s", wg->fault_text);
}

/* An encoder keeps its faults until it is finished. */
xn_result xn_wg_flush(xn_wg *wg) {
    WGPUCommandBuffer commands = wg->api.CommandEncoderFinish(xn_wg_encoder(wg), NULL);
    wg->api.CommandEncoderRelease(wg->encoder);
    wg->encoder = NULL;
    wg->batch++;
    wg->batch_is_timed = false;
    xn_result result = xn_wg_accepted(wg) ? XN_OK : give_up_commands(wg);
    if (result == XN_OK) wg->last_index = wg->api.QueueSubmitForIndex(wg->queue, 1, &commands);
    wg->api.CommandBufferRelease(commands);
    return result;
}

static void on_done(WGPUQueueWorkDoneStatus status, void *renderer, void *unused) {
    (void)status, (void)unused;
    ((xn_wg *)renderer)->completed++;
}

void xn_wg_end_submission(xn_wg *wg) {
    wg->indices[++wg->submitted % XN_WG_SUBMISSIONS] = wg->last_index;
    wg->api.QueueOnSubmittedWorkDone(
        wg->queue, (WGPUQueueWorkDoneCallbackInfo){
                       .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_done, .userdata1 = wg});
}

/* Where the ring has gone round, it holds a later submission, which serves too. */
xn_result xn_wg_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    xn_wg *wg = renderer;
    if (!wg->is_lost && wg->completed < wg->submitted)
        wg->api.DevicePoll(wg->device, serial > wg->completed, &wg->indices[serial % XN_WG_SUBMISSIONS]);
    *completed = wg->is_lost ? wg->submitted : XN_MAX(wg->completed, serial);
    return xn_wg_check(wg, "waiting for the GPU");
}
