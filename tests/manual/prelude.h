/* What the manual's fragments take as given. A fragment may declare any of these names anew. */
#include <xenna/registry.h>
#include <xenna/xenna.h>

extern xn_game *game;
extern xn_device *device;
extern xn_sprite_batch *batch;
extern xn_texture texture, ship, ui, cube, albedo, normals, ids;
extern xn_font font;
extern xn_effect effect, cull, crt;
extern xn_model model, hero, tank;
extern xn_vertex_buffer vertices, mesh, placements;
extern xn_index_buffer indices;
extern xn_storage_buffer visible, arguments;
extern xn_vertex_format format, placement;
extern xn_draw_desc draw;
extern xn_timer timer;
extern xn_readback pending;

extern int count, groups, score, walk, fall, vertex_count, index_count, triangle_count;
extern float angle, heading, fade, seconds, since_hit;
extern uint64_t nanoseconds;
extern const char *story;
extern void *data, *pixels, *patch, *numbers, *initial, *context;
extern xn_vec2 position, player, uvs[];
extern xn_vec3 positions[], directions[];
extern xn_matrix world, view, projection, worlds[], bones[];
extern xn_rect under_mouse;
extern xn_color picked;
extern xn_sphere bounds;
extern xn_frustum seen;
extern xn_vertex_position_color triangle[], quad[], outline[];

void draw_the_scene(void);
void draw_the_menu(void);
void draw_shadows(void);
void draw_pointer(xn_vec2 place);
void add_to_name(void *user, wchar_t unit);
bool make_current(void *user, void *gl_context);
xn_gl_function get_function(void *user, const char *name);

/* A plug-in's own */
extern xn_renderer_caps *caps;
enum { TINY_MAX_SIDE = 4096 };

/* SDL's and Windows', whose headers a build need not have */
typedef struct SDL_Window SDL_Window;
SDL_Window *SDL_CreateWindow(const char *title, int width, int height, uint64_t flags);
uint32_t SDL_GetWindowID(SDL_Window *window);
enum { WM_CHAR = 0x102 };
