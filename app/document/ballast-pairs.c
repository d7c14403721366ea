#include "app/document/ballast-pairs.h"

#include <glib/gi18n.h>

#include "app/document/ballast-trends.h"

static GPtrArray *
copy_without (GPtrArray *side, BallastSource *source)
{
  GPtrArray *copy = ballast_side_new ();

  for (guint i = 0; i < side->len; i++)
    if (side->pdata[i] != source)
      g_ptr_array_add (copy, g_object_ref (side->pdata[i]));

  return copy;
}

gboolean
ballast_is_on_side (BallastDocument *document, BallastSource *source, BallastSide side)
{
  /* A capture that is shown alone is B only in name. */
  return ballast_document_get_source (document) != NULL &&
         ballast_document_get_side (document, BALLAST_SIDE_A)->len > 0 &&
         g_ptr_array_find (ballast_document_get_side (document, side), source, NULL);
}

void
ballast_toggle_side (BallastDocument *document, BallastSource *source, BallastSide side)
{
  g_autoptr (GPtrArray) a =
      copy_without (ballast_document_get_side (document, BALLAST_SIDE_A), source);
  g_autoptr (GPtrArray) b =
      copy_without (ballast_document_get_side (document, BALLAST_SIDE_B), source);
  gboolean was_alone = ballast_document_get_side (document, BALLAST_SIDE_A)->len == 0;

  /* Of a series, only the capture at its far end stays. */
  if (ballast_document_get_place (document)->is_series)
    g_ptr_array_remove_range (b, side == BALLAST_SIDE_B, b->len - 1);

  /* The capture that was shown alone takes the other side. */
  if (was_alone && side == BALLAST_SIDE_B)
    {
      g_ptr_array_extend_and_steal (a, g_steal_pointer (&b));
      b = ballast_side_new ();
    }
  if (!ballast_is_on_side (document, source, side))
    g_ptr_array_add (side == BALLAST_SIDE_A ? a : b, g_object_ref (source));

  if (a->len > 0)
    ballast_document_compare (document, a, b);
  else
    ballast_document_show (document, b->len > 0 ? b->pdata[0] : source);

  if (a->len == 0 || b->len == 0)
    ballast_document_say (document, _ ("Mark another capture as %s to compare"),
                          a->len == 0 ? "A" : "B");
}

void
ballast_swap_sides (BallastDocument *document)
{
  if (ballast_document_is_comparing (document))
    ballast_document_compare (document, ballast_document_get_side (document, BALLAST_SIDE_B),
                              ballast_document_get_side (document, BALLAST_SIDE_A));
}

/* Negative for a name that says it came first, positive for one that says it came later. */
static int
read_hint (const char *name)
{
  static const char *const earlier[] = { "before", "old",      "base", "baseline",
                                         "prev",   "previous", NULL };
  static const char *const later[] = { "after", "new", "next", NULL };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  g_auto (GStrv) words = g_strsplit_set (lower, " -_.0123456789", -1);
  int hint = 0;

  for (GStrv word = words; *word != NULL; word++)
    hint += g_strv_contains (later, *word) - g_strv_contains (earlier, *word);

  return hint;
}

static char *
dup_side_name (GPtrArray *side)
{
  GFile *file = ballast_source_get_file (side->pdata[0]);
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *folder_name = folder != NULL ? g_file_get_basename (folder) : NULL;

  return g_strjoin (" ", ballast_source_get_label (side->pdata[0]), folder_name, NULL);
}

/* By their names, since "after" sorts before "before"; then by their times; then as given. */
static gboolean
are_reversed (GPtrArray *a, GPtrArray *b)
{
  g_autofree char *name_a = dup_side_name (a);
  g_autofree char *name_b = dup_side_name (b);
  const char *time_a =
      ballast_capture_get_property (ballast_source_get_capture (a->pdata[0]), "time");
  const char *time_b =
      ballast_capture_get_property (ballast_source_get_capture (b->pdata[0]), "time");

  if (read_hint (name_a) != read_hint (name_b))
    return read_hint (name_a) > read_hint (name_b);

  return time_a != NULL && time_b != NULL && g_ascii_isdigit (time_a[0]) &&
         g_ascii_isdigit (time_b[0]) && strcmp (time_a, time_b) > 0;
}

