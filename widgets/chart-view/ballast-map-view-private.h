#pragma once

#include "widgets/chart-view/ballast-map-view.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/parts/ballast-theme.h"
#include "widgets/parts/ballast-worker.h"

G_BEGIN_DECLS

struct _BallastMapView
{
  GtkWidget parent_instance;

  BallastMap *map;
  BallastMapViewport viewport; /* its width is 0 until there is a size */

  /* The last picture, which is stretched into place until the next is ready. */
  GdkTexture *texture;
  BallastMapViewport painted;
  BallastWorker painter;

  struct
  {
    guint tick;
    gint64 start;
    BallastMapViewport from, to;
  } animation;

  gboolean has_selection, selects_area, wants_zoom;
  guint64 selection;

  double pointer_x, pointer_y; /* negative when it is elsewhere */
  gboolean is_dragging;
  BallastMapViewport gesture_start;
};

void ballast_map_view_move (BallastMapView *self, BallastMapViewport viewport, gboolean animate);
void ballast_map_view_announce (BallastMapView *self);

/* Where the view is, or will be when it has stopped moving. */
BallastMapViewport ballast_map_view_get_goal (BallastMapView *self);
BallastMapSpot ballast_map_view_get_hovered (BallastMapView *self);

G_END_DECLS
