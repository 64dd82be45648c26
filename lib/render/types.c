/* The list of this folder's types. */
#include <tern/particles.h>
#include <tern/render.h>
#include <tern/skeleton.h>
#include <tern/sky.h>
#include <tern/sprite.h>

const tern_types tern_render_types = {
    .data = TERN_DATA_DEFS(&tern_matrix_def, &tern_mesh_def, &tern_material_def, &tern_texture_def,
                           &tern_shader_def, &tern_skeleton_def, &tern_animation_def,
                           &tern_sprite_sheet_def, &tern_sampling_def, &tern_sprite_atlas_def,
                           &tern_sprite_style_def, &tern_pixel_grid_def, &tern_morph_def,
                           &tern_viewport_def, &tern_draw_layers_def, &tern_camera_texture_def,
                           &tern_camera_feed_def, &tern_font_file_def),
    .components = TERN_COMPONENT_DEFS(&tern_camera_def, &tern_light_def, &tern_rigid_def,
                                      &tern_skinned_def, &tern_sprite_def, &tern_text_def,
                                      &tern_particles_def, &tern_sky_def, &tern_fog_def),
};
