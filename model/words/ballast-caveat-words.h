#pragma once

#include "model/compare/ballast-caveat.h"

G_BEGIN_DECLS

char *ballast_caveat_dup_text (const BallastCaveat *self);

G_END_DECLS
