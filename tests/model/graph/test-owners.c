#include "model/words/ballast-details-parts.h"
#include "model/words/ballast-details.h"
#include "tests/model/graph/graphs.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"
#include "widgets/charts/owners/ballast-diagram.h"

#define MILLION 1000000
#define FAR 1000

static const char leaks_report[] =
    "leaks Report Version: 4.0\n"
    "Process 7: 6 leaks for 4384 total leaked bytes.\n"
    "    6 (4.28K) << TOTAL >>\n"
    "      1 (4.00K) ROOT LEAK: <Barn 0x1000> [4096]\n"
    "      2 (64 bytes) ROOT CYCLE: <Hive 0x2000> [32]\n"
    "         1 (32 bytes) queen --> ROOT CYCLE: <Bee 0x2100> [32]\n"
    "            home --> CYCLE BACK TO <Hive 0x2000> [32]\n"
    "      3 (224 bytes) ROOT CYCLE: <Grove 0x3000> [32]\n"
    "         2 (192 bytes) __strong first --> ROOT CYCLE: <Sapling 0x3100> [64]\n"
    "            1 (128 bytes) tag --> ROOT CYCLE: <Orchard.(Tag in $10a0) 0x3200> [128]\n"
    "               __strong grove --> CYCLE BACK TO <Grove 0x3000> [32]\n";

/* Brute force: the fewest steps, at least one, from @start to each object without @removed. */
static int *
measure (BallastGraph *graph, BallastObjectId start, BallastObjectId removed)
{
  const BallastObject *objects = graph->objects;
  guint32 n_objects = graph->n_objects;
  int *steps = g_new (int, n_objects);

  for (BallastObjectId object = 0; object < n_objects; object++)
    steps[object] = FAR;

  for (guint32 i = 0; i < n_objects * n_objects; i++)
    {
      BallastObjectId holder = i % n_objects;
      guint32 n_edges;
      const BallastEdge *edge = ballast_graph_get_held (graph, holder, &n_edges);

      for (; n_edges-- > 0; edge++)
        if (edge->object != removed && edge->object != holder &&
            (~objects[holder].flags | objects[edge->object].flags) & BALLAST_OBJECT_UNROOTED)
          steps[edge->object] = MIN (steps[edge->object], holder == start ? 1 : steps[holder] + 1);
    }

  return steps;
}

static guint
count_edges (BallastGraph *graph,
             BallastObjectId holder,
             BallastObjectId held,
             BallastStringId label)
{
  guint32 n_edges, n = 0;
  const BallastEdge *edge = ballast_graph_get_held (graph, holder, &n_edges);

  for (; n_edges-- > 0; edge++)
    n += edge->object == held && (label == BALLAST_NONE || edge->label == label);

  return n;
}

static void
assert_leads (BallastGraph *graph, BallastObjectId from, const GArray *steps, BallastObjectId to)
{
  for (guint i = 0; i < steps->len; i++)
    {
      BallastEdge step = g_array_index (steps, BallastEdge, i);

      g_assert_cmpuint (count_edges (graph, from, step.object, step.label), >, 0);
      from = step.object;
    }

  g_assert_cmpuint (from, ==, to);
}

static void
assert_other_holders (BallastGraph *graph, const BallastOwners *owners, BallastObjectId object)
{
  const BallastLink *links = (gconstpointer) owners->holders->data;
  const gint64 *retained = ballast_graph_get_retained (graph);
  g_autofree guint32 *counts = g_new0 (guint32, graph->n_objects);

  if (owners->path->len > 1)
    counts[g_array_index (owners->path, BallastEdge, owners->path->len - 2).object] = 1;
  for (guint i = 0; i < owners->holders->len; i++)
    {
      counts[links[i].edge.object] += links[i].n_references;
      g_assert_true (i == 0 ||
                     retained[links[i - 1].edge.object] >= retained[links[i].edge.object]);
    }

  for (BallastObjectId holder = 1; holder < graph->n_objects; holder++)
    g_assert_cmpuint (counts[holder], ==, count_edges (graph, holder, object, BALLAST_NONE));
}

