#pragma once

#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* In the place of a metric's name: choose as if no metric were the charged one. */
#define BALLAST_METRIC_DEFAULT "(default)"

typedef enum
{
  BALLAST_PURPOSE_CAPTURE,
  BALLAST_PURPOSE_COMPARISON,
  BALLAST_PURPOSE_SERIES,
} BallastPurpose;

/* What the system holds against the process, where the default metric misses some of that or
 * counts more. Comparisons and series follow it. It may have a negative row, for what others
 * count and it does not.
 */
void ballast_builder_set_charged_metric (BallastBuilder *self, guint metric);

/* For a default that counts all that was ever allocated, which a series cannot use. */
void ballast_builder_set_live_metric (BallastBuilder *self, guint metric);

/* The name of the metric to use. @wanted is the user's choice, which may be NULL, and which
 * the capture may lack.
 */
const char *
ballast_capture_name_metric (BallastCapture *self, BallastPurpose purpose, const char *wanted);

static inline gboolean
ballast_metric_is_named (const char *wanted)
{
  return wanted != NULL && !g_str_equal (wanted, BALLAST_METRIC_DEFAULT);
}

G_END_DECLS
