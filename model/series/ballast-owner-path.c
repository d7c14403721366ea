#include "model/series/ballast-owner-path.h"

#include "model/base/ballast-veil.h"
#include "model/graph/ballast-keys.h"
#include "model/series/ballast-site-owners.h"

/* Of a longer path, so many steps are kept at each end. */
#define PATH_END 24

/* A list's link may take several steps, as from a node to its array to the next node. */
#define MAX_PERIOD 4
#define LEAST_REPEATS 3

typedef struct
{
  BallastObjectId object;
  BallastStringId class_name;
  const char *label;
  guint n_times;
} Link;

static gboolean
is_index (const char *label)
{
  return g_ascii_isdigit (label[label[0] == '[']);
}

static gboolean
are_alike (const Link *a, const Link *b)
{
  return a->class_name == b->class_name &&
         (g_str_equal (a->label, b->label) || (is_index (a->label) && is_index (b->label)));
}

static guint
count_repeats (const Link *links, guint n_links, guint period)
{
  guint end = period;

  while (end < n_links && are_alike (&links[end], &links[end - period]))
    end++;

  return end / period;
}

/* Keeps the last round of each run, so that the path still ends at its object. */
static void
drop_repeats (GArray *array)
{
  Link *links = (gpointer) array->data;
  guint n_kept = 0;

  for (guint next = 0; next < array->len;)
    {
      guint period = 1, n_times;

      while ((n_times = count_repeats (links + next, array->len - next, period)) < LEAST_REPEATS &&
             period < MAX_PERIOD)
        period++;
      if (n_times < LEAST_REPEATS)
        period = n_times = 1;

      next += (n_times - 1) * period;
      for (guint i = 0; i < period; i++)
        {
          links[n_kept] = links[next++];
          links[n_kept++].n_times = n_times;
        }
    }

  g_array_set_size (array, n_kept);
}

static GArray *
list_links (BallastCapture *capture, BallastObjectId object, gboolean is_brief)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  g_autoptr (GArray) edges = ballast_graph_dup_path (graph, object);
  GArray *links = g_array_sized_new (FALSE, FALSE, sizeof (Link), edges->len);

  for (guint i = 0; i < edges->len; i++)
    {
      BallastEdge edge = g_array_index (edges, BallastEdge, i);
      Link link = {
        edge.object,
        is_brief ? ballast_object_get_kind_name (capture, edge.object)
                 : graph->objects[edge.object].class_name,
        ballast_capture_is_key (capture, edge.label)
            ? BALLAST_KEY
            : ballast_capture_get_string (capture, edge.label),
        1,
      };

      g_array_append_val (links, link);
    }

  if (is_brief)
    drop_repeats (links);
  return links;
}

GArray *
ballast_owner_path_new (BallastCapture *capture,
                        BallastObjectId object,
                        gboolean is_brief,
                        GStringChunk *texts)
{
  g_autoptr (GArray) links = list_links (capture, object, is_brief);
  GArray *path = g_array_new (FALSE, FALSE, sizeof (BallastOwnerStep));

  for (guint i = 0; i < links->len; i++)
    {
      const Link *link = &g_array_index (links, Link, i);
      g_autofree char *id = ballast_object_dup_step (
          ballast_capture_get_graph (capture), ballast_capture_get_strings (capture), link->object);
      BallastOwnerStep step = { g_string_chunk_insert (texts, id),
                                g_string_chunk_insert (
                                    texts, ballast_capture_get_string (capture, link->class_name)),
                                g_string_chunk_insert (texts, link->label), link->n_times };

      if (i == PATH_END && links->len > 2 * PATH_END + 1)
        {
          g_autofree char *gap =
              g_strdup_printf ("(%s more)", ballast_format_count (links->len - 2 * PATH_END).text);

          step = (BallastOwnerStep){ "", g_string_chunk_insert (texts, gap), "", 1 };
          i = links->len - PATH_END - 1;
        }
      g_array_append_val (path, step);
    }

  return path;
}
