/* Shader programs, each compiled when it is first needed. */
#include "base/text.h"
#include "gl/renderer.h"

/* A shader that is edited live leaves a trail of programs. At this many, all are made afresh. */
#define MOST_PROGRAMS 512

#define PREAMBLE_SIZE 1024

extern const char tn_glsl_surface_common[], tn_glsl_surface_vert[], tn_glsl_surface_frag[],
    tn_glsl_broken_frag[], tn_glsl_line_vert[], tn_glsl_line_frag[], tn_glsl_quad_vert[],
    tn_glsl_quad_frag[], tn_glsl_sampling[], tn_glsl_surface_light[], tn_glsl_sky_vert[],
    tn_glsl_sky_frag[], tn_glsl_srgb[], tn_glsl_encode_frag[], tn_glsl_decode_frag[];

/* A program's source. Both stages start with `common`. Only a scene's declares the uniform block,
 * since WebGL draws nothing with a block that has no buffer, even one that is not used. */
typedef struct sources {
    const char *common, *vertex, *fragment;
} sources;

static sources sources_of(uint32_t features)
{
    if (features & TN_FOR_QUADS)
        return (sources){tn_glsl_srgb, tn_glsl_quad_vert, tn_glsl_quad_frag};
    if (features & TN_FOR_ENCODING)
        return (sources){tn_glsl_srgb, tn_glsl_sky_vert, tn_glsl_encode_frag};
    if (features & TN_FOR_DECODING)
        return (sources){tn_glsl_srgb, tn_glsl_sky_vert, tn_glsl_decode_frag};
    if (features & TN_FOR_LINES)
        return (sources){tn_glsl_surface_common, tn_glsl_line_vert, tn_glsl_line_frag};
    if (features & TN_FOR_SKY)
        return (sources){tn_glsl_surface_common, tn_glsl_sky_vert, tn_glsl_sky_frag};
    return (sources){tn_glsl_surface_common, tn_glsl_surface_vert, tn_glsl_surface_frag};
}

static void write_preamble(char *chars, uint32_t features)
{
    /* In the order of tn_feature's bits. */
    static const char *const names[] = {
        "DEPTH_ONLY",     "SKINNED",     "TEXTURED",   "LIT",           "GLOSSY",
        "TWO_SIDED",      "BLENDED",     "PARTICLES",  "SHADOWED",      "SOFT_SHADOWS",
        "SUN_FIRST",      "MORE_LIGHTS", "CUSTOM",     "ROUNDED",       "FRAMED",
        "MASKED",         "EXTRAS",      "MORPHED",    "PHYSICAL",      "FOGGED",
        "COVERAGE_IMAGE", "METAL_MAP",   "NORMAL_MAP", "OCCLUSION_MAP", "EMISSION_MAP"};
    tn_text text = tn_text_into(chars, PREAMBLE_SIZE);
    tn_text_add(&text, "%s#define MAX_LIGHTS %d\n#define TABLE_WIDTH %d\n", tn_driver_glsl,
                TERN_MAX_LIGHTS, TN_TABLE_WIDTH);
    for (size_t i = 0; i < TERN_COUNT(names); i++)
        tn_text_add(&text, "#define %s %u\n", names[i], features >> i & 1);
}

/* Compiles one stage, or writes why it could not. */
static bool compile(GLuint shader, GLenum stage, uint32_t features, const char *custom, char *why)
{
    char preamble[PREAMBLE_SIZE];
    write_preamble(preamble, features);
    const sources source = sources_of(features);
    const bool fragment = stage == GL_FRAGMENT_SHADER;
    const char *parts[] = {preamble,
                           fragment ? "#define FRAGMENT\n" : "",
                           source.common,
                           tn_glsl_sampling,
                           fragment && features < TN_FOR_LINES ? tn_glsl_surface_light : "",
                           fragment ? source.fragment : source.vertex,
                           "\n#line 1\n",
                           custom};
    GLint compiled = GL_FALSE;
    glShaderSource(shader, TERN_COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        glGetShaderInfoLog(shader, TERN_ERROR_SIZE, NULL, why);
    return compiled;
}

/* 0, with the driver's words in `why`, on failure. */
static GLuint link_program(uint32_t features, const char *custom, char *why)
{
    /* Emscripten throws an exception at a program or shader that a lost context did not make. So
     * all three are made before anything waits for the driver, which is when a loss comes out. */
    if (tn_driver_is_lost())
        return 0;
    const GLuint program = glCreateProgram();
    const GLuint vertex = glCreateShader(GL_VERTEX_SHADER);
    const GLuint fragment = glCreateShader(GL_FRAGMENT_SHADER);
    GLint linked = GL_FALSE;
    if (compile(vertex, GL_VERTEX_SHADER, features, "", why) &&
        compile(fragment, GL_FRAGMENT_SHADER, features, custom, why)) {
        glAttachShader(program, vertex);
        glAttachShader(program, fragment);
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, TERN_ERROR_SIZE, NULL, why);
    }
    glDeleteShader(vertex);
    glDeleteShader(fragment);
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
        tn_renderer_refused(renderer, TERN_ERROR_FORMAT, "a shader does not compile: %s", why);
        name = link_program(program->features, tn_glsl_broken_frag, why);
    }
    if (!name) {
        tn_renderer_refused(renderer, TERN_ERROR_UNAVAILABLE,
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

void tn_programs_abandon(tern_renderer *renderer)
{
    for (size_t i = 0; i < renderer->programs.count; i++)
        renderer->programs.items[i].name = 0;
    forget_programs(renderer);
}

void tn_programs_free(tern_renderer *renderer)
{
    forget_programs(renderer);
    TN_ARRAY_FREE(&renderer->allocator, renderer->programs);
}
