/* The layout is in docs/format-br.md. Interned texts hold no tab or newline. */

#include "widgets/export/ballast-writers.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/graph/ballast-keys.h"
#include "model/words/ballast-fact-words.h"

typedef struct
{
  BallastCapture *capture;
  BallastGraph *graph;
  const BallastVeil *veil;
  const BallastObject *objects;
  gboolean keeps_types;
  guint8 *is_described;
  GString *text;
} Writer;

static void
append_cell (Writer *self, const char *text)
{
  g_string_append (g_string_append_c (self->text, '\t'), text);
}

static void
append_text (Writer *self, BallastStringId text)
{
  g_autofree char *covered =
      ballast_veil_cover (self->veil, ballast_capture_get_string (self->capture, text));

  append_cell (self, covered);
}

static BallastStringId
get_description (const Writer *self, const BallastObject *object)
{
  return self->veil->hides_data && ballast_object_tells_contents (object) ? BALLAST_STRING_EMPTY
                                                                          : object->description;
}

static void
append_line (Writer *self, BallastObjectId holder, BallastEdge edge, gboolean may_describe)
{
  const BallastObject *object = &self->objects[edge.object];
  const BallastMetric bytes = { .unit = BALLAST_UNIT_BYTES };

  g_string_append (self->text, ballast_graph_format_id (self->graph, edge.object).text);
  append_cell (self, holder != BALLAST_OBJECT_ROOT
                         ? ballast_graph_format_id (self->graph, holder).text
                         : "");

  if (!may_describe || self->is_described[edge.object])
    g_string_append (self->text, "\t\t\t");
  else
    {
      append_text (self, self->keeps_types ? object->type : object->class_name);
      append_cell (self, object->flags & BALLAST_OBJECT_UNCOUNTED
                             ? ""
                             : ballast_format_exact (&bytes, object->size).text);
      append_text (self, get_description (self, object));
    }

  if (self->veil->hides_data && ballast_capture_is_key (self->capture, edge.label))
    append_cell (self, BALLAST_KEY);
  else
    append_text (self, edge.label);
  g_string_append_c (self->text, '\n');
  self->is_described[edge.object] |= may_describe;
}

static gboolean
is_block (const Writer *self, BallastObjectId object)
{
  return (self->objects[object].flags & BALLAST_OBJECT_SYNTHETIC) == 0;
}

static void
append_references (Writer *self, BallastObjectId holder)
{
  guint32 n_edges;
  const BallastEdge *edges = ballast_graph_get_held (self->graph, holder, &n_edges);

  for (guint32 i = 0; i < n_edges; i++)
    if (is_block (self, edges[i].object))
      append_line (self, holder, edges[i], edges[i].object != holder);
}

static gboolean
has_facts (const Writer *self, const BallastObject *object)
{
  return !(object->flags & BALLAST_OBJECT_UNCOUNTED) ||
         get_description (self, object) != BALLAST_STRING_EMPTY ||
         (self->keeps_types ? object->type : object->class_name) != BALLAST_STRING_EMPTY;
}

static void
append_graph (Writer *self)
{

  /* A line from a block to itself is a reference unless it gives facts. Those that do come first,
   * and in order, since order decides which block of an unrooted cycle stands for it.
   */
  for (BallastObjectId object = 1; object < self->graph->n_objects; object++)
    if (is_block (self, object) && (self->objects[object].flags & BALLAST_OBJECT_UNROOTED) &&
        has_facts (self, &self->objects[object]))
      append_line (self, object, (BallastEdge){ object }, TRUE);

  append_references (self, BALLAST_OBJECT_ROOT);
  for (BallastObjectId object = 1; object < self->graph->n_objects; object++)
    if (is_block (self, object))
      append_references (self, object);
}

/* A report that is cut short counts bytes in its total that it names no block for. */
static void
append_unlisted (Writer *self)
{
  guint metric = ballast_capture_find_metric (self->capture, "bytes");
  gint64 rest =
      metric != BALLAST_NONE ? ballast_capture_get_metric (self->capture, metric)->total : 0;
  guint64 id = G_MAXUINT64;

  for (BallastObjectId object = 1; object < self->graph->n_objects; object++)
    rest -= self->objects[object].size;

  if (rest > 0 && ballast_graph_find (self->graph, id) == BALLAST_NONE)
    g_string_append_printf (self->text,
                            "%" G_GUINT64_FORMAT "\t%" G_GUINT64_FORMAT "\t" BALLAST_UNLISTED
                            "\t%" G_GINT64_FORMAT "\n",
                            id, id, rest);
}

/* Logs in one folder are merged unless their captures differ, so the contents name it. */
static void
prepend_head (Writer *self)
{
  g_autofree char *hash =
      g_compute_checksum_for_string (G_CHECKSUM_MD5, self->text->str, (gssize) self->text->len);
  g_autofree char *time = ballast_capture_dup_fact_text (self->capture, BALLAST_FACT_TIME);
  g_autoptr (GString) head = g_string_new ("# format: blockref 1\n");
  guint n_warnings;
  const char *const *warnings = ballast_capture_get_warnings (self->capture, &n_warnings);

  g_string_append_printf (head, "# capture: %s%s%.12s\n", time != NULL ? time : "",
                          time != NULL ? " " : "", hash);
  for (guint i = 0; i < n_warnings; i++)
    {
      g_autofree char *covered = ballast_veil_cover_warning (self->veil, warnings[i]);
      g_autofree char *warning = ballast_dup_printable (ballast_span (covered));

      g_string_append_printf (head, "# warning_%u: %s\n", i + 1, warning);
    }

  g_string_append (head, "Index\tParent\tType\tSize\tDescrib\tLabel\n");
  g_string_prepend (self->text, head->str);
}

static const char *
find_obstacle (const BallastView *view)
{
  if (ballast_capture_get_graph (view->capture) == NULL)
    return _ ("A .br log needs object references, and this capture has none. Export it as pprof, "
              "folded or csv.");
  if (view->comparison != NULL || view->series != NULL)
    return _ ("A .br log holds one capture. Export each by itself.");
  if (ballast_view_state_has_filters (view->state) || view->pane.top != BALLAST_NODE_ROOT)
    return _ ("A .br log holds the whole graph. Export it without filters or zoom, or export "
              "this view as pprof, folded or csv.");

  return NULL;
}

GBytes *
ballast_view_write_br (const BallastView *view, const BallastVeil *veil, GError **error)
{
  const char *obstacle = find_obstacle (view);
  Writer self = { view->capture, ballast_capture_get_graph (view->capture), veil };

  if (obstacle != NULL)
    {
      ballast_fail (error, BALLAST_ERROR_OPTION, "%s", obstacle);
      return NULL;
    }

  /* Only a log's descriptions give its classes. Of other captures, the class is the type. */
  self.keeps_types = g_str_equal (ballast_capture_get_format (view->capture), "br");
  self.objects = self.graph->objects;
  self.is_described = g_new0 (guint8, self.graph->n_objects);
  self.text = g_string_new (NULL);

  append_graph (&self);
  append_unlisted (&self);
  prepend_head (&self);
  g_free (self.is_described);
  return g_string_free_to_bytes (self.text);
}
