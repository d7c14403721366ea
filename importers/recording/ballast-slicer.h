#pragma once

#include "model/capture/ballast-stacks.h"

G_BEGIN_DECLS

/* Follows the stack of a thread whose calls are traced, to find where two calls of one function
 * touch. Only an empty slice of their caller keeps them from looking like one. Start it zeroed.
 */
typedef struct
{
  BallastStackId latest;     /* that lasted for some time */
  BallastStackId shallowest; /* since then */
} BallastSlicer;

/* Call it after every entry and exit. Gives the caller whose empty slice goes before that of
 * @stack, or BALLAST_NONE.
 */
BallastStackId ballast_slicer_step (BallastSlicer *self,
                                    const BallastStacks *stacks,
                                    BallastStackId stack,
                                    gboolean lasts);

G_END_DECLS
