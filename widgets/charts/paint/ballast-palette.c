/* Colours are chosen in OKLCH, where one lightness looks alike in every hue. */

#include "widgets/charts/paint/ballast-palette.h"

#include <math.h>

#define MIN_CONTRAST 4.6
#define HIGH_CONTRAST 7.1

typedef struct
{
  double lightness;
  double chroma;
} Tone;

static const struct
{
  double hue;
  double saturation;
} hues[BALLAST_N_TINTS] = {
  [BALLAST_TINT_BLUE] = { 250, 1 },    [BALLAST_TINT_PURPLE] = { 308, 1.1 },
  [BALLAST_TINT_GREEN] = { 158, 0.9 }, [BALLAST_TINT_AMBER] = { 82, 0.95 },
  [BALLAST_TINT_PINK] = { 350, 0.95 }, [BALLAST_TINT_TEAL] = { 202, 0.75 },
  [BALLAST_TINT_ORANGE] = { 52, 1 },   [BALLAST_TINT_LIME] = { 130, 0.85 },
  [BALLAST_TINT_INDIGO] = { 280, 1 },  [BALLAST_TINT_RED] = { 22, 1 },
  [BALLAST_TINT_OTHER] = { 75, 0.2 },  [BALLAST_TINT_UNKNOWN] = { 260, 0.05 },
  [BALLAST_TINT_MIXED] = { 255, 0.2 },
};

static const Tone light_tones[BALLAST_N_SHADES] = {
  { 0.49, 0.13 },   { 0.75, 0.105 }, { 0.825, 0.08 },  { 0.905, 0.047 },
  { 0.835, 0.085 }, { 0.68, 0.145 }, { 0.915, 0.006 }, { 0.96, 0.006 },
};

static const Tone dark_tones[BALLAST_N_SHADES] = {
  { 0.31, 0.06 },  { 0.39, 0.08 }, { 0.34, 0.065 },  { 0.505, 0.105 },
  { 0.49, 0.105 }, { 0.66, 0.13 }, { 0.265, 0.006 }, { 0.305, 0.006 },
};

/* Lightness, chroma and hue; light, then dark. */
static const double change_tones[2][BALLAST_N_FILLS][3] = {
  { { 0.99, 0, 0 },
    { 0.875, 0.008, 260 },
    { 0.8, 0.01, 260 },
    { 0.735, 0.165, 42 },
    { 0.745, 0.125, 250 },
    { 0.745, 0.125, 250 },
    { 0.86, 0.07, 48 },
    { 0.86, 0.06, 250 },
    { 0.945, 0.004, 260 },
    { 0.915, 0.005, 260 } },
  { { 0.225, 0, 0 },
    { 0.41, 0.01, 270 },
    { 0.5, 0.01, 270 },
    { 0.56, 0.17, 38 },
    { 0.535, 0.15, 255 },
    { 0.535, 0.15, 255 },
    { 0.43, 0.075, 42 },
    { 0.42, 0.07, 255 },
    { 0.295, 0.006, 270 },
    { 0.335, 0.008, 270 } },
};

