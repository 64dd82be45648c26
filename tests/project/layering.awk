# Reads "LAYER HEADER" lines, then "PATH:#include ..." lines, and prints each include that points
# the wrong way. The arrows are those of docs/architecture.md.

function arrow(layer, below,    count, names, i, other) {
    layers[layer]
    may[layer, layer]
    count = split(below, names, " ")
    for (i = 1; i <= count; i++)
        for (other in layers)
            if ((names[i], other) in may)
                may[layer, other]
}

function layer_of_file(path,    parts, count) {
    count = split(path, parts, "/")
    if (parts[1] == "lib")
        return parts[2] == "include" ? owner[parts[count]] : parts[2]
    if (parts[1] == "demo-squash")
        return count > 2 && parts[2] in layers ? parts[2] : "squash"
    return "user"
}

function layer_of_public_header(name) {
    if (name == "tern.h")
        return "libtern"
    if (name == "sdl.h")
        return "libtern-sdl"
    return listed[name]
}

BEGIN {
    PLATFORM = "^(sys/.*|unistd|fcntl|pthread|strings|dirent|dlfcn|link|poll|pwd|sched" \
        "|mach-o/.*|windows|winsock2|bcrypt|mmsystem|io|process)[.]h$"
    NARROW = "^core/(catalog|dependent|failure|records|restore|scratch|timeline|value)[.]h$"
    arrow("base", "")
    arrow("os", "base")
    arrow("core", "os")
    arrow("input", "core")
    arrow("yaml", "core")
    arrow("transform", "core")
    arrow("asset", "transform")
    arrow("save", "input asset")
    arrow("replay", "save")
    arrow("scenefile", "yaml asset")
    arrow("canvas", "asset")
    arrow("render", "canvas")
    arrow("animator", "render save")
    arrow("collision", "asset")
    arrow("dynamics", "collision")
    arrow("physics", "dynamics render save")
    arrow("tile", "physics scenefile")
    arrow("gameplay", "animator tile input")
    arrow("navigation", "gameplay")
    arrow("sequence", "navigation")
    arrow("stock", "sequence")
    arrow("ui", "input canvas")
    arrow("transport", "os")
    arrow("net", "transport replay")
    arrow("app", "net ui yaml")
    arrow("inspect", "app render replay scenefile")
    arrow("reload", "inspect physics")
    arrow("gl", "render")
    arrow("tiled", "asset yaml")
    arrow("media", "app render tiled")
    arrow("sdl", "gl inspect media reload")
    arrow("libtern", "stock inspect reload")
    arrow("libtern-sdl", "libtern sdl")
    arrow("user", "libtern-sdl")
    arrow("sim", "libtern")
    arrow("view", "sim libtern-sdl")
    arrow("screens", "view")
    arrow("squash", "screens")
}

NR == FNR {
    listed[$2] = $1
    owner[$2] = layer_of_public_header($2)
    next
}

# sdl.h declares the list of its library's types, so the file that defines the list includes it.
/^lib\/sdl\/types\.c:.*<tern\/sdl\.h>/ { next }

{
    path = included = $0
    sub(/:.*/, "", path)
    sub(/^[^<"]*[<"]/, "", included)
    sub(/[>"].*/, "", included)
    from = layer_of_file(path)
    split(included, parts, "/")

    to = from
    if (parts[1] == "tern" && parts[2] in owner)
        to = owner[parts[2]]
    else if (parts[1] in layers)
        to = parts[1]
    else if (included ~ /^(epoxy|GL)\//)
        to = "gl"
    else if (included ~ /^(jansson|expat)/)
        to = "tiled"
    else if (included ~ /^(SDL_image|assimp|theora|ogg)/)
        to = "media"
    else if (included ~ /^(SDL|fontconfig)/)
        to = "sdl"
    private = parts[1] in layers && ("libtern-sdl", parts[1]) in may

    if (included ~ /\.\.\//)
        print path ": " included " is named by a relative path"
    else if (included ~ PLATFORM && from != "os")
        print path ": " included " is a platform's own, and only lib/os knows the platform"
    else if (from ~ /^(save|replay)$/ && to == "core" && private && included !~ NARROW)
        print path ": " included " shows how core stores things, which no format may depend on"
    else if (private && (path !~ /^lib\// || path ~ /^lib\/include\//))
        print path ": " included " is private to the library"
    else if (!((from, to) in may))
        print path ": " from " may not include " included ", which belongs to " to
}
