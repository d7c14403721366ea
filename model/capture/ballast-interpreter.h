#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Whether @name is a function by which Android's runtime, ART, interprets Java or passes a call
 * on. Its other work, such as collecting garbage or loading classes, is not.
 */
gboolean ballast_name_is_interpreter (const char *name);

/* Whether a view's hide_interpreter has anything to hide. Takes constant time. */
gboolean ballast_capture_has_interpreter_frames (BallastCapture *self);

G_END_DECLS
