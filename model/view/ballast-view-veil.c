#include "model/view/ballast-view-veil.h"

/* Whether the search finds blocks by what they contain, and none by its class. */
static gboolean
searches_contents (const BallastView *view)
{
  BallastGraph *graph = view->filtered->base->schema.graph;
  gboolean has_match = FALSE;

  if (view->search == NULL || graph == NULL)
    return FALSE;

  for (BallastObjectId id = 1; id < graph->n_objects; id++)
    {
      const BallastObject *object = &graph->objects[id];

      if (view->search->names[object->class_name])
        return FALSE;

      has_match |=
          ballast_object_tells_contents (object) && view->search->names[object->description];
    }

  return has_match;
}

BallastVeil
ballast_view_get_veil (const BallastView *view, gboolean keeps_homes, gboolean keeps_strings)
{
  static const char *const with_contents[] = { "br",    "gs-mem-report", "heap",
                                               "leaks", "memgraph",      NULL };
  BallastVeil veil = { !keeps_homes, !keeps_strings };

  if (view != NULL && !keeps_strings)
    {
      const char *format = ballast_capture_get_format (view->capture);

      veil.hides_literals = g_str_equal (format, "gs-mem-report");
      veil.hides_excerpts = g_strv_contains (with_contents, format);
      veil.search = searches_contents (view) ? view->state->search : NULL;
    }

  return veil;
}
