#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

/* Moves through a document's view. Each does nothing without one. */

/* Both need a view. The first keeps the selection, in the way that @chart has one. */
void ballast_go_to_chart (BallastDocument *document, const char *id);
void ballast_go_to_subject (BallastDocument *document, const char *chart, const char *subject);

/* In a chart that has a subject, makes it that instead. */
void ballast_zoom_to (BallastDocument *document, BallastSelection selection);

/* To the ancestor that is @depth steps below the root. */
void ballast_zoom_to_depth (BallastDocument *document, guint depth);
void ballast_zoom_out (BallastDocument *document);

/* These select, and zoom where it is out of sight. */
void ballast_go_to_name (BallastDocument *document, const char *name);
void ballast_go_to_object (BallastDocument *document, BallastObjectId object);
void ballast_go_to_match (BallastDocument *document, int step);

/* Where the selection is among the matches, from 1; 0 if it is none of them. */
guint ballast_get_match_number (BallastDocument *document);

G_END_DECLS
