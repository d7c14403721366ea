/* As precompiled-gio.h, for the window. */

#include <adwaita.h>
