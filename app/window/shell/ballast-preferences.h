#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* These restore what was saved, through actions that must already exist, and keep it saved. */
void ballast_keep_application_preferences (GActionGroup *application);
void ballast_keep_window_preferences (GtkApplicationWindow *window);

G_END_DECLS