static void
assert_owners (BallastCapture *capture, BallastObjectId object, int **from, int **without)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  g_autoptr (BallastOwners) owners = ballast_owners_new (capture, object);
  gboolean holds_itself = count_edges (graph, object, object, BALLAST_NONE) > 0;
  guint n_dominators = 0;

  assert_leads (graph, BALLAST_OBJECT_ROOT, owners->path, object);
  g_assert_cmpint (owners->path->len, ==, from[BALLAST_OBJECT_ROOT][object]);
  assert_leads (graph, object, owners->cycle, object);
  g_assert_cmpint (owners->cycle->len, ==,
                   from[object][object] < FAR ? from[object][object] : holds_itself);
  assert_other_holders (graph, owners, object);

  for (BallastObjectId other = 1; other < graph->n_objects; other++)
    g_assert_cmpint (owners->in_cycle[other], ==,
                     (from[object][other] < FAR && from[other][object] < FAR) ||
                         (other == object && holds_itself));

  /* Dominators lie on every path, and so in the order of this one. */
  for (guint i = 0; i + 1 < owners->path->len; i++)
    {
      BallastObjectId step = g_array_index (owners->path, BallastEdge, i).object;

      if (without[step][object] == FAR)
        g_assert_cmpuint (g_array_index (owners->dominators, BallastEdge, n_dominators++).object,
                          ==, step);
    }
  g_assert_cmpuint (owners->dominators->len, ==, n_dominators);
}

static void
test_agrees_with_brute_force (void)
{
  for (guint32 seed = 0; seed < 120; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_graph (seed);
      BallastGraph *graph = ballast_capture_get_graph (capture);
      g_autoptr (GPtrArray) from = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GPtrArray) without = g_ptr_array_new_with_free_func (g_free);

      for (BallastObjectId object = 0; object < graph->n_objects; object++)
        {
          g_ptr_array_add (from, measure (graph, object, BALLAST_NONE));
          g_ptr_array_add (without, measure (graph, BALLAST_OBJECT_ROOT, object));
        }
      for (BallastObjectId object = 1; object < graph->n_objects; object++)
        assert_owners (capture, object, (int **) from->pdata, (int **) without->pdata);
    }
}

/* A hub that a million blocks hold; or one that ends a chain of a million, and holds them all. */
static void
test_a_million_stay_bounded (gconstpointer is_chain)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (BallastObjectId));
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastNeighbourhood) around = NULL;
  g_autoptr (BallastDiagram) diagram = NULL;
  const BallastObjectId hub = MILLION + 1;

  for (BallastObjectId block = 1; block <= MILLION; block++)
    {
      add_reference (ends, is_chain != NULL ? block - 1 : BALLAST_OBJECT_ROOT, block);
      add_reference (ends, is_chain != NULL ? hub : block, is_chain != NULL ? block : hub);
    }
  add_reference (ends, MILLION, hub);

  capture = new_graph (hub, ends);
  around = ballast_neighbourhood_new (capture, hub);
  diagram = ballast_diagram_new (around, 13, 1920, 1080);
  g_assert_cmpuint (diagram->cards->len, <, 50);
  if (is_chain != NULL)
    {
      g_assert_cmpuint (around->path.length, ==, MILLION + 1);
      g_assert_cmpuint (around->held.length, ==, MILLION - 1);
      g_assert_cmpuint (around->cycle_length, ==, 2);
    }
  else
    {
      g_assert_cmpuint (around->holders.length, ==, MILLION - 1);
      g_assert_cmpuint (ballast_neighbours_get (&around->holders, 0)->object, ==, MILLION);
      g_assert_cmpuint (ballast_neighbours_get (&around->holders, 0)->n_references, ==, 2);
    }
}

