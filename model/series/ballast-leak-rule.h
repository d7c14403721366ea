#pragma once

#include "model/series/ballast-series.h"

G_BEGIN_DECLS

/* Fewer captures may all lie within a warm-up. */
#define BALLAST_AMPLE_SERIES 6

typedef enum
{
  BALLAST_SHAPE_CONSTANT,
  BALLAST_SHAPE_SHRANK,
  BALLAST_SHAPE_FREED,    /* grew, and was given back by the end */
  BALLAST_SHAPE_CHURN,    /* up and down, with no rise beyond that */
  BALLAST_SHAPE_STEP,     /* nearly all of the growth came at once */
  BALLAST_SHAPE_LEVELLED, /* a warm-up, a full ring or pool */
  BALLAST_SHAPE_SLOWING,  /* on its way to that */
  BALLAST_SHAPE_SLIGHT,   /* grows, but by too little to tell */
  BALLAST_SHAPE_INDEX,    /* a container that grew with a cache, which is now full */
  BALLAST_SHAPE_RESULT,   /* what a batch job builds, and frees at exit */
  BALLAST_SHAPE_GROWING,
} BallastShape;

typedef struct
{
  BallastShape shape;
  guint n_rises, n_falls; /* of the intervals between captures */
  guint point;            /* where it stepped or levelled off */
  double largest_fall, largest_change;

  /* These only where it is growing. */
  double rate;           /* for each capture, after the warm-up */
  double chance;         /* that a figure which only wavers would rise so */
  double chance_of_walk; /* that one which drifts at random would */
  gboolean has_fallen;
  gboolean is_of_troughs; /* a sawtooth, of which the troughs were judged */
  gboolean has_doubled;   /* a container, which last grew at @point and may not be full yet */
} BallastJudgement;

/* The rule of docs/leak-rule.md. Growth after the warm-up below @least is slight. */
BallastJudgement ballast_judge_values (const gint64 *values, guint n_points, double least);

/* The same where only some points keep an even pace: @paced lists those, as guints. */
BallastJudgement ballast_judge_paced_values (const gint64 *values,
                                             guint n_points,
                                             const GArray *paced,
                                             double least);

/* Of growing values, picked from among @n_rivals others that waver by as much.
 * FALSE when that makes it too likely a coincidence.
 */
gboolean ballast_judgement_get_confidence (const BallastJudgement *self,
                                           guint n_points,
                                           guint n_rivals,
                                           BallastConfidence *confidence);

G_END_DECLS
