#pragma once

#include "model/capture/ballast-capture.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

#define BALLAST_MIN_SERIES 3
#define BALLAST_MAX_BANDS_IN_SERIES 8

typedef enum
{
  BALLAST_CONFIDENCE_POSSIBLE,
  BALLAST_CONFIDENCE_LIKELY,
  BALLAST_CONFIDENCE_VERY_LIKELY,
} BallastConfidence;

/* A step of an owner path. The middle of a very long path is one step without an id. */
typedef struct
{
  char *id;
  char *class_name;
  char *label;   /* of the reference that leads to it */
  guint n_times; /* more than 1 where it stands for the equal steps of a list */
} BallastOwnerStep;

typedef struct _BallastGrowth BallastGrowth;

/* A function, class or region type, and how it went over a series. */
typedef struct
{
  char *name;
  char *last_name; /* as the last capture spells it */
  GArray *sites;   /* for ballast-growth.h; NULL for "(the rest)" and gauges */
  gint64 *values;  /* one for each point */
  gint64 growth;   /* from the first point to the last */
  gint64 rate;     /* for each capture: of a suspect, once the warm-up is over */

  const BallastMetric *own_metric; /* of a count of objects; else NULL */

  char *summary; /* "+450.0 KiB a capture, rose in 7 of 7 intervals" */
  char *reason;  /* sentences: why it is suspected and how sure that is, or why it is not */
  BallastConfidence confidence;

  /* The names that it took in, the fastest first; or NULL. The last few may grow too little to be
   * suspects by themselves.
   */
  GStrv merged;
  guint n_slight;

  guint named; /* the place in the stack of the frame that it is named by */
  const char
      *through; /* of the stack: its next frame with a name, short of the allocator; or NULL */
  GStrv stack;  /* outermost first, the one that grew most; or NULL */
  GArray *path; /* of BallastOwnerStep, from a root to an instance in the last capture; or NULL */
  GArray *brief_path; /* the same for people, with equal steps once */

  /* In graphs, for each point: of its class, or of the entries of its collection; or NULL. */
  gint64 *instances;
  char *instance_class;
} BallastTrend;

/* What several captures of one program say when taken in order. It holds none of
 * them, never changes, and any thread may read it.
 */
typedef struct
{
  gboolean is_of_stacks;  /* the names are mostly functions, not classes or region types */
  gboolean is_of_moments; /* the points are those of one capture */
  gboolean is_pruned;     /* some capture does not list everything by name */
  BallastMetric metric;   /* its total is the last point's */
  guint n_points;
  GStrv labels;
  gint64 *totals;
  BallastGrowth *growth;

  /* Of BallastTrend. The bands are the largest contributors and the suspects, with only names
   * and values; the last is "(the rest)" where needed, so that they add up to the totals.
   */
  GPtrArray *bands;
  GPtrArray *suspects; /* likeliest first; empty when nothing grows steadily */
  GPtrArray *cleared;  /* a few that are large or grew, and why they are no leak */
  GPtrArray *counts;   /* of live objects; only those that grew have a reason */
  GPtrArray *notes;    /* sentences */

  /* For each point: the slowest steady leak that would have been a suspect under any name, and
   * under a name of its own. Both are 0 where that cannot be said.
   */
  gint64 slowest_leak, slowest_leak_alone;

  char *other_growth; /* of a gauge that is no suspect: "Views rose from 30 to 900"; or NULL */
} BallastSeries;

/* What the figures of @trend are in; it may be NULL, for the totals. */
static inline const BallastMetric *
ballast_trend_get_metric (const BallastTrend *trend, const BallastSeries *series)
{
  return trend != NULL && trend->own_metric != NULL ? trend->own_metric : &series->metric;
}

void ballast_refuse_cpu_series (GError **error);

typedef struct _BallastSeriesBuilder BallastSeriesBuilder;

/* Of @state, which may be NULL, only the metric and what is the user's code count. */
BallastSeriesBuilder *ballast_series_builder_new (const BallastViewState *state);
void ballast_series_builder_free (BallastSeriesBuilder *self);

/* Slow. Only the latest capture is kept alive. */
gboolean ballast_series_builder_add (BallastSeriesBuilder *self,
                                     BallastCapture *capture,
                                     const char *label,
                                     GError **error);

/* Slow. The builder can then only be freed. */
BallastSeries *ballast_series_builder_finish (BallastSeriesBuilder *self, GError **error);

/* Whether @capture has enough moments to be a series by itself. */
gboolean ballast_capture_is_series (BallastCapture *capture);

/* Slow. Its points are the moments of such a capture. */
BallastSeries *ballast_series_new_for_moments (BallastCapture *capture,
                                               const BallastViewState *state,
                                               GCancellable *cancellable,
                                               GError **error);

BallastSeries *ballast_series_ref (const BallastSeries *self);
void ballast_series_unref (BallastSeries *self);

/* "8 captures", or "16 moments". */
BallastFigure ballast_series_format_length (const BallastSeries *self);

/* "84.9 MiB → 133.4 MiB over 8 captures", of @trend or, if that is NULL, of the totals. */
char *ballast_series_dup_course (const BallastSeries *self, const BallastTrend *trend);

/* "No steady growth in these 8 captures", for a series whose only suspects are known, if any. */
char *ballast_series_dup_verdict (const BallastSeries *self);

/* A sentence on how slow a leak the series would have shown. */
char *ballast_series_dup_reach (const BallastSeries *self);

/* "possible", "likely", "very likely": for JSON, and for people. */
const char *ballast_confidence_get_name (BallastConfidence confidence);
const char *ballast_confidence_get_label (BallastConfidence confidence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSeriesBuilder, ballast_series_builder_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastSeries, ballast_series_unref)

G_END_DECLS
