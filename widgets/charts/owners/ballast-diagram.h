#pragma once

#include "widgets/charts/owners/ballast-diagram-parts.h"

G_BEGIN_DECLS

/* Quick, and independent of fonts. */
BallastDiagram *ballast_diagram_new (const BallastNeighbourhood *neighbourhood,
                                     double font_size,
                                     double width,
                                     double height);
void ballast_diagram_free (BallastDiagram *self);

/* The card at a point, and the next from @card in a direction. Either may be BALLAST_NONE. */
guint ballast_diagram_pick (const BallastDiagram *self, double x, double y);
guint ballast_diagram_step (const BallastDiagram *self, guint card, int dx, int dy);

/* The whole picture at the origin, with its legend, for the screen and for export alike. */
void ballast_paint_diagram (cairo_t *cr,
                            const BallastDiagram *diagram,
                            const BallastStyle *style,
                            double width,
                            double height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastDiagram, ballast_diagram_free)

G_END_DECLS
