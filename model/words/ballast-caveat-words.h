#pragma once

#include "model/compare/ballast-caveat.h"

G_BEGIN_DECLS

char *ballast_caveat_dup_text (const BallastCaveat *self);
void ballast_note_caveats (GPtrArray *notes, const GArray *caveats);

G_END_DECLS
