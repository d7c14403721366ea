#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* The offset of the root element of an export in @head, or -1. */
gssize ballast_xctrace_find_root (BallastSpan head);

/* @input is at the root element. */
gboolean ballast_xctrace_parse (BallastInput *input, BallastBuilder *builder, GError **error);

G_END_DECLS
