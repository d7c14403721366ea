#include "app/window/document/ballast-examples.h"

#include <glib/gi18n.h>

static const BallastExample examples[] = {
  { "harbor.vmmap.txt", N_ ("Harbor memory"), N_ ("A game's memory"), N_ ("vmmap, from iOS") },
  { "harbor.malloc_history.txt", N_ ("Harbor allocations"), N_ ("Allocations by call stack"),
    N_ ("malloc_history, from iOS") },
  { "harbor-next.malloc_history.txt", N_ ("Harbor allocations, next build"),
    N_ ("Before and after"), N_ ("Two builds, compared"), .baseline = 1 },
  { "harbor-session", NULL, N_ ("A leak"), N_ ("Eight minutes of play"), .n_minutes = 8 },
  { "harbor.dyld.txt", N_ ("Harbor launches") },
  { "harbor-next.dyld.txt", N_ ("Harbor launches, next build"), N_ ("Launch time"),
    N_ ("Ten launches before and after"), .baseline = 4 },
  { "harbor.simpleperf.txt", N_ ("Harbor CPU"), N_ ("CPU time by function"),
    N_ ("simpleperf, from Android") },
  { "harbor.gecko.json", N_ ("Harbor frames"), N_ ("A hitch"),
    N_ ("Three seconds, on a timeline") },
  { "harbor.br", N_ ("Harbor server"), N_ ("Object references"),
    N_ ("A .br log, from its server") },
};

const BallastExample *
ballast_get_examples (guint *n)
{
  *n = G_N_ELEMENTS (examples);
  return examples;
}

/* As text, so that a review of an example holds it. */
static BallastSource *
add (BallastDocument *document, const char *name, const char *label)
{
  g_autofree char *path = g_strconcat ("/io/github/ballast/Ballast/examples/", name, NULL);
  g_autoptr (GBytes) text = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  g_autoptr (BallastSource) source = ballast_source_new_for_text (text, label);

  return ballast_workspace_add (ballast_document_get_workspace (document), source);
}

static void
show (BallastDocument *document, const BallastExample *example)
{
  BallastPlace place = { { ballast_side_new (), ballast_side_new () },
                         example->n_minutes > 0,
                         ballast_view_state_new () };
  const BallastExample *baseline = &examples[example->baseline];

  if (example->baseline > 0)
    g_ptr_array_add (place.sides[BALLAST_SIDE_A],
                     g_object_ref (add (document, baseline->file, _ (baseline->label))));
  if (!place.is_series)
    g_ptr_array_add (place.sides[BALLAST_SIDE_B],
                     g_object_ref (add (document, example->file, _ (example->label))));

  for (guint minute = 1; minute <= example->n_minutes; minute++)
    {
      g_autofree char *path = g_strdup_printf ("%s/minute-%u.txt", example->file, minute);
      g_autofree char *label = g_strdup_printf (_ ("Minute %u"), minute);

      g_ptr_array_add (place.sides[BALLAST_SIDE_B], g_object_ref (add (document, path, label)));
    }

  ballast_document_visit (document, place);
}

void
ballast_open_example (BallastDocument *document, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    if (g_str_equal (name, examples[i].file) || (name[0] == '\0' && i == 0))
      show (document, &examples[i]);
    else if (name[0] == '\0' && examples[i].n_minutes == 0)
      add (document, examples[i].file, _ (examples[i].label));
}
