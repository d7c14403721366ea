#include "widgets/parts/ballast-snapshot.h"

#include <math.h>

static GskRoundedRect
round_corners (BallastRect rect, float radius)
{
  graphene_rect_t bounds = ballast_graphene_rect (rect);
  GskRoundedRect rounded;

  return *gsk_rounded_rect_init_from_rect (&rounded, &bounds, radius);
}

void
ballast_snapshot_fill (GtkSnapshot *snapshot, BallastRect rect, float radius, GdkRGBA colour)
{
  GskRoundedRect rounded = round_corners (rect, radius);

  gtk_snapshot_push_rounded_clip (snapshot, &rounded);
  gtk_snapshot_append_color (snapshot, &colour, &rounded.bounds);
  gtk_snapshot_pop (snapshot);
}

void
ballast_snapshot_outline (GtkSnapshot *snapshot,
                          BallastRect rect,
                          float radius,
                          float width,
                          GdkRGBA colour)
{
  GskRoundedRect rounded = round_corners (rect, radius);

  gtk_snapshot_append_border (snapshot, &rounded, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

void
ballast_snapshot_layout (GtkSnapshot *snapshot,
                         PangoLayout *layout,
                         double x,
                         double y,
                         GdkRGBA colour)
{
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float) round (x), (float) round (y - height / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}
