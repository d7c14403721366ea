#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

const BallastImporter *const *ballast_get_importers (guint *n);
const BallastImporter *ballast_find_format (const char *id, GError **error);

/* The format of several files that @file is named for, or NULL. */
const BallastImporter *ballast_find_format_by_suffix (GFile *file);

/* By content; consumes nothing. */
const BallastImporter *ballast_detect_format (BallastInput *input, GError **error);

G_END_DECLS
