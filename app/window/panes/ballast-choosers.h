#pragma once

#include <gtk/gtk.h>

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* Each fills a control with what @view's capture offers, and shows what is chosen. */
void ballast_fill_metric_chooser (GtkMenuButton *button, const BallastView *view);
void ballast_fill_grouping_chooser (GtkMenuButton *button, const BallastView *view);

/* A removable chip for each filter, with how much it hides. */
void ballast_fill_chips (GtkBox *box, const BallastView *view);

/* An item whose label is plain @text. */
void ballast_menu_append (GMenu *menu, const char *text, const char *action, GVariant *target);

G_END_DECLS
