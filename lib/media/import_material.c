/* Model reading through Assimp: materials and their textures. */
#include "media/import.h"
#include "media/provider.h"
#include "os/os.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>
#include <tern/file_path.h>

/* OBJ's highest specular exponent. */
static const float full_shininess = 1000;

static float to_srgb(float linear)
{
    return linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

static tern_color read_color(const struct aiMaterial *material, const char *key, unsigned type,
                             unsigned index, bool linear)
{
    struct aiColor4D found = {0, 0, 0, 1};
    aiGetMaterialColor(material, key, type, index, &found);
    float parts[] = {found.r, found.g, found.b};
    for (size_t i = 0; i < TERN_COUNT(parts); i++)
        parts[i] = tern_clamp(linear ? to_srgb(parts[i]) : parts[i], 0, 1);
    return (tern_color){parts[0], parts[1], parts[2], 1};
}

static float read_number(const struct aiMaterial *material, const char *key, unsigned type,
                         unsigned index, float fallback)
{
    ai_real found;
    return aiGetMaterialFloatArray(material, key, type, index, &found, &(unsigned){1}) ==
                   aiReturn_SUCCESS
               ? (float)found
               : fallback;
}

static int read_integer(const struct aiMaterial *material, const char *key, unsigned type,
                        unsigned index)
{
    int found = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &found, &(unsigned){1});
    return found;
}

static tern_material read_material(const struct aiMaterial *source)
{
    /* Only glTF has an alpha mode, and its colours are linear where OBJ's are as they look. */
    struct aiString mode = {0};
    bool gltf = aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS;
    bool opaque = gltf && strcmp(mode.data, "OPAQUE") == 0;
    float shine = sqrtf(read_number(source, AI_MATKEY_SHININESS, 0) / full_shininess);
    tern_material material = {
        .color = read_color(source, AI_MATKEY_COLOR_DIFFUSE, gltf),
        .gloss =
            tern_clamp(gltf ? 1 - read_number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1) : shine, 0, 1),
        .tiling = {1, 1},
        .unlit = read_integer(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit && gltf,
        .transparent = gltf && !opaque,
        .two_sided = read_integer(source, AI_MATKEY_TWOSIDED) != 0,
    };
    /* Outside glTF 2 a texture often stands in place of the colour, which is then left black. */
    bool black = material.color.r == 0 && material.color.g == 0 && material.color.b == 0;
    if (!gltf && black && aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) > 0)
        material.color = tern_color_hex(0xffffff);
    if (!opaque)
        material.color.a = tern_clamp(read_number(source, AI_MATKEY_OPACITY, 1), 0, 1);
    /* Tern has no texture for emission, and without it the whole part would glow. */
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) == 0)
        material.emission = read_color(source, AI_MATKEY_COLOR_EMISSIVE, gltf);
    return material;
}

/* "*3" names the scene's own texture 3, which is a whole file if its height is zero. */
static tern_image *read_texture(const tn_import *import, const char *name, tern_error *error)
{
    if (name[0] != '*') {
        tern_file_path path;
        tn_path_beside_model(import->path, name, &path);
        return tern_image_read(path.text, &import->model->allocator, error);
    }
    unsigned long index = strtoul(name + 1, NULL, 10);
    const struct aiTexture *texture =
        index < import->scene->mNumTextures ? import->scene->mTextures[index] : NULL;
    size_t size = texture && texture->mHeight == 0 ? texture->mWidth : 0;
    return tn_image_decode(size ? texture->pcData : NULL, size, "an embedded texture",
                           &import->model->allocator, error);
}

static bool texture_name(const tn_import *import, unsigned material, struct aiString *name)
{
    return aiGetMaterialString(import->scene->mMaterials[material], AI_MATKEY_TEXTURE_DIFFUSE(0),
                               name) == aiReturn_SUCCESS;
}

/* Materials often share one large picture. */
static tern_image *find_known_texture(const tn_import *import, const struct aiString *name)
{
    struct aiString other;
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++)
        if (import->images[i] && texture_name(import, i, &other) && !strcmp(other.data, name->data))
            return import->images[i];
    return NULL;
}

tern_status tn_import_material(tn_import *import, unsigned material, tern_model_part *part)
{
    struct aiString name;
    part->material = read_material(import->scene->mMaterials[material]);
    if (part->material.color.a == 0 && !import->as_1_0 &&
        tn_path_has_extension(import->path, ".obj")) {
        /* Some exporters write "Tr 1" where they mean "d 1". */
        part->material.color.a = 1;
        tn_model_warn(
            import->model, import->path,
            &(tern_error){TERN_ERROR_FORMAT, "a material would be invisible, and is made opaque"});
    }
    if (!texture_name(import, material, &name))
        return TERN_OK;

    tern_error cause = {0};
    tern_image *known =
        import->images[material] ? import->images[material] : find_known_texture(import, &name);
    part->image = known ? tern_image_retain(known) : read_texture(import, name.data, &cause);
    if (!part->image && cause.status != TERN_ERROR_MEMORY) {
        tn_model_warn(import->model, import->path, &cause);
        part->image = tern_image_create_placeholder(&import->model->allocator, NULL);
    }
    import->images[material] = part->image;
    return part->image ? TERN_OK : tn_import_no_memory(import);
}
