#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

const BallastImporter *const *ballast_get_importers (guint *n);
const BallastImporter *ballast_find_format (const char *id, GError **error);

/* The format of several files that @file is named for, or NULL. */
const BallastImporter *ballast_find_format_by_suffix (GFile *file);

/* By content; consumes nothing. */
const BallastImporter *ballast_detect_format (BallastInput *input, GError **error);

/* The same for a report that follows one of the format @last. */
const BallastImporter *ballast_detect_next_format (BallastInput *input,
                                                   const BallastImporter *last);

BallastMatch ballast_sniff_any_format (BallastSpan head);

G_END_DECLS
