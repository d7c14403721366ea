#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Freeing a large capture or view takes several frames. This lets go of @data on another thread,
 * and late enough to be the last to. @data may be NULL.
 */
void ballast_release_later (gpointer data, GDestroyNotify unref);

/* Call it once, before anything is loaded. */
void ballast_limit_spare_memory (void);

/* Soon after @capture is freed, the system gets back the memory that malloc would keep. */
void ballast_trim_after (BallastCapture *capture);

G_END_DECLS
