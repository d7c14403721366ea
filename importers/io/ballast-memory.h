#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* Gives @fitted, the result of growing an importer's own array, and fails @builder without it. */
static inline gboolean
ballast_check_memory (BallastBuilder *builder, gboolean fitted)
{
  if (G_UNLIKELY (!fitted))
    ballast_builder_fail_out_of_memory (builder);

  return fitted;
}

G_END_DECLS
