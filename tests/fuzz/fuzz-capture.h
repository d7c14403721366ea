#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Checks what a capture promises, and makes one of its views, which @seed chooses. */
void fuzz_use_capture (BallastCapture *capture, gsize seed);

/* For anything that a user may be shown. */
void fuzz_check_text (const char *text);

G_END_DECLS