static void
test_leaks_start_at_their_largest_cycle (void)
{
  g_autoptr (BallastCapture) capture = import_text (leaks_report);
  g_autoptr (BallastNeighbourhood) around =
      ballast_neighbourhood_new (capture, ballast_neighbourhood_suggest (capture));

  g_assert_cmpuint (around->centre, ==,
                    ballast_graph_find (ballast_capture_get_graph (capture), 0x3000));
  g_assert_true (around->has_leaked_roots);
  g_assert_cmpuint (around->cycle_length, ==, 3);
  g_assert_cmpuint (around->loop.length, ==, 2);
  g_assert_cmpuint (around->holders.length + around->held.length, ==, 0);
  g_assert_cmpstr (around->closing_field, ==, "Orchard.Tag.grove");
}

/* The larger storage only points into itself. */
static void
test_block_that_retains_itself (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("leaks Report Version: 4.0\n"
                   "    1 (640 bytes) ROOT CYCLE: <Swift._SetStorage<Int> 0x10> [640]\n"
                   "       _rawElements --> CYCLE BACK TO <Swift._SetStorage<Int> 0x10> [640]\n"
                   "    1 (32 bytes) ROOT CYCLE: <Hive 0x2000> [32]\n"
                   "       __strong keeper --> CYCLE BACK TO <Hive 0x2000> [32]\n");
  g_autoptr (BallastNeighbourhood) around =
      ballast_neighbourhood_new (capture, ballast_neighbourhood_suggest (capture));

  g_assert_cmpuint (around->cycle_length, ==, 1);
  g_assert_cmpstr (around->closing_field, ==, "Hive.keeper");
  g_assert_cmpuint (around->loop.length + around->holders.length + around->held.length, ==, 0);
}

static void
test_longer_cycle_goes_first (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "Index,Parent,Type,Size,Label\n1,,Hive,8\n1,1,,,me\n2,1,Bee,8,queen\n1,2,,,home\n");
  g_autoptr (BallastNeighbourhood) around = ballast_neighbourhood_new (capture, 1);

  g_assert_cmpstr (around->closing_field, ==, "Bee.home");
  g_assert_cmpuint (around->holders.length, ==, 0);
  g_assert_cmpuint (around->held.length, ==, 1);
  g_assert_cmpuint (ballast_neighbours_get (&around->held, 0)->object, ==, 1);
}

static void
test_nothing_to_show (void)
{
  g_autoptr (BallastCapture) stacks = import_text ("main;draw 4\n");
  g_autoptr (BallastCapture) leaks = import_text (leaks_report);

  g_assert_cmpuint (ballast_neighbourhood_suggest (stacks), ==, BALLAST_NONE);
  g_assert_null (ballast_neighbourhood_new (stacks, 1));
  g_assert_null (ballast_neighbourhood_new (leaks, BALLAST_OBJECT_ROOT));
  g_assert_null (ballast_neighbourhood_new (leaks, BALLAST_NONE));
}

static void
test_details_of_a_class (void)
{
  g_autoptr (BallastCapture) capture = import_text (leaks_report);
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (BallastView) view =
      ballast_view_new (capture, state, ballast_charts, BALLAST_VIEW_ROWS, NULL, NULL, NULL);
  g_autoptr (BallastDetails) details = g_new0 (BallastDetails, 1);
  g_autoptr (GString) text = g_string_new (NULL);

  details->lines = g_array_new (FALSE, FALSE, sizeof (BallastDetail));
  ballast_details_list_instances (
      details, view,
      ballast_strings_lookup (ballast_capture_get_strings (capture), ballast_span ("Bee")));
  for (guint i = 0; i < details->lines->len; i++)
    {
      g_autofree char *label = g_array_index (details->lines, BallastDetail, i).label;
      g_autofree char *value = g_array_index (details->lines, BallastDetail, i).value;

      g_string_append_printf (text, "%s|%s\n", label, value);
    }

  g_assert_cmpstr (text->str, ==,
                   "Only instance|Retained\n"
                   "Bee 0x2100|32 B\n"
                   "Retain cycle of length 2|Field\n"
                   "Hive 0x2000|home\n"
                   "Bee 0x2100|queen\n"
                   "Back reference|Bee.home\n"
                   "Path from the leak|Field\n"
                   "Hive 0x2000|\n"
                   "Bee 0x2100|queen\n"
                   "Dominators|Retained\n"
                   "Hive 0x2000|64 B\n");
}

