#include "media/gltf_fixture.h"

void write_rich_model(void)
{
    WRITE_ROW("a.png", 0x8080ffff);
    gltf_quad(1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0.6F, 0, 0.8F, 0, 0, 0, 0);
    BYTES("VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    FLOATS("VEC4", 0.7F, 0.3F, 0, 0, 0.7F, 0.3F, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    write_gltf(
        "a.gltf",
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0},{'rotation':[0.1,0.2,0.3,0.9],'"
        "children':[2]},"
        "{'name':'a','translation':[0,1,0]}],'skins':[{'joints':[1,2]}],"
        "'meshes':[{'weights':[0.5],'primitives':[{" QUAD
        ",'JOINTS_0':5,'WEIGHTS_0':6,'COLOR_0':6},'material':0,'targets':[{'POSITION':0}]}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.5,0.9,1],'baseColorTexture'"
        ":{'index':0,"
        "'extensions':{'KHR_texture_transform':{'rotation':0.4}}}},'normalTexture':{'index':0}}],"
        "'textures':[{'source':0}],'images':[{'uri':'a.png'}],"
        "'animations':[{'samplers':[{'input':3,'output':4,'interpolation':'CUBICSPLINE'}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}]");
}

tern_entity spawn_mover(tern_world *in)
{
    tern_entity mover = tern_spawn(in, "mover");
    TERN_ATTACH(in, mover, tern_model_file, .file = "a.gltf");
    tern_attach(in, mover, &tern_animator_def, NULL);
    return mover;
}
