#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* A property's key as a label, in the user's language unless the key is a file's own. */
char *ballast_property_dup_label (const char *key);

/* A fact's value for people. NULL gives NULL, as does a key that the capture lacks. */
char *ballast_fact_dup_text (const BallastFact *self);
char *ballast_capture_dup_fact_text (BallastCapture *capture, const char *key);

/* The capture's facts, after its duration and interval where no fact gives them.
 * Keys and values alternate.
 */
GStrv ballast_capture_dup_facts (BallastCapture *capture);

G_END_DECLS