static double
encode (double linear)
{
  linear = CLAMP (linear, 0, 1);
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

static double
decode (double value)
{
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

static BallastColour
from_oklch (double lightness, double chroma, double hue)
{
  double a = chroma * cos (hue * G_PI / 180), b = chroma * sin (hue * G_PI / 180);
  double l = pow (lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow (lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow (lightness - 0.0894841775 * a - 1.2914855480 * b, 3);

  return (BallastColour){ encode (4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                          encode (-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                          encode (-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s) };
}

static double
get_luminance (BallastColour colour)
{
  return 0.2126 * decode (colour.red) + 0.7152 * decode (colour.green) +
         0.0722 * decode (colour.blue);
}

double
ballast_colour_get_contrast (BallastColour a, BallastColour b)
{
  double ratio = (get_luminance (a) + 0.05) / (get_luminance (b) + 0.05);

  return MAX (ratio, 1 / ratio);
}

/* @text faded towards @fill by up to @most, as far as it stays legible. */
static BallastColour
fade (BallastColour text, BallastColour fill, int most_percent)
{
  for (int percent = most_percent; percent > 0; percent -= 2)
    {
      BallastColour faded = ballast_colour_mix (text, fill, percent / 100.0);

      if (ballast_colour_get_contrast (faded, fill) >= MIN_CONTRAST)
        return faded;
    }

  return text;
}

static BallastPaint
make_paint (BallastColour fill, gboolean is_dim)
{
  BallastColour black = { 0.07, 0.07, 0.09 }, white = { 1, 1, 1 };
  BallastColour text =
      ballast_colour_get_contrast (black, fill) > ballast_colour_get_contrast (white, fill) ? black
                                                                                            : white;

  return (BallastPaint){ fill, fade (text, fill, is_dim ? 60 : 4),
                         fade (text, fill, is_dim ? 60 : 28) };
}

static gpointer
new_palette (gpointer is_dark)
{
  const Tone *tones = is_dark != NULL ? dark_tones : light_tones;
  BallastPalette *self = g_new0 (BallastPalette, 1);
  double page = is_dark != NULL ? 0x1e / 255.0 : 1;

  self->page = make_paint ((BallastColour){ page, page, page }, FALSE);
  for (guint tint = 0; tint < BALLAST_N_TINTS; tint++)
    for (guint shade = 0; shade < BALLAST_N_SHADES; shade++)
      self->tiles[tint][shade] =
          make_paint (from_oklch (tones[shade].lightness,
                                  tones[shade].chroma * hues[tint].saturation, hues[tint].hue),
                      shade >= BALLAST_SHADE_DIM_GROUP);

  for (guint fill = 0; fill < BALLAST_N_FILLS; fill++)
    {
      const double *tone = change_tones[is_dark != NULL][fill];

      self->changes[fill] = from_oklch (tone[0], tone[1], tone[2]);
    }
  self->change_text = is_dark != NULL ? (BallastColour){ 1, 1, 1 } : self->page.text;
  self->grew_text = is_dark != NULL ? from_oklch (0.77, 0.14, 45) : from_oklch (0.53, 0.17, 38);
  self->shrank_text = is_dark != NULL ? from_oklch (0.76, 0.115, 252) : from_oklch (0.5, 0.15, 255);
  return self;
}

const BallastPalette *
ballast_palette_get (gboolean is_dark)
{
  static GOnce light = G_ONCE_INIT, dark = G_ONCE_INIT;

  return is_dark ? g_once (&dark, new_palette, &dark) : g_once (&light, new_palette, NULL);
}

/* @fill moved away from @text, which is nearly black or white, until they contrast highly. */
static BallastColour
set_off (BallastColour fill, BallastColour text)
{
  double goal = 1 - round (text.green);

  while (ballast_colour_get_contrast (fill, text) < HIGH_CONTRAST)
    fill = ballast_colour_mix (fill, (BallastColour){ goal, goal, goal }, 0.02);

  return fill;
}

static BallastPaint
sharpen (BallastPaint paint)
{
  double level = get_luminance (paint.text) > get_luminance (paint.fill);
  BallastColour text = { level, level, level };

  return (BallastPaint){ set_off (paint.fill, text), text, text };
}

static gpointer
new_high_contrast_palette (gpointer is_dark)
{
  BallastPalette *self = new_palette (is_dark);
  double edge = is_dark != NULL ? 0.78 : 0.28;

  self->has_edges = TRUE;
  self->edge = (BallastColour){ edge, edge, edge };
  self->page = sharpen (self->page);
  for (guint tint = 0; tint < BALLAST_N_TINTS; tint++)
    for (guint shade = 0; shade < BALLAST_N_SHADES; shade++)
      if (shade != BALLAST_SHADE_SWATCH)
        self->tiles[tint][shade] = sharpen (self->tiles[tint][shade]);

  self->change_text = self->page.text;
  for (guint fill = 0; fill < BALLAST_N_FILLS; fill++)
    self->changes[fill] = set_off (self->changes[fill], self->change_text);
  self->grew_text = set_off (self->grew_text, self->page.fill);
  self->shrank_text = set_off (self->shrank_text, self->page.fill);
  return self;
}

const BallastPalette *
ballast_palette_get_high_contrast (gboolean is_dark)
{
  static GOnce light = G_ONCE_INIT, dark = G_ONCE_INIT;

  return is_dark ? g_once (&dark, new_high_contrast_palette, &dark)
                 : g_once (&light, new_high_contrast_palette, NULL);
}
