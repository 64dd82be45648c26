/* Loading code with dlopen(), on systems that use ELF.
 *
 * The loader gives back the object that it already has for a name, and maps the file, so that
 * writing to that changes running code. So each load is of a private copy, which is unlinked at
 * once. It is made beside the original, where code may run and $ORIGIN means the same. */
#define _GNU_SOURCE /* For dladdr(). */
#include "os/shared_object.h"

#include "os/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool holds(const tern_bytes *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

/* The loader does not check this, and the process dies at the first page that is missing. */
static bool is_whole(const tern_bytes *file)
{
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    if (!holds(file, 0, sizeof header))
        return false;
    memcpy(&header, file->data, sizeof header);
    if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
        !holds(file, header.e_shoff, (uint64_t)header.e_shnum * header.e_shentsize) ||
        !holds(file, header.e_phoff, header.e_phnum * sizeof segment))
        return false;
    for (size_t i = 0; i < header.e_phnum; i++) {
        memcpy(&segment, file->data + header.e_phoff + i * sizeof segment, sizeof segment);
        if (!holds(file, segment.p_offset, segment.p_filesz))
            return false;
    }
    return true;
}

/* Returns 0, or an errno having left no file. */
static int write_copy(const char *path, const tern_bytes *contents, tern_file_path *copy)
{
    if (snprintf(copy->text, sizeof copy->text, "%s%s.XXXXXX", tn_folder_length(path) ? "" : "./",
                 path) >= TERN_PATH_SIZE)
        return ENAMETOOLONG;
    int descriptor = mkstemp(copy->text), cause = 0;
    if (descriptor < 0)
        return errno;
    for (size_t done = 0; done < contents->size && !cause;) {
        ssize_t written = write(descriptor, contents->data + done, contents->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            cause = errno;
    }
    if (close(descriptor) != 0 && !cause)
        cause = errno;
    if (cause)
        unlink(copy->text);
    return cause;
}

/* The loader's message, without the name of a copy that the user never saw. */
static const char *load_failure(const char *copy)
{
    const char *message = dlerror();
    size_t length = strlen(copy);
    if (!message)
        return "the system gave no cause";
    return strncmp(message, copy, length) == 0 ? message + length + strspn(message + length, ": ")
                                               : message;
}

tn_shared_object *tn_shared_object_load(const char *path, const tern_bytes *contents,
                                        tern_error *error)
{
    if (!is_whole(contents)) {
        tern_error_set(error, TERN_ERROR_FORMAT, "it is cut short, or is not a shared object");
        return NULL;
    }
    tern_file_path copy;
    int cause = write_copy(path, contents, &copy);
    if (cause) {
        tn_file_fail(error, "write a copy beside", path, cause);
        return NULL;
    }
    tn_shared_object *object = dlopen(copy.text, RTLD_NOW | RTLD_LOCAL);
    if (!object)
        tern_error_set(error, TERN_ERROR_FORMAT, "%s", load_failure(copy.text));
    unlink(copy.text);
    return object;
}

uintptr_t tn_shared_object_find(tn_shared_object *object, const char *name)
{
    return (uintptr_t)dlsym(object, name);
}

tn_module tn_module_at(uintptr_t address)
{
    Dl_info found;
    return (tn_module){dladdr((const void *)address, &found) ? (uintptr_t)found.dli_fbase : 0};
}
