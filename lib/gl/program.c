/* Shader programs, each compiled when it is first needed. */
#include "base/text.h"
#include "gl/renderer.h"

/* A shader that is edited live leaves a trail of programs. At this many, all are made afresh. */
#define MOST_PROGRAMS 512

#define PREAMBLE_SIZE 1024

extern const char tn_glsl_surface_common[], tn_glsl_surface_vert[], tn_glsl_surface_frag[],
    tn_glsl_broken_frag[], tn_glsl_line_vert[], tn_glsl_line_frag[], tn_glsl_quad_vert[],
    tn_glsl_quad_frag[], tn_glsl_sampling[], tn_glsl_surface_light[], tn_glsl_sky_vert[],
    tn_glsl_sky_frag[];

static void write_preamble(char *chars, uint32_t features)
{
    /* In the order of tn_feature's bits. */
    static const char *const names[] = {
        "DEPTH_ONLY", "SKINNED",   "TEXTURED",  "LIT",          "GLOSSY",        "TWO_SIDED",
        "BLENDED",    "PARTICLES", "SHADOWED",  "SOFT_SHADOWS", "SUN_FIRST",     "MORE_LIGHTS",
        "CUSTOM",     "ROUNDED",   "FRAMED",    "MASKED",       "EXTRAS",        "MORPHED",
        "PHYSICAL",   "FOGGED",    "METAL_MAP", "NORMAL_MAP",   "OCCLUSION_MAP", "EMISSION_MAP"};
    tn_text text = tn_text_into(chars, PREAMBLE_SIZE);
    tn_text_add(&text, "#version 330 core\n#define MAX_LIGHTS %d\n#define TABLE_WIDTH %d\n",
                TERN_MAX_LIGHTS, TN_TABLE_WIDTH);
    for (size_t i = 0; i < TERN_COUNT(names); i++)
        tn_text_add(&text, "#define %s %u\n", names[i], features >> i & 1);
}

/* Compiles one stage and attaches it, or writes why it could not. */
static bool add_stage(GLuint program, GLenum stage, uint32_t features, const char *body,
                      const char *custom, char *why)
{
    char preamble[PREAMBLE_SIZE];
    write_preamble(preamble, features);
    const bool lights = stage == GL_FRAGMENT_SHADER && features < TN_FOR_LINES;
    const char *parts[] = {preamble,
                           stage == GL_FRAGMENT_SHADER ? "#define FRAGMENT\n" : "",
                           tn_glsl_surface_common,
                           tn_glsl_sampling,
                           lights ? tn_glsl_surface_light : "",
                           body,
                           "\n#line 1\n",
                           custom};
    GLint compiled = GL_FALSE;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, TERN_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        glAttachShader(program, shader);
    else
        glGetShaderInfoLog(shader, TERN_ERROR_SIZE, NULL, why);
    glDeleteShader(shader);
    return compiled;
}

/* 0, with the driver's words in `why`, on failure. */
static GLuint link_program(uint32_t features, const char *custom, char *why)
{
    const char *vertex = tn_glsl_surface_vert;
    const char *fragment = tn_glsl_surface_frag;
    if (features & TN_FOR_LINES) {
        vertex = tn_glsl_line_vert;
        fragment = tn_glsl_line_frag;
    } else if (features & TN_FOR_QUADS) {
        vertex = tn_glsl_quad_vert;
        fragment = tn_glsl_quad_frag;
    } else if (features & TN_FOR_SKY) {
        vertex = tn_glsl_sky_vert;
        fragment = tn_glsl_sky_frag;
    }
    GLint linked = GL_FALSE;
    GLuint program = glCreateProgram();
    if (add_stage(program, GL_VERTEX_SHADER, features, vertex, "", why) &&
        add_stage(program, GL_FRAGMENT_SHADER, features, fragment, custom, why)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, TERN_ERROR_SIZE, NULL, why);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}

static void find_uniforms(tn_program *program)
{
    /* In the orders of tn_unit and of tn_uniform. */
    static const char *const samplers[TN_UNIT_COUNT] = {
        "image",     "shadow_map", "joint_table",   "morph_table",
        "metal_map", "normal_map", "occlusion_map", "emission_map"};
    static const char *const uniforms[TN_UNIFORM_COUNT] = {
        "joint_count",     "morphs",       "custom_values", "map_axes", "map_offsets",
        "surface_numbers", "map_emission", "screen",        "to_world", "sky_colors"};
    const GLuint block = glGetUniformBlockIndex(program->name, "Scene");
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(program->name, block, TN_SCENE_BLOCK);
    glUseProgram(program->name);
    for (GLint unit = 0; unit < TN_UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->name, samplers[unit]), unit);
    for (size_t i = 0; i < TN_UNIFORM_COUNT; i++)
        program->uniforms[i] = glGetUniformLocation(program->name, uniforms[i]);
}

static void build(tern_renderer *renderer, tn_program *program)
{
    char why[TERN_ERROR_SIZE] = "";
    GLuint name = link_program(program->features, program->source ? program->source : "", why);
    if (!name && program->source) {
        tn_renderer_fail(renderer, TERN_ERROR_FORMAT, "a shader does not compile: %s", why);
        name = link_program(program->features, tn_glsl_broken_frag, why);
    }
    if (!name) {
        tn_renderer_fail(renderer, TERN_ERROR_UNAVAILABLE,
                         "this OpenGL driver refuses one of Tern's shaders: %s", why);
        return;
    }
    program->name = name;
    find_uniforms(program);
}

static void forget_programs(tern_renderer *renderer)
{
    glUseProgram(0);
    for (size_t i = 0; i < renderer->programs.count; i++) {
        glDeleteProgram(renderer->programs.items[i].name);
        tern_free(&renderer->allocator, renderer->programs.items[i].source, TERN_SHADER_SIZE);
    }
    renderer->programs.count = 0;
}

static tn_program *add_program(tern_renderer *renderer, uint32_t features, const char *source)
{
    if (renderer->programs.count == MOST_PROGRAMS)
        forget_programs(renderer);
    char *copy = source ? tern_allocate(&renderer->allocator, TERN_SHADER_SIZE) : NULL;
    tn_program *program =
        copy || !source ? TN_ARRAY_PUSH(&renderer->allocator, renderer->programs) : NULL;
    if (!program) {
        tern_free(&renderer->allocator, copy, TERN_SHADER_SIZE);
        tn_renderer_fail(renderer, TERN_ERROR_MEMORY, "out of memory for a shader");
        return NULL;
    }
    if (source)
        memcpy(copy, source, TERN_SHADER_SIZE);
    *program = (tn_program){features, copy};
    build(renderer, program);
    return program;
}

const tn_program *tn_program_use(tern_renderer *renderer, uint32_t features,
                                 const tern_shader *shader)
{
    const char *source = features & TN_CUSTOM ? shader->source : NULL;
    const tn_program *found = NULL;
    for (size_t i = 0; i < renderer->programs.count && !found; i++) {
        const tn_program *program = &renderer->programs.items[i];
        if (program->features == features && (!source || strcmp(program->source, source) == 0))
            found = program;
    }
    found = found ? found : add_program(renderer, features, source);
    if (!found || !found->name)
        return NULL;
    glUseProgram(found->name);
    return found;
}

void tn_programs_free(tern_renderer *renderer)
{
    forget_programs(renderer);
    TN_ARRAY_FREE(&renderer->allocator, renderer->programs);
}
