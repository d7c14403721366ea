#pragma once

#include "app/window/review/ballast-exhibit.h"

G_BEGIN_DECLS

/* Takes @exhibit, writes @file in a thread, and has @document say how it went. */
void ballast_export_in_background (BallastDocument *document,
                                   BallastExhibit *exhibit,
                                   GFile *file,
                                   gboolean is_report);

G_END_DECLS
