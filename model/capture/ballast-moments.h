#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* Some files follow a heap through a whole run. Beside its records, such a capture has
 * moments: the live bytes of each stack at points of the run, which make a series.
 */

/* The BallastChoice among them. Its values are their numbers, from 1, and BALLAST_ALL_MOMENTS. */
#define BALLAST_MOMENT_OPTION "moment"
#define BALLAST_ALL_MOMENTS "all"

/* Starts a moment that is like the one before it; the first starts empty. @when: "120 ms".
 * It is not translated, as it names the moment in CSV and JSON.
 * Growth is judged by the paced ones, which are about evenly spaced over the program's work.
 * Points that crowd together would make a leak seem to level off.
 */
void ballast_builder_add_moment (BallastBuilder *self, const char *when, gboolean is_paced);

/* The moments added from now on lie in the teardown: the work is done, and destructors free even
 * what grew all along.
 */
void ballast_builder_begin_teardown (BallastBuilder *self);

/* Adds @bytes, which may be negative, to a stack from the latest moment on. */
void ballast_builder_change_moment (BallastBuilder *self, BallastStackId stack, gint64 bytes);

/* After the last one. @metric names their live bytes; @note is a sentence on how they were taken.
 */
void ballast_builder_offer_moments (BallastBuilder *self, const char *metric, const char *note);

guint ballast_capture_get_n_moments (BallastCapture *self);
guint ballast_capture_get_n_working_moments (BallastCapture *self); /* before the teardown */
gboolean ballast_capture_moment_is_paced (BallastCapture *self, guint moment);
const char *ballast_capture_get_moments_note (BallastCapture *self);

/* With its number: "3 (120 ms)". */
const char *ballast_capture_get_moment_label (BallastCapture *self, guint moment);

/* One moment, counted from 0, as a capture that has no moments itself. */
BallastCapture *ballast_capture_dup_moment (BallastCapture *self, guint moment);

/* The same for a value of the choice; NULL stands for all, which is @self. */
BallastCapture *
ballast_capture_choose_moment (BallastCapture *self, const char *value, GError **error);

/* Whether it has moments or is one, and so is no point of a series of files. */
gboolean ballast_capture_is_of_moments (BallastCapture *self);

G_END_DECLS
