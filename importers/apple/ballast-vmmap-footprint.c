/* The header's physical footprint, by region. Each is charged its dirty + swapped. What the GPU
 * wrote to memory that the process owns but has not mapped is charged too, though it is only
 * resident. The difference that is left, which may be negative, is unattributed: scaling the
 * regions to fit would make all of them seem to grow when one does.
 */

#include "importers/apple/ballast-vmmap-footprint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/capture/ballast-builder-rewrite.h"
#include "model/capture/ballast-metric-choice.h"

guint
ballast_apple_add_footprint_metric (BallastBuilder *builder)
{
  guint metric = ballast_builder_add_metric (builder, BALLAST_FOOTPRINT_METRIC, _ ("Footprint"),
                                             BALLAST_UNIT_BYTES,
                                             _ ("Memory that counts toward the process's limit, "
                                                "including memory that is not mapped into it."));

  ballast_builder_set_charged_metric (builder, metric);
  return metric;
}

void
ballast_apple_charge_record (BallastBuilder *builder,
                             BallastRecordId record,
                             guint metric,
                             gint64 bytes)
{
  BallastCapture *capture = ballast_builder_get_unfinished (builder);
  BallastStringId texts[BALLAST_MAX_ATTRIBUTES];
  gint64 values[BALLAST_MAX_METRICS] = { 0 };

  values[metric] = bytes;
  for (guint i = 0; i < ballast_capture_get_n_attributes (capture); i++)
    texts[i] = ballast_capture_get_record_texts (capture, i)[record];
  ballast_builder_add_record (builder, ballast_capture_get_record_stacks (capture)[record], texts,
                              values);
}

static gint64
get_value (BallastCapture *capture, const char *name, BallastRecordId record)
{
  guint metric = ballast_capture_find_metric (capture, name);

  return metric != BALLAST_NONE ? ballast_capture_get_record_values (capture, metric)[record] : 0;
}

static gint64
get_owned_but_clean (BallastCapture *capture, BallastRecordId record)
{
  guint type = ballast_capture_find_attribute (capture, "type");
  const char *name = ballast_capture_get_string (
      capture, ballast_capture_get_record_texts (capture, type)[record]);

  if (g_ascii_strncasecmp (name, "owned ", strlen ("owned ")) != 0)
    return 0;

  return MAX (get_value (capture, "resident", record) - get_value (capture, "dirty", record), 0);
}

/* Gives what is left of @gap. */
static gint64
charge_records (BallastBuilder *builder, guint written, guint metric, gint64 gap)
{
  BallastCapture *capture = ballast_builder_get_unfinished (builder);

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    {
      gint64 owned = MIN (get_owned_but_clean (capture, record), MAX (gap, 0));

      gap -= owned;
      ballast_apple_charge_record (builder, record, metric,
                                   ballast_capture_get_record_values (capture, written)[record] +
                                       owned);
    }

  return gap;
}

static void
add_unattributed (BallastBuilder *builder, guint metric, gint64 bytes)
{
  BallastCapture *capture = ballast_builder_get_unfinished (builder);
  BallastStringId name = ballast_builder_intern (builder, ballast_span (BALLAST_UNATTRIBUTED));
  BallastStringId texts[BALLAST_MAX_ATTRIBUTES] = { 0 };
  gint64 values[BALLAST_MAX_METRICS] = { 0 };

  texts[ballast_capture_find_attribute (capture, "kind")] =
      ballast_builder_intern (builder, ballast_span (BALLAST_KIND_OTHER));
  texts[ballast_capture_find_attribute (capture, "type")] = name;
  values[metric] = bytes;
  ballast_builder_add_record (builder, BALLAST_STACK_ROOT, texts, values);
  ballast_builder_describe (
      builder, name,
      _ ("The part of the physical footprint that no region accounts for. It is negative if "
         "regions have dirty memory that does not count toward the footprint."));
}

/* In steps no finer than the header's figure, so that the rest does not seem to creep while that
 * stands still and a region shrinks. A power of two leaves round figures as they are.
 */
static gint64
get_step (BallastAppleSize footprint)
{
  return (gint64) 2 << g_bit_storage ((gulong) footprint.rounding);
}

void
ballast_vmmap_add_footprint (BallastBuilder *builder, BallastAppleSize footprint, gint64 rounding)
{
  guint written =
      ballast_capture_find_metric (ballast_builder_get_unfinished (builder), "dirty_swapped");
  gint64 step = get_step (footprint), listed, whole, gap;
  guint metric;

  if (written == BALLAST_NONE || footprint.value == 0 || ballast_builder_has_failed (builder))
    return;

  /* Rows that a cut took away become "(unlisted)", as in the other metrics. */
  listed = ballast_builder_get_listed (builder, written);
  whole = ballast_builder_get_whole (builder, written);
  gap = footprint.value - (whole - listed > rounding ? whole : listed);

  metric = ballast_apple_add_footprint_metric (builder);
  rounding = ballast_apple_sum (rounding, footprint.rounding);
  gap = charge_records (builder, written, metric, gap);
  if (ABS (gap) > rounding)
    add_unattributed (builder, metric, gap - (gint64) remainder ((double) gap, (double) step));
  ballast_builder_declare_total (builder, metric, footprint.value,
                                 ballast_apple_sum (rounding, step));
}
