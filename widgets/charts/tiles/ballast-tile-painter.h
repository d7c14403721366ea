#pragma once

#include "model/view/ballast-selection.h"
#include "widgets/charts/tiles/ballast-change-tiles.h"

G_BEGIN_DECLS

typedef struct
{
  gboolean is_dark;
  const char *font_family;
  double font_size; /* in pixels */
  gboolean is_high_contrast;
} BallastStyle;

static inline const BallastPalette *
ballast_style_get_palette (BallastStyle style)
{
  return style.is_high_contrast ? ballast_palette_get_high_contrast (style.is_dark)
                                : ballast_palette_get (style.is_dark);
}

/* Paints the viewport of @scene at the origin, for the screen and for export alike.
 * Where a comparison has two pictures, @picture says which: one scene serves both.
 */
void ballast_paint_scene (cairo_t *cr,
                          const BallastScene *scene,
                          const BallastStyle *style,
                          guint picture);

/* Adds the selection's BallastRects. FALSE if it is too small for a tile, and they are of the one
 * around it. */
gboolean
ballast_scene_outline (const BallastScene *scene, BallastSelection selection, GArray *outlines);

/* Over a painted scene, the callouts last. Those give the BallastRects of their bubbles. */
GArray *ballast_paint_callouts (cairo_t *cr,
                                const BallastScene *scene,
                                const BallastStyle *style,
                                guint picture);
void ballast_paint_outline (cairo_t *cr,
                            const BallastScene *scene,
                            const BallastStyle *style,
                            BallastSelection selection);

void ballast_paint_legend (cairo_t *cr,
                           const BallastView *view,
                           const BallastStyle *style,
                           BallastRect rect);
void ballast_fill_rounded (cairo_t *cr, BallastRect rect, double radius);

/* The same, within the edge that @palette may have. That lies in the gap around @rect. */
void
ballast_fill_shape (cairo_t *cr, const BallastPalette *palette, BallastRect rect, double radius);

/* What is painted of a tile: its share without the gaps, on whole pixels. */
BallastRect ballast_tile_get_painted_rect (const BallastTile *tile);

/* "12 smaller", "(self)", or the title of its node. */
char *ballast_tile_dup_title (const BallastTile *tile);
char *ballast_tile_dup_veiled_title (const BallastTile *tile, const BallastVeil *veil);

/* Usages overlap, so the sum of several is no figure. */
gboolean ballast_tile_has_figure (const BallastTile *tile);

/* The lines of its tooltip below the title. */
char *ballast_tile_dup_figures (const BallastTile *tile, const BallastView *view);

/* Its weight, together with the negative values inside it, which take no room. */
gint64 ballast_tile_get_value (const BallastTile *tile);

G_END_DECLS
