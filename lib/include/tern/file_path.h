/** @file
 * A path that the library works out, as a value that needs no freeing. */
#ifndef TERN_FILE_PATH_H
#define TERN_FILE_PATH_H

/** Bytes in a path, with its terminator. */
#define TERN_PATH_SIZE 4096

/** The place of a file. */
typedef struct tern_file_path {
    char text[TERN_PATH_SIZE]; /**< As the system takes it: on Windows, in UTF-8. */
} tern_file_path;

#endif
