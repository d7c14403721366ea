#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

#define BALLAST_BR_SUFFIX ".br"

/* Of a folder's logs in name order, the first of each capture. Not empty. */
GPtrArray *ballast_br_list_captures (GPtrArray *files, const BallastImportOptions *options);

/* The files of @file's capture in name order; may be empty if @file is the only one.
 * @builder is warned of those that could not be read.
 */
GPtrArray *
ballast_br_list_parts (GFile *file, const BallastImportOptions *options, BallastBuilder *builder);

G_END_DECLS
