#pragma once

#include "app/window/review/ballast-exhibit.h"

G_BEGIN_DECLS

/* Each takes @exhibit, writes @file in a thread, and has @document say how it went. */
void ballast_export_in_background (BallastDocument *document, BallastExhibit *exhibit, GFile *file);
void ballast_report_in_background (BallastDocument *document, BallastExhibit *exhibit, GFile *file);

G_END_DECLS
