#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

gboolean ballast_deep_copy_is_heading (BallastSpan line);
gboolean ballast_deep_copy_parse (BallastInput *input, BallastBuilder *builder, GError **error);

G_END_DECLS
