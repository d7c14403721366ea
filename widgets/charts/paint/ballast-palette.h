#pragma once

#include <cairo.h>

#include "model/tree/ballast-legend.h"

G_BEGIN_DECLS

typedef struct
{
  double red, green, blue;
} BallastColour;

typedef enum
{
  BALLAST_SHADE_OUTER, /* groups, by how deep they lie */
  BALLAST_SHADE_MIDDLE,
  BALLAST_SHADE_INNER,
  BALLAST_SHADE_LEAF,
  BALLAST_SHADE_BAR,       /* a flame graph's frames */
  BALLAST_SHADE_SWATCH,    /* legends and tables; carries no text */
  BALLAST_SHADE_DIM_GROUP, /* what a search does not match */
  BALLAST_SHADE_DIM_LEAF,
  BALLAST_N_SHADES,
} BallastShade;

/* A fill, and two colours of text with a contrast of at least 4.5 on it. */
typedef struct
{
  BallastColour fill;
  BallastColour text;
  BallastColour quiet_text;
} BallastPaint;

/* In a comparison colour is change. One colour of text, that of "change_text", is legible on them
 * all. */
typedef enum
{
  BALLAST_FILL_EMPTY, /* the part of a slot that this side does not fill */
  BALLAST_FILL_SAME,
  BALLAST_FILL_UNSURE, /* a change within noise, or of what one side does not list */
  BALLAST_FILL_GREW,
  BALLAST_FILL_SHRANK,
  BALLAST_FILL_GONE,       /* the stripes over an empty slot */
  BALLAST_FILL_GREW_BELOW, /* a frame that changed only through what it calls */
  BALLAST_FILL_SHRANK_BELOW,
  BALLAST_FILL_OUTER_GROUP,
  BALLAST_FILL_INNER_GROUP,
  BALLAST_N_FILLS,
} BallastChangeFill;

typedef struct
{
  BallastColour changes[BALLAST_N_FILLS];
  BallastColour change_text;
  BallastColour grew_text, shrank_text; /* on the page */

  /* In high contrast a line of this colour lies round every shape. */
  gboolean has_edges;
  BallastColour edge;

  BallastPaint page;
  BallastPaint tiles[BALLAST_N_TINTS][BALLAST_N_SHADES];
} BallastPalette;

const BallastPalette *ballast_palette_get (gboolean is_dark);

/* Its text has a contrast of at least 7, and its edges one of 3 with the page and the leaves. */
const BallastPalette *ballast_palette_get_high_contrast (gboolean is_dark);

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

/* As WCAG defines it: from 1 to 21. */
double ballast_colour_get_contrast (BallastColour a, BallastColour b);

static inline BallastColour
ballast_colour_mix (BallastColour from, BallastColour to, double part)
{
  return (BallastColour){ from.red + (to.red - from.red) * part,
                          from.green + (to.green - from.green) * part,
                          from.blue + (to.blue - from.blue) * part };
}

static inline void
ballast_colour_use (cairo_t *cr, BallastColour colour)
{
  cairo_set_source_rgb (cr, colour.red, colour.green, colour.blue);
}

G_END_DECLS
