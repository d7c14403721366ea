#pragma once

#include <gtk/gtk.h>

#include "app/window/review/ballast-findings.h"

G_BEGIN_DECLS

/* The actions "export", which asks what and where, and "export-to" and "report-to", which take
 * a path whose extension picks the type. A report is of the findings or, without any, of the view.
 */
void ballast_add_exporting (GtkApplicationWindow *window, BallastFindings *findings);

G_END_DECLS
