#include "importers/symbols/ballast-unnamed-share.h"

#include "model/capture/ballast-builder-rewrite.h"

/* A bare number is mostly generated code, which no binary would name. */
static gboolean
lacks_symbol (BallastCapture *capture, BallastStringId name)
{
  const BallastAddress *address = ballast_capture_get_address (capture, name);

  return address != NULL && address->kind != BALLAST_ADDRESS_UNMAPPED;
}

/* A stated self stands in place of the stacks'. */
static double
sum_unsymbolised (BallastCapture *capture, guint metric)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  const BallastStackId *record_stacks = ballast_capture_get_record_stacks (capture);
  const gint64 *values = ballast_capture_get_record_values (capture, metric);
  g_autoptr (GHashTable) stated = g_hash_table_new (NULL, NULL);
  guint n_rows;
  const BallastStatedRow *rows = ballast_capture_get_stated_rows (capture, &n_rows);
  double sum = 0;

  for (guint i = 0; i < n_rows; i++)
    if (rows[i].metric == metric && rows[i].self != BALLAST_UNKNOWN &&
        lacks_symbol (capture, rows[i].name))
      {
        g_hash_table_add (stated, GUINT_TO_POINTER (rows[i].name));
        sum += (double) rows[i].self;
      }

  for (BallastRecordId i = 0; i < ballast_capture_get_n_records (capture); i++)
    {
      BallastStringId name =
          stacks->frames.items[stacks->stacks.items[record_stacks[i]].frame].name;

      if (lacks_symbol (capture, name) && !g_hash_table_contains (stated, GUINT_TO_POINTER (name)))
        sum += (double) values[i];
    }

  return sum;
}

void
ballast_builder_state_unnamed_share (BallastBuilder *builder, gboolean is_outdated)
{
  BallastCapture *capture = ballast_builder_get_unfinished (builder);
  guint metric = ballast_capture_get_default_metric (capture);
  gint64 whole = ballast_builder_get_whole (builder, metric);
  double sum = sum_unsymbolised (capture, metric);

  if (whole > 0 && sum >= 0 &&
      (is_outdated || ballast_capture_find_fact (capture, BALLAST_FACT_UNSYMBOLISED) == NULL))
    ballast_builder_set_fact (
        builder, (BallastFact){ BALLAST_FACT_UNSYMBOLISED, BALLAST_VALUE_SHARE,
                                sum < (double) whole ? (gint64) sum : whole, .whole = whole,
                                .text = ballast_capture_get_metric (capture, metric)->name });
}
