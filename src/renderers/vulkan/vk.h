/* What the files of the Vulkan renderer share. Every image stays in the general layout, so commands are
 * ordered by plain memory barriers and no image's state is tracked. */
#ifndef XN_RENDERERS_VULKAN_VK_H
#define XN_RENDERERS_VULKAN_VK_H

#include "base/array.h"
#include "base/map.h"
#include "renderers/descs.h"

#include <string.h>
#include <volk.h>
#include <xenna/renderer.h>

/* The descriptor sets, as the contract numbers them. */
enum { XN_VK_UNIFORM_SET, XN_VK_TEXTURE_SET, XN_VK_STORAGE_SET, XN_VK_IMAGE_SET, XN_VK_SET_COUNT };

enum { XN_VK_FRAMES = 8, XN_VK_MAX_SWAPCHAIN_IMAGES = 16 };

typedef enum xn_vk_placement { XN_VK_IMAGES, XN_VK_BUFFERS, XN_VK_UPLOADS, XN_VK_DOWNLOADS } xn_vk_placement;

typedef struct xn_vk_slab xn_vk_slab;

typedef struct xn_vk_memory {
    xn_vk_slab *slab;
    VkDeviceMemory handle;
    VkDeviceSize offset;
    uint8_t *mapped; /* for uploads and downloads */
} xn_vk_memory;

typedef struct xn_vk_buffer {
    VkBuffer handle;
    xn_vk_memory memory;
    uint64_t written_in; /* the span between barriers */
} xn_vk_buffer;

typedef struct xn_vk_texture {
    xn_renderer_texture_desc desc;
    VkImage image;
    VkImageAspectFlags aspects;
    VkImageView view, attachments[XN_CUBE_FACES]; /* the first also serves as a storage image */
    xn_vk_memory memory;
    uint64_t written_in; /* 0 until it has a layout */
} xn_vk_texture;

typedef struct xn_vk_sampler {
    VkSampler handle;
} xn_vk_sampler;

typedef struct xn_vk_query {
    VkQueryPool pool;
    bool is_timestamp;
} xn_vk_query;

typedef struct xn_vk_layout_key {
    VkPipelineBindPoint bind_point;
    uint32_t slots[XN_VK_SET_COUNT];
} xn_vk_layout_key;

/* Shaders that use the same slots share one. */
typedef struct xn_vk_layout {
    xn_vk_layout_key key;
    VkDescriptorSetLayout sets[XN_VK_SET_COUNT];
    VkPipelineLayout handle;
} xn_vk_layout;

typedef struct xn_vk_shader {
    VkShaderModule vertex, fragment, compute;
    VkPipeline compute_pipeline;
    const xn_vk_layout *layout;
} xn_vk_shader;

typedef struct xn_vk_pipeline {
    VkPipeline handle;
    const xn_vk_layout *layout;
    VkPipeline library; /* lavapipe goes on reading it */
} xn_vk_pipeline;

/* What the open pass, or a dispatch, has set. */
typedef struct xn_vk_bindings {
    const xn_vk_layout *layout;
    unsigned stale_sets; /* a bit for each that must be written anew */
    bool uniforms_moved;
    VkDescriptorSet uniform_set;
    VkDescriptorBufferInfo uniforms[XN_MAX_UNIFORM_SLOTS], storage[XN_MAX_COMPUTE_STORAGE_SLOTS];
    uint32_t uniform_offsets[XN_MAX_UNIFORM_SLOTS];
    VkDescriptorImageInfo textures[XN_MAX_TEXTURE_SLOTS], images[XN_MAX_IMAGE_SLOTS];
    xn_buffer_range indices, arguments;
    VkIndexType index_type; /* VK_INDEX_TYPE_MAX_ENUM until `indices` is bound */
} xn_vk_bindings;

/* One command buffer, and what lives until the GPU has run it. */
typedef struct xn_vk_frame {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    VkSemaphore acquired;
    XN_ARRAY(VkDescriptorPool) descriptor_pools;
    size_t full_pools;
    uint64_t serial; /* the latest submission that is complete once this is */
} xn_vk_frame;

