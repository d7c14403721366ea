#pragma once

#include "model/base/ballast-memory-guard.h"
#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* For ballast_check_room(): the bytes that a view of @capture may take, or its insights, or its
 * part in a comparison or a series. tests/importers/open/test-memory-guard.c holds them to that.
 */
guint64 ballast_capture_estimate_work (BallastCapture *capture);

G_END_DECLS
