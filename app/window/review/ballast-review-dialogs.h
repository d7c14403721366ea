#pragma once

#include <gtk/gtk.h>

#include "app/window/review/ballast-review-store.h"

G_BEGIN_DECLS

/* The actions that save a review, and the questions about its file: where a capture went,
 * what to do when one cannot be packed or the file has changed, and whether to save before closing.
 * "offer-drafts" asks whether to bring back the findings that an earlier run did not save, if any.
 * The window has @store as its property "store".
 */
void ballast_add_review_dialogs (GtkApplicationWindow *window,
                                 BallastFindings *findings,
                                 BallastReviewStore *store);

/* The window other than @except that has @file for its review, or NULL. */
GtkWindow *ballast_find_review_window (GtkApplication *application, GFile *file, GtkWindow *except);

G_END_DECLS
