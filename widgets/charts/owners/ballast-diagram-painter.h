#pragma once

#include "widgets/charts/owners/ballast-diagram.h"

G_BEGIN_DECLS

/* The whole picture at the origin, with its legend, for the screen and for export alike. */
void ballast_paint_diagram (cairo_t *cr,
                            const BallastDiagram *diagram,
                            const BallastStyle *style,
                            double width,
                            double height);

/* Of a card's corners. */
double ballast_card_get_radius (const BallastCard *card);

G_END_DECLS
