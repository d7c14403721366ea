#pragma once

#include <pango/pangocairo.h>

#include "widgets/charts/tiles/ballast-tiles.h"

G_BEGIN_DECLS

/* What an exported picture says. Cairo writes an SVG's letters as outlines, so an unseen layer
 * over them has the text, to select and to search, and the tooltips.
 */
typedef struct
{
  BallastVeil veil; /* of the picture that is being painted */
  GArray *texts;    /* these two are NULL unless the layer is wanted */
  GArray *tips;
} BallastTranscript;

/* It lives as long as @cr. */
BallastTranscript *ballast_transcript_attach (cairo_t *cr, gboolean has_layer);

/* NULL on the screen. */
BallastTranscript *ballast_transcript_get (cairo_t *cr);

/* That of the transcript, and on the screen one that hides nothing. */
const BallastVeil *ballast_transcript_get_veil (cairo_t *cr);

/* Both are in the present coordinates of @cr. A later tip lies over an earlier one. */
void ballast_transcript_add_text (cairo_t *cr, BallastRect line, double size, const char *text);
void
ballast_transcript_add_tip (cairo_t *cr, BallastRect rect, const char *title, const char *figures);

void ballast_transcript_append_svg (const BallastTranscript *self, GString *svg);

G_END_DECLS