static gboolean
are_alike (GPtrArray *sources, guint n_first, GError **error)
{
  BallastRuns runs = { 0 };
  guint metrics[G_N_ELEMENTS (runs.captures)];

  for (guint i = 0; i < sources->len; i++)
    {
      BallastCapture *capture = ballast_source_get_capture (sources->pdata[i]);

      if (capture == NULL ||
          !ballast_runs_add (&runs, i < n_first ? BALLAST_SIDE_A : BALLAST_SIDE_B, capture,
                             error) ||
          !g_str_equal (ballast_capture_get_format (capture),
                        ballast_capture_get_format (runs.captures[0])))
        return FALSE;
    }

  return ballast_runs_choose_metrics (&runs, NULL, metrics, error);
}

static void
compare_if_alike (BallastDocument *document, GPtrArray *sources, guint n_first)
{
  g_autoptr (GPtrArray) a = ballast_side_new ();
  g_autoptr (GPtrArray) b = ballast_side_new ();
  g_autoptr (GError) error = NULL;

  if (!are_alike (sources, n_first, &error))
    {
      if (error != NULL)
        ballast_document_say (document, "%s", error->message);
      return;
    }

  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add (i < n_first ? a : b, g_object_ref (sources->pdata[i]));

  ballast_document_compare (document, are_reversed (a, b) ? b : a, are_reversed (a, b) ? a : b);
}

static gboolean
has_two_columns (BallastSource *source)
{
  BallastCapture *capture = ballast_source_get_capture (source);
  guint n_choices = 0;
  const BallastChoice *choices =
      capture != NULL ? ballast_capture_get_choices (capture, &n_choices) : NULL;

  return n_choices > 0 && g_str_equal (choices[0].option, "column") &&
         g_str_equal (choices[0].chosen, "after");
}

static void
compare_columns (BallastDocument *document, BallastSource *after)
{
  g_autofree char *label = g_strdup_printf (_ ("%s (before)"), ballast_source_get_label (after));
  g_autoptr (BallastSource) before = ballast_source_new_twin (after, "column", "before");
  g_autoptr (GPtrArray) a = ballast_side_new ();
  g_autoptr (GPtrArray) b = ballast_side_new ();

  ballast_source_set_label (before, label);
  g_ptr_array_add (a, g_object_ref (ballast_document_add (document, before)));
  g_ptr_array_add (b, g_object_ref (after));
  ballast_document_compare (document, a, b);
}

typedef struct
{
  GPtrArray *sources;
  guint n_first;
} Waiting;

static void
free_waiting (gpointer data, GClosure *closure)
{
  g_ptr_array_unref (((Waiting *) data)->sources);
  g_free (data);
}

static gboolean
is_open (BallastDocument *document, BallastSource *source)
{
  return g_list_store_find (G_LIST_STORE (ballast_document_get_sources (document)), source, NULL);
}

static void
on_changed (BallastDocument *document, Waiting *waiting)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_ref (waiting->sources);
  GListModel *listed = ballast_document_get_sources (document);
  guint n_first = waiting->n_first;
  gboolean is_wanted;

  for (guint i = 0; i < sources->len; i++)
    if (ballast_source_is_loading (sources->pdata[i]))
      return;

  /* Not if the user has gone on to something else meanwhile. */
  g_signal_handlers_disconnect_by_data (document, waiting);
  is_wanted = !ballast_document_is_comparing (document) &&
              ballast_document_get_place (document) != NULL &&
              !ballast_document_get_place (document)->is_series &&
              g_ptr_array_find (sources, ballast_document_get_source (document), NULL);
  for (guint i = 0; i < sources->len; i++)
    is_wanted &= is_open (document, sources->pdata[i]);
  if (!is_wanted)
    return;

  if (sources->len == 1 && has_two_columns (sources->pdata[0]))
    {
      compare_columns (document, sources->pdata[0]);
      return;
    }

  if (n_first == 0 && ballast_show_series_if_alike (document, sources))
    return;

  if (sources->len == 1 && g_list_model_get_n_items (listed) == 2)
    {
      g_autoptr (BallastSource) first = g_list_model_get_item (listed, 0);

      g_ptr_array_insert (sources, 0,
                          g_list_model_get_item (listed, first == sources->pdata[0] ? 1 : 0));
    }
  if (n_first > 0 || sources->len == 2)
    compare_if_alike (document, sources, MAX (n_first, 1));
}

void
ballast_pair_when_loaded (BallastDocument *document, GPtrArray *opened, guint n_first)
{
  Waiting *waiting = g_new0 (Waiting, 1);

  *waiting = (Waiting){ copy_without (opened, NULL), n_first };
  g_signal_connect_data (document, "changed", G_CALLBACK (on_changed), waiting, free_waiting,
                         G_CONNECT_AFTER);
}
