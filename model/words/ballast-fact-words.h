#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* A property's key as a label, in the user's language unless the key is a file's own. */
char *ballast_property_dup_label (const char *key);

/* The capture's properties, after its duration and interval where no property gives them.
 * Keys and values alternate.
 */
GStrv ballast_capture_dup_facts (BallastCapture *capture);

G_END_DECLS
