#pragma once

#include <gtk/gtk.h>

#include "model/map/ballast-map.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_MAP_VIEW (ballast_map_view_get_type ())

/* A zoomable map. Signals: "picked" with the guint64 address that the user chose, and "painted". */
G_DECLARE_FINAL_TYPE (BallastMapView, ballast_map_view, BALLAST, MAP_VIEW, GtkWidget)

/* @map may be NULL. Another map than before resets the zoom and the selection. */
void ballast_map_view_set_map (BallastMapView *self, const BallastMap *map);
gboolean ballast_map_view_is_current (BallastMapView *self);

/* Neither emits "picked". */
void ballast_map_view_select (BallastMapView *self, guint64 address, gboolean zoom_to_it);
void ballast_map_view_unselect (BallastMapView *self);

/* About the pointer, or else the selection. A @factor of 0 shows the whole map. */
void ballast_map_view_magnify (BallastMapView *self, double factor);
gboolean ballast_map_view_is_zoomed (BallastMapView *self);

/* Has it answer to the mouse, the touchpad and keys. */
void ballast_map_view_add_input (BallastMapView *self);

G_END_DECLS
