/* As precompiled-gio.h, for the widgets. */

#include <gtk/gtk.h>
