#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Under a garbage collector a heap is a sawtooth, and only its troughs show what is kept. */
typedef struct
{
  gint64 *values;
  guint *points;
  guint len;
  double step;          /* the mean rise from one point of the series to the next */
  gboolean is_regular;  /* it rises at an even pace, and each fall is over at once */
  gboolean is_tethered; /* it keeps coming back to one straight line, as a random walk does not */
} BallastTroughs;

/* FALSE unless @values are regular or tethered, with enough teeth to judge by. Start @self zeroed.
 */
gboolean ballast_troughs_find (BallastTroughs *self, const gint64 *values, guint n_points);
void ballast_troughs_clear (BallastTroughs *self);

/* For each point of the series, from one trough to a later one. */
double ballast_troughs_get_rate (const BallastTroughs *self, guint from, guint to);

/* Captures miss the moment of a collection, so a trough of a regular sawtooth can be too high by
 * one step's garbage. Whether they go on rising by more than that, and than @least.
 */
gboolean ballast_troughs_rise_beyond_doubt (const BallastTroughs *self, double least);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastTroughs, ballast_troughs_clear)

G_END_DECLS
