/* The loader and the instance. Drivers are slow to load and do not bear being unloaded over and over, so
 * the process has one instance, which never changes once it is made. So do volk's globals. */
#include "renderers/vulkan/vk.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <volk.c> /* NOLINT(bugprone-suspicious-include): Debian ships it as source */

enum { MAX_EXTENSIONS = 128 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static const char *failure;

/* Where no compositor can be reached, Mesa would still try, and complain on stderr. */
static bool is_out_of_reach(const char *extension) {
    return strstr(extension, "wayland") && !getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY") &&
           !getenv("WAYLAND_SOCKET");
}

/* Whatever window comes later, its kind of surface is switched on. */
static uint32_t list_surface_extensions(VkExtensionProperties *found, const char **names) {
    uint32_t found_count = MAX_EXTENSIONS, count = 0;
    if (vkEnumerateInstanceExtensionProperties(NULL, &found_count, found) < VK_SUCCESS) return 0;
    for (uint32_t i = 0; i < found_count; i++) {
        const char *last_word = strrchr(found[i].extensionName, '_');
        if (last_word && !strcmp(last_word, "_surface") && !is_out_of_reach(found[i].extensionName))
            names[count++] = found[i].extensionName;
    }
    return count;
}

static const char *create_instance(void) {
    if (volkInitialize() != VK_SUCCESS) return "the Vulkan loader is not installed";
    if (volkGetInstanceVersion() < VK_API_VERSION_1_3) return "the Vulkan loader is older than 1.3";
    VkExtensionProperties found[MAX_EXTENSIONS];
    const char *names[MAX_EXTENSIONS];
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Xenna",
                                           .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application,
        .enabledExtensionCount = list_surface_extensions(found, names), .ppEnabledExtensionNames = names};
    VkInstance instance;
    if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS) return "no Vulkan driver starts";
    volkLoadInstanceOnly(instance);
    return NULL;
}

static void start(void) { failure = create_instance(); }

const char *xn_vk_get_instance(VkInstance *instance) {
    pthread_once(&once, start);
    *instance = volkGetLoadedInstance();
    return failure;
}

xn_result xn_vk_fail(xn_vk *vk, VkResult result, const char *doing) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return XN_FAIL(&vk->context, XN_OUT_OF_MEMORY, "Vulkan ran out of memory while %s", doing);
    case VK_ERROR_DEVICE_LOST:
        return XN_FAIL(&vk->context, XN_DEVICE_LOST, "the Vulkan device was lost while %s", doing);
    default: return XN_FAIL(&vk->context, XN_NOT_SUPPORTED, "Vulkan gave error %d while %s", result, doing);
    }
}
