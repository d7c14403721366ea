#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* The plain files of a zip or tar archive, in a temporary folder that lasts as long as this. */
typedef struct _BallastUnpacked BallastUnpacked;

/* Consumes nothing. */
gboolean ballast_input_is_archive (BallastInput *input);

BallastUnpacked *ballast_unpack (BallastInput *input, GError **error);
void ballast_unpacked_free (BallastUnpacked *self);

/* Below any folders that only wrap it. */
GFile *ballast_unpacked_get_folder (BallastUnpacked *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastUnpacked, ballast_unpacked_free)

G_END_DECLS
