#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_SEARCH_BAR (ballast_search_bar_get_type ())

/* The search field, which is there whenever the state of its "document" has a search. */
G_DECLARE_FINAL_TYPE (BallastSearchBar, ballast_search_bar, BALLAST, SEARCH_BAR, GtkBox)

void ballast_search_bar_open (BallastSearchBar *self);

/* Also ends the search. */
void ballast_search_bar_close (BallastSearchBar *self);

G_END_DECLS
