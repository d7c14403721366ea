#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Whether a reference's @label is the user's data, as a login id is, and not a field that the
 * program's code names or a position in an array. The first call is slow.
 */
gboolean ballast_capture_is_key (BallastCapture *capture, BallastStringId label);

/* Whether a program could have @text as the name of a field. */
gboolean ballast_is_spelled_as_field (BallastSpan text);

G_END_DECLS
