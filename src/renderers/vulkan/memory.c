/* Device memory. Drivers allow few allocations and make them slowly, so resources take slots in slabs.
 * There are four slot sizes to each doubling, and each size's slabs grow with the demand for it. */
#include "renderers/vulkan/vk.h"

enum {
    SMALLEST_SLOT = 256,
    SMALLEST_SLAB = 256 << 10,
    LARGEST_SLAB = 64 << 20,
    MOST_IDLE_BYTES = 64 << 20,
    MOST_SLOTS = UINT16_MAX
};

struct xn_vk_slab {
    VkDeviceMemory handle;
    uint8_t *mapped;
    xn_vk_placement placement; /* so images never lie beside buffers, which some adapters forbid */
    uint32_t type, slot_count, free_count;
    VkDeviceSize slot_size;
    uint16_t free_slots[];
};

static VkDeviceSize slab_size(const xn_vk_slab *slab) { return slab->slot_size * slab->slot_count; }

static VkDeviceSize choose_slot_size(const VkMemoryRequirements *needs) {
    if (needs->size > LARGEST_SLAB / 2) return needs->size;
    size_t size = XN_MAX((size_t)needs->size, SMALLEST_SLOT),
           quarter = (size_t)1 << (61 - __builtin_clzll(size));
    return xn_align(size, XN_MAX(quarter, (size_t)needs->alignment));
}

/* Vulkan lists the plainest of the types that would do first. */
static uint32_t types_with(const xn_vk *vk, VkMemoryPropertyFlags flags) {
    uint32_t types = 0;
    for (uint32_t i = 0; i < vk->memory_types.memoryTypeCount; i++)
        if ((vk->memory_types.memoryTypes[i].propertyFlags & flags) == flags) types |= 1u << i;
    return types;
}

/* Some types need a feature that is off, and asking for more than a heap holds is not even allowed to fail.
 */
static uint32_t usable_types(const xn_vk *vk, VkDeviceSize size) {
    const VkPhysicalDeviceMemoryProperties *has = &vk->memory_types;
    uint32_t types = ~types_with(vk, VK_MEMORY_PROPERTY_PROTECTED_BIT) &
                     ~types_with(vk, VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD);
    for (uint32_t i = 0; i < has->memoryTypeCount; i++)
        if (has->memoryHeaps[has->memoryTypes[i].heapIndex].size < size) types &= ~(1u << i);
    return types;
}

static bool is_mapped(xn_vk_placement placement) { return placement >= XN_VK_UPLOADS; }

