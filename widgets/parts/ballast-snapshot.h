#pragma once

#include "widgets/charts/paint/ballast-shapes.h"
#include <gtk/gtk.h>

G_BEGIN_DECLS

void ballast_snapshot_fill (GtkSnapshot *snapshot, BallastRect rect, float radius, GdkRGBA colour);
void ballast_snapshot_outline (GtkSnapshot *snapshot,
                               BallastRect rect,
                               float radius,
                               float width,
                               GdkRGBA colour);

/* With its left edge at @x, centred on @y. */
void ballast_snapshot_layout (GtkSnapshot *snapshot,
                              PangoLayout *layout,
                              double x,
                              double y,
                              GdkRGBA colour);

static inline GdkRGBA
ballast_rgba (BallastColour colour, float alpha)
{
  return (GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue, alpha };
}

static inline graphene_rect_t
ballast_graphene_rect (BallastRect rect)
{
  return GRAPHENE_RECT_INIT ((float) rect.x, (float) rect.y, (float) rect.width,
                             (float) rect.height);
}

G_END_DECLS
