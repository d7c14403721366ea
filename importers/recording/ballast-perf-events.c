#include "importers/recording/ballast-perf-events.h"

#include <glib/gi18n.h>

/* A smaller loss is within the noise of sampling. */
#define NOTABLE_LOSS 0.01

/* As cpu_core, armv8_cortex_a55, armv8_pmuv3_1 and apple_icestorm_pmu. */
static gboolean
is_kind_of_core (BallastSpan unit)
{
  return ballast_span_starts_with (unit, "cpu_") || ballast_span_starts_with (unit, "armv") ||
         (ballast_span_starts_with (unit, "apple_") && ballast_span_ends_with (unit, "_pmu"));
}

char *
ballast_perf_dup_whole_event (const char *name)
{
  BallastSpan unit, event, modifiers;

  if (!ballast_span_cut (ballast_span (name), "/", &unit, &event) || !is_kind_of_core (unit) ||
      !ballast_span_cut_last (event, "/", &event, &modifiers) || event.len == 0)
    return NULL;

  ballast_span_eat (&modifiers, ":");
  return g_strdup_printf ("%.*s%s%s", (int) event.len, event.data, modifiers.len > 0 ? ":" : "",
                          modifiers.data);
}

void
ballast_perf_offer_event (GPtrArray *offered, const char *name)
{
  g_autofree char *whole = ballast_perf_dup_whole_event (name);

  if (whole != NULL && !g_ptr_array_find_with_equal_func (offered, whole, g_str_equal, NULL))
    g_ptr_array_add (offered, g_steal_pointer (&whole));
  g_ptr_array_add (offered, g_strdup (name));
}

gboolean
ballast_perf_event_is_in (const char *name, const char *chosen)
{
  g_autofree char *whole = ballast_perf_dup_whole_event (name);

  return g_str_equal (name, chosen) || g_strcmp0 (whole, chosen) == 0;
}

gboolean
ballast_perf_refuse_event (const char *wanted, GPtrArray *offered, GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (char **) offered->pdata);

  return ballast_fail (error, BALLAST_ERROR_OPTION,
                       _ ("This capture has no event “%s”. It has: %s."), wanted, list);
}

void
ballast_perf_warn_of_loss (BallastBuilder *builder, guint64 n_lost, gint64 n_kept)
{
  g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT, n_lost);
  g_autofree char *text =
      g_strdup_printf (_ ("The recorder lost samples (%s), so the totals are too low. Record "
                          "at a lower rate (-f) or with larger buffers (-m)."),
                       count);

  if ((double) n_lost > NOTABLE_LOSS * (double) n_kept)
    ballast_builder_warn_cut_off (builder, "%s", text);
  else if (n_lost > 0)
    ballast_builder_warn (builder, "%s", text);
}
