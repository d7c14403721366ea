#pragma once

#include "model/ballast-capture.h"
#include "model/review/ballast-names.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_SOURCE (ballast_source_get_type ())

/* An entry of the capture list: where a capture comes from, and how loading it
 * went. It emits "changed" whenever any of that does, "progress" while loading,
 * and "renamed".
 */
G_DECLARE_FINAL_TYPE (BallastSource, ballast_source, BALLAST, SOURCE, GObject)

BallastSource *ballast_source_new_for_file (GFile *file);
BallastSource *ballast_source_new_for_text (GBytes *text, const char *label);

/* Another reading of what @self reads, with @option of a BallastChoice as @value. */
BallastSource *ballast_source_new_twin (BallastSource *self, const char *option, const char *value);

/* Whether both would give one capture: the same file, or a log folder and a part of it. */
gboolean ballast_source_is_same (BallastSource *self, BallastSource *other);

/* In the natural order of their labels. */
int ballast_source_compare (BallastSource *self, BallastSource *other);

/* Starts again if it is loading. The old capture stays until the new one arrives,
 * and also, beside the error, if none does.
 */
void ballast_source_load (BallastSource *self);
void ballast_source_cancel (BallastSource *self);

/* Loads again, reading @option of a BallastChoice as @value. */
void ballast_source_choose (BallastSource *self, const char *option, const char *value);

/* From option to value. The table must stay as it is. */
GHashTable *ballast_source_get_choices (BallastSource *self);
gboolean ballast_source_has_choices (BallastSource *self, GHashTable *choices);

/* These two are for the next load. */
void ballast_source_set_choices (BallastSource *self, GHashTable *choices);
void ballast_source_add_symbols (BallastSource *self, GStrv paths);

const char *ballast_source_get_label (BallastSource *self);
void ballast_source_set_label (BallastSource *self, const char *label);

/* Each may be NULL. */
GFile *ballast_source_get_file (BallastSource *self);
GBytes *ballast_source_get_text (BallastSource *self);
GStrv ballast_source_get_symbols (BallastSource *self);
BallastCapture *ballast_source_get_capture (BallastSource *self);
const char *ballast_source_get_error (BallastSource *self);

/* What ballast_import_dup_stamp() gave just before its capture was read; or NULL. */
const char *ballast_source_get_stamp (BallastSource *self);

/* The names that its capture got from symbol files; NULL without a capture. */
BallastNames *ballast_source_get_names (BallastSource *self);

gboolean ballast_source_is_loading (BallastSource *self);
double ballast_source_get_progress (BallastSource *self);

G_END_DECLS
