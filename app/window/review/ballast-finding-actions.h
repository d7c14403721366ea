#pragma once

#include <gtk/gtk.h>

#include "app/window/review/ballast-findings.h"

G_BEGIN_DECLS

/* The actions that add, edit and step through findings, and that pin callouts. */
void ballast_add_finding_actions (GtkApplicationWindow *window, BallastFindings *findings);

G_END_DECLS
