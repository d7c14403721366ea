#pragma once

#include "importers/io/ballast-span.h"
#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* Whether a thread whose innermost function is @name has nothing to do. */
gboolean ballast_apple_is_wait (BallastSpan name);

/* Whether a sampler that also looks at idle threads, on any system, found one waiting at @stack. */
gboolean ballast_stack_is_wait (BallastBuilder *builder, BallastStackId stack);

G_END_DECLS
