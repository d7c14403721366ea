#pragma once

#include <gtk/gtk.h>

#include "app/window/review/ballast-findings.h"

G_BEGIN_DECLS

/* Keeps @list filled with a row for each finding. The rows work through the window's actions. */
void ballast_finding_list_bind (GtkListBox *list, BallastFindings *findings);

G_END_DECLS
