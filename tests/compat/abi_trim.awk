# Usage: awk -v growable='STRUCT...' -f abi_trim.awk RELEASED_HEADERS.xml DESCRIPTION.xml
#
# Prints one of abidw's descriptions without the parts that may change after a release:
#
# - the contents of each struct that the release's headers do not define;
# - the members in what the release had as TERN_RESERVED, though the struct's size stays;
# - the members past the released end of a growable struct, and the size that they add;
# - the enumerators that follow the released ones, if their values are new.

function attribute(key) {
    if (!match($0, " " key "='[^']*'"))
        return ""
    return substr($0, RSTART + length(key) + 3, RLENGTH - length(key) - 4)
}

function opens(tag) {
    return $1 == "<" tag && !/\/>$/
}

function skip_to(closing) {
    while ($1 != closing && (getline) > 0)
        continue
}

BEGIN {
    count = split(growable, names)
    for (i = 1; i <= count; i++)
        may_grow[names[i]]
}

opens("class-decl") || opens("union-decl") || opens("enum-decl") { type = attribute("name") }

# The first file says what was released.
NR == FNR {
    if (opens("class-decl")) {
        size[type] = attribute("size-in-bits") + 0
        if (type in may_grow)
            free_from[type] = size[type]
    } else if ($1 == "<data-member") {
        offset = attribute("layout-offset-in-bits") + 0
    } else if ($1 == "<var-decl" && attribute("name") == "reserved") {
        free_from[type] = offset
    } else if ($1 == "<enumerator") {
        enumerators[attribute("name")]
        taken[type, attribute("value")]
    }
    next
}

opens("class-decl") && !(type in size) {
    print "<class-decl name='" type "' is-struct='yes' visibility='default'" \
        " is-declaration-only='yes' id='" attribute("id") "'/>"
    skip_to("</class-decl>")
    next
}

opens("class-decl") && type in may_grow && attribute("size-in-bits") + 0 > size[type] {
    sub(/size-in-bits='[0-9]+'/, "size-in-bits='" size[type] "'")
}

$1 == "<data-member" && (type in free_from) &&
attribute("layout-offset-in-bits") + 0 >= free_from[type] {
    skip_to("</data-member>")
    next
}

$1 == "<enumerator" && !(attribute("name") in enumerators) &&
!((type, attribute("value")) in taken) {
    next
}

{ print }