typedef struct xn_vk_swapchain {
    VkSurfaceKHR surface;
    VkSwapchainKHR handle;
    VkExtent2D extent, window; /* its own size, and the one that was asked for */
    bool is_stale;
    int interval;
    uint32_t image_count;
    VkImage images[XN_VK_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore drawn[XN_VK_MAX_SWAPCHAIN_IMAGES];
    xn_vk_texture *overscan; /* the scaled picture, where it sticks out of the window */
} xn_vk_swapchain;

typedef struct xn_vk_adapter {
    VkPhysicalDevice handle;
    uint32_t queue_family, timestamp_bits, largest_divisor;
    bool takes_last_vertex, has_divisors;
    bool bounds_indices;  /* a draw may reach past its index buffer */
    bool links_pipelines; /* each from a library of its own */
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures features; /* those that are switched on */
} xn_vk_adapter;

typedef struct xn_vk {
    xn_context context; /* first, for lifetime.h */
    struct VolkDeviceTable api;
    VkInstance instance;
    xn_vk_adapter adapter;
    VkDevice device;
    VkQueue queue;
    VkPipelineCache pipeline_cache;
    xn_map layouts;
    size_t query_count;
    uint64_t ticks; /* the latest timestamp read, with the high bits that the queue lacks */

    VkPhysicalDeviceMemoryProperties memory_types;
    XN_ARRAY(xn_vk_slab *) slabs;
    VkDeviceSize idle_bytes; /* in empty slabs */

    xn_vk_frame frames[XN_VK_FRAMES];
    uint64_t frames_done, frames_sent, submitted, completed;
    VkCommandBuffer commands; /* the one being recorded */
    uint64_t span;            /* counts barriers */
    bool only_uploads;        /* since the last barrier */
    xn_vk_bindings bound;

    const xn_surface *surface; /* or NULL */
    xn_vk_swapchain swapchain;
} xn_vk;

/* instance.c */
/* Gives the process's instance, or returns why there is none. */
const char *xn_vk_get_instance(VkInstance *instance);
/* Reports a failure. `doing` completes "while ...". */
xn_result xn_vk_fail(xn_vk *vk, VkResult result, const char *doing);

static inline xn_result xn_vk_check(xn_vk *vk, VkResult result, const char *doing) {
    if (result >= VK_SUCCESS) return XN_OK;
    xn_result failure = xn_vk_fail(vk, result, doing);
    return failure != XN_OK ? failure : XN_DEVICE_LOST;
}

/* A call that fails leaves its handle undefined, where what cleans up expects a null one. */
#define XN_VK_CREATE(vk, kind, info, handle)                                                                 \
    xn_vk_null_if_failed((vk)->api.vkCreate##kind((vk)->device, info, NULL, handle), (void *)(handle))

static inline VkResult xn_vk_null_if_failed(VkResult result, void *handle) {
    if (result < VK_SUCCESS) memset(handle, 0, sizeof(uint64_t));
    return result;
}

/* adapter.c */
xn_availability xn_vk_probe(void);
xn_result xn_vk_open_device(xn_vk *vk);

/* caps.c */
void xn_vk_report_caps(const xn_vk *vk, xn_renderer_caps *caps);

/* formats.c */
VkFormat xn_vk_format(xn_format format);
VkComponentMapping xn_vk_swizzle(xn_format format);
VkCompareOp xn_vk_comparison(xn_compare compare);
VkFormat xn_vk_depth_format(const xn_vk *vk, xn_depth_format format);
VkFormat xn_vk_vertex_format(const xn_attribute *attribute);
VkFormatProperties xn_vk_format_properties(const xn_vk *vk, VkFormat format);

/* memory.c */
xn_result xn_vk_allocate(xn_vk *vk, const VkMemoryRequirements *needs, xn_vk_placement placement,
                         xn_vk_memory *memory);
void xn_vk_release(xn_vk *vk, const xn_vk_memory *memory);
void xn_vk_free_slabs(xn_vk *vk);

/* resources.c */

xn_result xn_vk_create_buffer(void *renderer, xn_buffer_kind kind, size_t size, void **buffer, void **memory);
void xn_vk_destroy_buffer(void *renderer, void *buffer);
xn_result xn_vk_read_buffer(void *renderer, void *buffer, size_t offset, size_t size, void *data);
xn_result xn_vk_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler);
void xn_vk_destroy_sampler(void *renderer, void *sampler);
xn_result xn_vk_create_query(void *renderer, void **query);
xn_result xn_vk_create_timestamp(void *renderer, void **query);
void xn_vk_destroy_query(void *renderer, void *query);
xn_result xn_vk_read_query(void *renderer, void *query, uint64_t *value);

/* textures.c */
xn_result xn_vk_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_vk_destroy_texture(void *renderer, void *texture);

/* copies.c */
/* Orders all that follows after all that came before. */
void xn_vk_barrier(xn_vk *vk);
void xn_vk_change_layout(xn_vk *vk, VkImage image, VkImageAspectFlags aspects, VkImageLayout from,
                         VkImageLayout to);
/* Call before each write. */
void xn_vk_prepare_texture(xn_vk *vk, xn_vk_texture *texture);
void xn_vk_upload_texture(xn_vk *vk, xn_vk_texture *texture, const xn_texture_region *region,
                          const xn_buffer_range *source);
void xn_vk_upload_buffer(xn_vk *vk, xn_vk_buffer *buffer, size_t offset, const xn_buffer_range *source);
void xn_vk_generate_mips(xn_vk *vk, xn_vk_texture *texture);
void xn_vk_download_texture(xn_vk *vk, const xn_vk_texture *texture, const xn_texture_region *region,
                            const xn_buffer_range *destination);
void xn_vk_resolve(xn_vk *vk, const xn_vk_texture *source, xn_vk_texture *destination, int face);

/* shaders.c */
VkPipelineShaderStageCreateInfo xn_vk_describe_stage(VkShaderStageFlagBits stage, VkShaderModule module);
xn_result xn_vk_create_shader(void *renderer, const xn_shader_desc *desc, void **shader);
void xn_vk_destroy_shader(void *renderer, void *shader);

/* descriptors.c */
xn_result xn_vk_get_layout(xn_vk *vk, const xn_vk_layout_key *key, const xn_vk_layout **layout);
void xn_vk_free_layouts(xn_vk *vk);
/* Binds what has changed since the last draw. */
xn_result xn_vk_bind_sets(xn_vk *vk);

/* pipelines.c */
xn_result xn_vk_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
void xn_vk_destroy_pipeline(void *renderer, void *pipeline);

/* frames.c */
xn_result xn_vk_make_frames(xn_vk *vk);
xn_result xn_vk_begin_frame(xn_vk *vk);
/* With `drawn`, the frame waits for its `acquired` semaphore, and signals that one. */
xn_result xn_vk_send_frame(xn_vk *vk, VkSemaphore drawn);
xn_result xn_vk_wait(void *renderer, uint64_t serial, uint64_t *completed);
void xn_vk_free_frames(xn_vk *vk);

static inline xn_vk_frame *xn_vk_open_frame(xn_vk *vk) { return &vk->frames[vk->frames_sent % XN_VK_FRAMES]; }

/* commands.c */
xn_result xn_vk_submit(void *renderer, const xn_submission *submission);

/* swapchain.c */
xn_result xn_vk_open_surface(xn_vk *vk);
void xn_vk_close_surface(xn_vk *vk);
xn_result xn_vk_present(void *renderer, const xn_presentation *presentation);
int xn_vk_set_swap_interval(void *renderer, int interval);
void xn_vk_surface_changed(void *renderer, unsigned changes);

static inline bool xn_vk_is_emulated(const xn_vk_adapter *adapter) {
    return adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static inline VkBuffer xn_vk_buffer_handle(const xn_buffer_range *range) {
    return ((const xn_vk_buffer *)range->buffer)->handle;
}

#endif
