#pragma once

#include "app/workspace/ballast-source.h"

G_BEGIN_DECLS

/* For each of @sources, which are all readable, whether it is a copy of one that stays. */
gboolean *ballast_find_duplicates (const GPtrArray *sources);

G_END_DECLS
