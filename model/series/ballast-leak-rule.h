#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define BALLAST_MIN_SERIES 3

/* Fewer captures may all lie within a warm-up. */
#define BALLAST_AMPLE_SERIES 6

typedef enum
{
  BALLAST_CONFIDENCE_POSSIBLE,
  BALLAST_CONFIDENCE_LIKELY,
  BALLAST_CONFIDENCE_VERY_LIKELY,
} BallastConfidence;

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
  guint n_paced;          /* the points that it was judged by */
  guint point;            /* where it stepped or levelled off */
  double largest_fall, largest_change;

  /* These only where it is growing. */
  double rate;           /* for each capture, after the warm-up */
  double chance;         /* that a figure which only wavers would rise so */
  double chance_of_walk; /* that one which drifts at random would */
  gboolean has_fallen;
  gboolean is_of_troughs;       /* a sawtooth, of which the troughs were judged */
  gboolean has_doubled;         /* a container, which last grew at @point and may not be full yet */
  BallastConfidence confidence; /* once it is weighed */
} BallastJudgement;

/* The rule of docs/leak-rule.md. Growth after the warm-up below @least is slight. @points lists
 * those that keep an even pace, as guints; NULL stands for all.
 */
BallastJudgement
ballast_judge_values (const gint64 *values, guint n_points, const GArray *points, double least);

/* Whether it is growing, and too surely for a coincidence among @n_rivals others that waver by as
 * much. Sets its confidence.
 */
gboolean ballast_judgement_weigh (BallastJudgement *self, guint n_rivals);

/* For JSON and options: "possible", "likely", "very likely". */
const char *ballast_confidence_get_name (BallastConfidence confidence);

G_END_DECLS
