/* Turning wgpu's callbacks into results. Without these it would abort. */
#include "renderers/webgpu/wg.h"

#include <ctype.h>
#include <string.h>

/* Its messages are indented trees, under a heading that says nothing. */
static void keep_as_one_line(xn_wg *wg, WGPUStringView message) {
    static const char heading[] = "Validation Error\n\nCaused by:";
    size_t size = !message.data ? 0 : message.length == WGPU_STRLEN ? strlen(message.data) : message.length;
    size_t i =
        size >= strlen(heading) && !memcmp(message.data, heading, strlen(heading)) ? strlen(heading) : 0;
    size_t used = 0;
    for (; i < size && used + 1 < sizeof wg->fault_text; i++) {
        if (!isspace((unsigned char)message.data[i]))
            wg->fault_text[used++] = message.data[i];
        else if (used && wg->fault_text[used - 1] != ' ')
            wg->fault_text[used++] = ' ';
    }
    wg->fault_text[used - (used && wg->fault_text[used - 1] == ' ')] = '\0';
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message, void *renderer,
                     void *unused) {
    (void)device, (void)unused;
    xn_wg *wg = renderer;
    if (wg->fault || wg->is_lost) return;
    wg->fault = type;
    keep_as_one_line(wg, message);
    /* It files most calls that find the device lost under validation. */
    if (strstr(wg->fault_text, "device is lost")) wg->is_lost = true;
}

static void on_loss(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void *renderer, void *unused) {
    (void)device, (void)reason, (void)message, (void)unused;
    ((xn_wg *)renderer)->is_lost = true;
}

void xn_wg_watch_faults(xn_wg *wg, WGPUDeviceDescriptor *device) {
    device->uncapturedErrorCallbackInfo =
        (WGPUUncapturedErrorCallbackInfo){.callback = on_error, .userdata1 = wg};
    device->deviceLostCallbackInfo = (WGPUDeviceLostCallbackInfo){
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_loss, .userdata1 = wg};
}

xn_result xn_wg_check(xn_wg *wg, const char *doing) {
    WGPUErrorType fault = wg->fault;
    if (xn_wg_accepted(wg)) return XN_OK;
    if (wg->is_lost)
        return XN_FAIL(&wg->context, XN_DEVICE_LOST, "the WebGPU device was lost while %s", doing);
    if (fault == WGPUErrorType_OutOfMemory)
        return XN_FAIL(&wg->context, XN_OUT_OF_MEMORY, "WebGPU ran out of memory while %s", doing);
    return XN_FAIL(&wg->context, XN_NOT_SUPPORTED, "WebGPU refused while %s: %s", doing, wg->fault_text);
}

bool xn_wg_accepted(xn_wg *wg) {
    bool accepted = !wg->fault && !wg->is_lost;
    wg->fault = 0;
    return accepted;
}
