#include "app/document/ballast-trends.h"

#include "model/ballast-moments.h"
#include "model/view/ballast-pins.h"

static const char *
get_property (BallastSource *source, const char *key)
{
  return ballast_capture_get_property (ballast_source_get_capture (source), key);
}

static gboolean
are_alike (BallastSource *a, BallastSource *b)
{
  BallastCapture *first = ballast_source_get_capture (a), *second = ballast_source_get_capture (b);

  return first != NULL && second != NULL && !ballast_capture_is_of_moments (first) &&
         !ballast_capture_is_of_moments (second) &&
         g_str_equal (ballast_capture_get_format (first), ballast_capture_get_format (second)) &&
         g_strcmp0 (get_property (a, "process"), get_property (b, "process")) == 0;
}

static GPtrArray *
list_alike (BallastDocument *document, BallastSource *model)
{
  GListModel *sources = ballast_document_get_sources (document);
  GPtrArray *alike = ballast_side_new ();

  for (guint i = 0; model != NULL && i < g_list_model_get_n_items (sources); i++)
    {
      g_autoptr (BallastSource) source = g_list_model_get_item (sources, i);

      if (are_alike (model, source))
        g_ptr_array_add (alike, g_steal_pointer (&source));
    }

  return alike;
}

/* Folded stacks do not say what they weigh, so they may be bytes. */
static gboolean
is_series (GPtrArray *sources)
{
  BallastCapture *capture =
      sources->len >= BALLAST_MIN_SERIES ? ballast_source_get_capture (sources->pdata[0]) : NULL;

  for (guint i = 0; capture != NULL && i < ballast_capture_get_n_metrics (capture); i++)
    if (ballast_capture_get_metric (capture, i)->unit == BALLAST_UNIT_BYTES)
      return TRUE;

  return capture != NULL && g_str_equal (ballast_capture_get_format (capture), "folded");
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return strcmp (get_property (*(BallastSource **) a, "time"),
                 get_property (*(BallastSource **) b, "time"));
}

/* By the captures' own times if all have one; else they stay in the natural order of their names.
 */
static void
visit (BallastDocument *document, GPtrArray *sources)
{
  gboolean have_times = TRUE;

  for (guint i = 0; i < sources->len && have_times; i++)
    have_times = get_property (sources->pdata[i], "time") != NULL &&
                 g_ascii_isdigit (get_property (sources->pdata[i], "time")[0]);
  if (have_times)
    g_ptr_array_sort (sources, compare_times);

  ballast_document_visit (document,
                          (BallastPlace){ { ballast_side_new (), g_ptr_array_ref (sources) },
                                          TRUE,
                                          ballast_view_state_new () });
}

gboolean
ballast_can_show_series (BallastDocument *document)
{
  g_autoptr (GPtrArray) alike = list_alike (document, ballast_document_get_source (document));

  return is_series (alike);
}

void
ballast_show_series (BallastDocument *document)
{
  g_autoptr (GPtrArray) alike = list_alike (document, ballast_document_get_source (document));

  if (is_series (alike))
    visit (document, alike);
}

gboolean
ballast_show_series_if_alike (BallastDocument *document, GPtrArray *opened)
{
  g_autoptr (GPtrArray) series = list_alike (document, ballast_document_get_source (document));
  guint n_loaded = 0;

  for (guint i = series->len; i-- > 0 && opened->len > 1;)
    if (!g_ptr_array_find (opened, series->pdata[i], NULL))
      g_ptr_array_remove_index (series, i);
  for (guint i = 0; i < opened->len; i++)
    n_loaded += ballast_source_get_capture (opened->pdata[i]) != NULL;

  if (!is_series (series) || series->len < n_loaded)
    return FALSE;

  visit (document, series);
  return TRUE;
}

/* A moment becomes an entry of the list, so that it can also be seen alone. */
static BallastSource *
dup_point (BallastDocument *document, const BallastSeries *series, guint point)
{
  GPtrArray *sources = ballast_document_get_side (document, BALLAST_SIDE_B);
  BallastSource *whole = ballast_document_get_source (document);
  g_autoptr (BallastSource) twin = NULL;
  g_autofree char *number = NULL;
  g_autofree char *label = NULL;

  if (!series->is_of_moments)
    return g_object_ref (sources->pdata[point]);

  number = g_strdup_printf ("%u", point + 1);
  label = g_strdup_printf ("%s #%s", ballast_source_get_label (whole), series->labels[point]);
  twin = ballast_source_new_twin (whole, BALLAST_MOMENT_OPTION, number);
  ballast_source_set_label (twin, label);
  return g_object_ref (ballast_document_add (document, twin));
}

void
ballast_compare_points (BallastDocument *document, guint first, guint second)
{
  const BallastView *view = ballast_document_get_view (document);
  g_autoptr (BallastSeries) series =
      view != NULL && view->series != NULL ? ballast_series_ref (view->series) : NULL;
  BallastPlace place;

  if (series == NULL || first == second || MAX (first, second) >= series->n_points)
    return;

  place = (BallastPlace){ { ballast_side_new (), ballast_side_new () },
                          FALSE,
                          ballast_view_state_new () };
  g_ptr_array_add (place.sides[BALLAST_SIDE_A], dup_point (document, series, MIN (first, second)));
  g_ptr_array_add (place.sides[BALLAST_SIDE_B], dup_point (document, series, MAX (first, second)));
  ballast_text_set (&place.state->metric, series->metric.name);
  ballast_document_visit (document, place);
}

void
ballast_mark_as_known (BallastDocument *document, const char *name, const char *reason)
{
  g_auto (GStrv) known = g_strdupv (ballast_document_get_known (document));
  g_autofree char *pin = ballast_name_dup_pin (name);

  ballast_remarks_set (&known, pin, reason);
  ballast_document_judge_by (document, ballast_document_get_budget (document), known);
}
