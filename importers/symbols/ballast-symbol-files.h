#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* What simpleperf writes at the top of a binary_cache. */
#define BALLAST_BUILD_ID_LIST "build_id_list"

/* Whether @path is an ELF file or a symbols.zip. */
gboolean ballast_path_is_binary (const char *path);

/* Warns of each symbol path that can be of no use. */
void ballast_symbol_paths_check (const char *const *paths, BallastBuilder *builder);

/* Calls @visit for the visible files in @folder and below, the nearest first, until it
 * returns FALSE. Links to folders are not followed. FALSE if the folder is too large to finish.
 */
typedef gboolean (*BallastFileVisitor) (const char *path, gpointer data);
gboolean ballast_symbol_folder_walk (const char *folder,
                                     BallastFileVisitor visit,
                                     gpointer data,
                                     GCancellable *cancellable);

G_END_DECLS