static VkResult fill_slab(xn_vk *vk, xn_vk_slab *slab, uint32_t allowed_types) {
    static const VkMemoryPropertyFlags preferred[] = {[XN_VK_IMAGES] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                                      [XN_VK_BUFFERS] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                                      [XN_VK_UPLOADS] = 0,
                                                      [XN_VK_DOWNLOADS] = VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    allowed_types &= usable_types(vk, slab_size(slab));
    if (is_mapped(slab->placement))
        allowed_types &=
            types_with(vk, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    uint32_t best = allowed_types & types_with(vk, preferred[slab->placement]);
    const uint32_t choices[] = {best, allowed_types & ~best}; /* the rest serve when the best heap is full */
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (size_t i = 0; i < XN_COUNT_OF(choices) && result == VK_ERROR_OUT_OF_DEVICE_MEMORY; i++) {
        if (!choices[i]) continue;
        slab->type = (uint32_t)__builtin_ctz(choices[i]);
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = slab_size(slab), .memoryTypeIndex = slab->type};
        result = vk->api.vkAllocateMemory(vk->device, &info, NULL, &slab->handle);
    }
    if (result != VK_SUCCESS || !is_mapped(slab->placement)) return result;
    result = vk->api.vkMapMemory(vk->device, slab->handle, 0, VK_WHOLE_SIZE, 0, (void **)&slab->mapped);
    if (result != VK_SUCCESS) vk->api.vkFreeMemory(vk->device, slab->handle, NULL);
    return result;
}

static xn_result add_slab(xn_vk *vk, const xn_vk_slab *shape, uint32_t allowed_types, VkDeviceSize wanted) {
    VkDeviceSize fitting = XN_CLAMP(wanted, SMALLEST_SLAB, LARGEST_SLAB) / shape->slot_size;
    uint32_t count = (uint32_t)XN_CLAMP(fitting, 1, MOST_SLOTS);
    XN_TRY(XN_RESERVE(&vk->context, &vk->slabs, 1));
    xn_vk_slab *slab = xn_allocate(&vk->context, sizeof *slab + count * sizeof *slab->free_slots);
    if (!slab) return XN_OUT_OF_MEMORY;
    *slab = *shape;
    slab->slot_count = slab->free_count = count;
    for (uint32_t i = 0; i < count; i++) slab->free_slots[i] = (uint16_t)i;
    xn_result result = xn_vk_check(vk, fill_slab(vk, slab, allowed_types), "allocating device memory");
    if (result != XN_OK) {
        xn_release(&vk->context, slab);
        return result;
    }
    vk->slabs.items[vk->slabs.count++] = slab;
    vk->idle_bytes += slab_size(slab);
    return XN_OK;
}

static xn_vk_memory take_slot(xn_vk *vk, xn_vk_slab *slab) {
    if (slab->free_count == slab->slot_count) vk->idle_bytes -= slab_size(slab);
    VkDeviceSize offset = slab->free_slots[--slab->free_count] * slab->slot_size;
    return (xn_vk_memory){slab, slab->handle, offset, slab->mapped ? slab->mapped + offset : NULL};
}

xn_result xn_vk_allocate(xn_vk *vk, const VkMemoryRequirements *needs, xn_vk_placement placement,
                         xn_vk_memory *memory) {
    const xn_vk_slab shape = {.placement = placement, .slot_size = choose_slot_size(needs)};
    VkDeviceSize full_bytes = 0;
    for (size_t i = vk->slabs.count; i--;) {
        xn_vk_slab *slab = vk->slabs.items[i];
        if (slab->slot_size != shape.slot_size || slab->placement != placement ||
            !(needs->memoryTypeBits >> slab->type & 1))
            continue;
        if (slab->free_count) {
            *memory = take_slot(vk, slab);
            return XN_OK;
        }
        full_bytes += slab_size(slab);
    }
    XN_TRY(add_slab(vk, &shape, needs->memoryTypeBits, full_bytes));
    *memory = take_slot(vk, vk->slabs.items[vk->slabs.count - 1]);
    return XN_OK;
}

static void free_slab(xn_vk *vk, size_t index) {
    xn_vk_slab *slab = vk->slabs.items[index];
    vk->slabs.items[index] = vk->slabs.items[--vk->slabs.count];
    vk->idle_bytes -= slab_size(slab);
    vk->api.vkFreeMemory(vk->device, slab->handle, NULL);
    xn_release(&vk->context, slab);
}

void xn_vk_release(xn_vk *vk, const xn_vk_memory *memory) {
    xn_vk_slab *slab = memory->slab;
    if (!slab) return;
    slab->free_slots[slab->free_count++] = (uint16_t)(memory->offset / slab->slot_size);
    if (slab->free_count == slab->slot_count) vk->idle_bytes += slab_size(slab);
    for (size_t i = 0; vk->idle_bytes > MOST_IDLE_BYTES;) {
        if (vk->slabs.items[i]->free_count == vk->slabs.items[i]->slot_count)
            free_slab(vk, i);
        else
            i++;
    }
}

void xn_vk_free_slabs(xn_vk *vk) {
    while (vk->slabs.count) free_slab(vk, 0);
    XN_ARRAY_FREE(&vk->context, &vk->slabs);
}