/* Lamp leads back to itself only through its prototype and the global object; Plug through Cord. */
static void
test_v8_cycles_are_the_programs_own (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_"
      "count\"],"
      "\"node_types\":[[\"synthetic\",\"object\"]],"
      "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],\"edge_types\":[[\"property\"]]},"
      "\"node_count\":5,\"edge_count\":6},"
      "\"nodes\":[0,0,1,0,1, 1,1,3,8,1, 1,2,5,8,2, 1,3,7,8,1, 1,4,9,8,1],"
      "\"edges\":[0,5,5, 0,5,10, 0,6,5, 0,5,15, 0,5,20, 0,7,15],"
      "\"strings\":[\"\",\"global\",\"Lamp\",\"Plug\",\"Cord\",\"next\",\"__proto__\",\"plug\"]}");
  BallastGraph *graph = ballast_capture_get_graph (capture);
  g_autoptr (BallastNeighbourhood) lamp =
      ballast_neighbourhood_new (capture, ballast_graph_find (graph, 5));
  g_autoptr (BallastNeighbourhood) plug =
      ballast_neighbourhood_new (capture, ballast_graph_find (graph, 7));

  g_assert_cmpuint (lamp->cycle_length, ==, 0);
  g_assert_cmpstr (plug->closing_field, ==, "Cord.plug");
  g_assert_cmpuint (ballast_neighbourhood_suggest (capture), ==, ballast_graph_find (graph, 3));
  g_assert_false (ballast_capture_has_usage (capture));
}

static void
test_v8_object_that_holds_itself (void)
{
  g_autoptr (BallastCapture) capture = import_text (
      "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\","
      "\"edge_count\"],\"node_types\":[[\"synthetic\",\"object\"]],"
      "\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
      "\"edge_types\":[[\"property\",\"internal\"]]},\"node_count\":2,\"edge_count\":3},"
      "\"nodes\":[0,0,1,0,1, 1,1,3,8,2],\"edges\":[0,2,5, 1,2,5, 0,3,5],"
      "\"strings\":[\"\",\"Lamp\",\"next\",\"self\"]}");
  g_autoptr (BallastNeighbourhood) lamp = ballast_neighbourhood_new (
      capture, ballast_graph_find (ballast_capture_get_graph (capture), 3));

  g_assert_cmpstr (lamp->closing_field, ==, "Lamp.self");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/owners/brute-force", test_agrees_with_brute_force);
  g_test_add_data_func ("/owners/million/holders", NULL, test_a_million_stay_bounded);
  g_test_add_data_func ("/owners/million/chain", "chain", test_a_million_stay_bounded);
  g_test_add_func ("/owners/leaks", test_leaks_start_at_their_largest_cycle);
  g_test_add_func ("/owners/itself", test_block_that_retains_itself);
  g_test_add_func ("/owners/longer-first", test_longer_cycle_goes_first);
  g_test_add_func ("/owners/nothing", test_nothing_to_show);
  g_test_add_func ("/owners/details", test_details_of_a_class);
  g_test_add_func ("/owners/v8", test_v8_cycles_are_the_programs_own);
  g_test_add_func ("/owners/v8-itself", test_v8_object_that_holds_itself);
  return g_test_run ();
}
