/* Small programs, as the heap snapshots that V8 would write of them. */

#include "model/series/ballast-series-builder.h"
#include "model/view/ballast-pins.h"
#include "model/words/ballast-leak-words.h"
#include "tests/support/ballast-test.h"

#define N_POINTS 6
#define RATE 20

/* In the order of the header below. */
enum
{
  OBJECT,
  CLOSURE,
  STRING,
  STORAGE,
  HIDDEN,
  SYNTHETIC,
};

enum
{
  VARIABLE,
  PROPERTY,
  INTERNAL,
  ELEMENT,
};

typedef struct
{
  GPtrArray *strings;
  GArray *nodes;    /* of guint: the type, the name and the size of each */
  GPtrArray *edges; /* of GArray of guint, by node */
  guint roots, global, scope;
} Heap;

/* Writes the heap after @n steps. */
typedef void (*Program) (Heap *heap, guint n);

static guint
intern (Heap *heap, const char *text)
{
  guint index = heap->strings->len;

  if (!g_ptr_array_find_with_equal_func (heap->strings, text, g_str_equal, &index))
    g_ptr_array_add (heap->strings, g_strdup (text));

  return index;
}

static guint
add (Heap *heap, guint type, const char *name, guint size)
{
  g_array_append_vals (heap->nodes, (guint[]){ type, intern (heap, name), size }, 3);
  g_ptr_array_add (heap->edges, g_array_new (FALSE, FALSE, sizeof (guint)));
  return heap->edges->len - 1;
}

/* Gives @held. An element needs no @label. */
static guint
hold (Heap *heap, guint holder, guint type, const char *label, guint held)
{
  GArray *edges = heap->edges->pdata[holder];

  g_array_append_vals (
      edges, (guint[]){ type, type == ELEMENT ? edges->len / 3 : intern (heap, label), held * 5 },
      3);
  return held;
}

static guint
add_field (Heap *heap, guint holder, const char *label, const char *class_name, guint size)
{
  return hold (heap, holder, holder == heap->scope ? VARIABLE : PROPERTY, label,
               add (heap, OBJECT, class_name, size));
}

static guint
push (Heap *heap, guint array, const char *class_name, guint size)
{
  return hold (heap, array, ELEMENT, NULL, add (heap, OBJECT, class_name, size));
}

/* Gives its context. */
static guint
add_closure (Heap *heap, guint holder, guint type, const char *label)
{
  guint closure = hold (heap, holder, type, label, add (heap, CLOSURE, "", 64));

  return hold (heap, closure, INTERNAL, "context", add (heap, OBJECT, "system / Context", 48));
}

static char *
dup_snapshot (const Heap *heap)
{
  GString *text = g_string_new (
      "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\","
      "\"edge_count\"],\"node_types\":[[\"object\",\"closure\",\"string\",\"array\",\"hidden\","
      "\"synthetic\"]],\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],\"edge_types\":"
      "[[\"context\",\"property\",\"internal\",\"element\"]]}},\"nodes\":[");

  for (guint i = 0; i < heap->edges->len; i++)
    {
      const guint *node = &g_array_index (heap->nodes, guint, (gsize) 3 * i);

      g_string_append_printf (text, "%u,%u,%u,%u,%u,", node[0], node[1], 2 * i + 1, node[2],
                              ((GArray *) heap->edges->pdata[i])->len / 3);
    }

  g_string_append (g_string_truncate (text, text->len - 1), "],\"edges\":[");
  for (guint i = 0; i < heap->edges->len; i++)
    for (guint j = 0; j < ((GArray *) heap->edges->pdata[i])->len; j++)
      g_string_append_printf (text, "%u,",
                              g_array_index ((GArray *) heap->edges->pdata[i], guint, j));

  g_string_append (g_string_truncate (text, text->len - 1), "],\"strings\":[");
  for (guint i = 0; i < heap->strings->len; i++)
    g_string_append_printf (text, "\"%s\",", (char *) heap->strings->pdata[i]);

  return g_string_free (g_string_append (g_string_truncate (text, text->len - 1), "]}"), FALSE);
}

/* The program's module is running, so only the stack leads to its scope. */
static BallastCapture *
run (Program program, guint n)
{
  g_autoptr (GPtrArray) strings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) edges = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Heap heap = { strings, nodes, edges };
  guint root = add (&heap, SYNTHETIC, "", 0);
  g_autofree char *text = NULL;

  heap.roots = hold (&heap, root, ELEMENT, NULL, add (&heap, SYNTHETIC, "(GC roots)", 0));
  heap.global = push (&heap, root, "global", 64);
  heap.scope = add_closure (
      &heap, hold (&heap, heap.roots, ELEMENT, NULL, add (&heap, SYNTHETIC, "(Stack roots)", 0)),
      INTERNAL, "1");
  program (&heap, n);
  text = dup_snapshot (&heap);
  return import_text (text);
}

static BallastSeries *
assert_suspects (Program program, const char *expected)
{
  g_autoptr (BallastSeriesBuilder) builder = ballast_series_builder_new (NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  BallastSeries *series;

  for (guint point = 1; point <= N_POINTS; point++)
    {
      g_autoptr (BallastCapture) capture = run (program, point * RATE);

      g_assert_true (ballast_series_builder_add (builder, capture, "label", NULL));
    }

  series = ballast_series_builder_finish (builder, NULL);
  for (guint i = 0; i < series->suspects->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((BallastTrend *) series->suspects->pdata[i])->name);

  g_assert_cmpstr (names->str, ==, expected);
  return series;
}

static void
assert_path (const BallastTrend *trend, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < trend->brief_path->len; i++)
    {
      const BallastOwnerStep *step = &g_array_index (trend->brief_path, BallastOwnerStep, i);
      g_autofree char *title = ballast_owner_step_dup_title (step);

      g_string_append_printf (text, "%s:%s;", step->label, title);
    }

  if (!g_str_has_suffix (text->str, expected))
    g_assert_cmpstr (text->str, ==, expected);
}

static gboolean
is_known_as (const BallastTrend *trend, const char *name)
{
  g_auto (GStrv) known = NULL;

  ballast_known_set (&known, name, "accepted");
  return ballast_trend_get_known_reason (trend, known) != NULL;
}

/* V8's table of strings is a shorter way to the keys than the map is. */
static void
map_cache (Heap *heap, guint n)
{
  guint strings =
      hold (heap, heap->roots, ELEMENT, NULL, add (heap, SYNTHETIC, "(Internalized strings)", 0));
  guint table = hold (heap, add_field (heap, heap->scope, "responseCache", "Map", 32), INTERNAL,
                      "table", add (heap, STORAGE, "", 24 * n));

  for (guint i = 0; i < n; i++)
    {
      hold (heap, strings, ELEMENT, NULL,
            hold (heap, table, ELEMENT, NULL, add (heap, STRING, "/private", 100)));
      add_field (heap, push (heap, table, "Object", 40), "body", "Array", 300);
    }
}

static void
test_a_variable_is_named (void)
{
  g_autoptr (BallastSeries) series = assert_suspects (map_cache, "responseCache (Map)");
  const BallastTrend *cache = series->suspects->pdata[0];
  g_autofree char *reason = ballast_trend_dup_reason (cache, series);

  g_assert_cmpint (cache->rate, ==, (gint64) RATE * (24 + 100 + 40 + 300));
  assert_path (cache, "(Stack roots);1:Function;context:system / Context;responseCache:Map;");
  g_assert_cmpstr (cache->instance_class, ==, "Object");
  for (guint i = 0; i < N_POINTS; i++)
    g_assert_cmpint (cache->instances[i], ==, (gint64) RATE * (i + 1));
  g_assert_nonnull (strstr (reason, "from 20 to 120"));
  g_assert_true (is_known_as (cache, "(synthetic)"));
}

static void
closures (Heap *heap, guint n)
{
  guint handlers = add_field (heap, heap->scope, "handlers", "Array", 32);

  for (guint i = 0; i < n; i++)
    hold (heap, add_closure (heap, handlers, ELEMENT, NULL), VARIABLE, "data",
          add (heap, OBJECT, "Array", 400));
}

static void
on_global (Heap *heap, guint n)
{
  guint log = add_field (heap, heap->global, "auditTrail", "Array", 32);

  for (guint i = 0; i < n; i++)
    add_field (heap, push (heap, log, "Object", 40), "at", "Date", 96);
}

static void
on_the_stack (Heap *heap, guint n)
{
  hold (heap, heap->roots, ELEMENT, NULL, add_field (heap, heap->scope, "seen", "Set", 90 * n));
}

static void
under_a_key (Heap *heap, guint n)
{
  add_field (heap, add_field (heap, heap->scope, "byUser", "Object", 32), "alice", "Array", 90 * n);
}

static void
exported (Heap *heap, guint n)
{
  guint module = hold (heap, heap->scope, INTERNAL, "extension",
                       add (heap, HIDDEN, "system / SourceTextModule", 64));
  guint table = hold (heap, module, ELEMENT, NULL, add (heap, STORAGE, "", 64));

  hold (heap, table, INTERNAL, "7", add (heap, STRING, "registry", 24));
  hold (heap, hold (heap, table, INTERNAL, "8", add (heap, HIDDEN, "system / Cell", 16)), INTERNAL,
        "value", add (heap, OBJECT, "Map", 90 * n));
}

static void
two_fields (Heap *heap, guint n)
{
  guint server = add_field (heap, heap->scope, "server", "Server", 64);

  add_field (heap, server, "routes", "Map", 200 * n);
  add_field (heap, server, "samples", "Array", 100 * n);
}

static void
parallel_arrays (Heap *heap, guint n)
{
  guint cache = add_field (heap, heap->scope, "cache", "Cache", 64);
  guint keys = add_field (heap, cache, "keys", "Array", 32);
  guint values = add_field (heap, cache, "values", "Array", 32);
  guint index = add_field (heap, cache, "index", "Map", 30 * n);

  for (guint i = 0; i < n; i++)
    {
      hold (heap, index, ELEMENT, NULL,
            hold (heap, keys, ELEMENT, NULL, add (heap, STRING, "", 50)));
      push (heap, values, "Object", 200);
    }
}

static void
two_indexes (Heap *heap, guint n)
{
  guint by_time = add_field (heap, heap->scope, "byTime", "Array", 32);
  guint by_id = add_field (heap, heap->scope, "byId", "Map", 40 * n);

  for (guint i = 0; i < n; i++)
    hold (heap, by_id, ELEMENT, NULL, push (heap, by_time, "Object", 200));
}

static void
plain_queue (Heap *heap, guint n)
{
  guint node = add_field (heap, heap->scope, "head", "Object", 100);

  for (guint i = 0; i < n; i++)
    {
      guint next = hold (heap, node, INTERNAL, "next", add (heap, OBJECT, "Object", 100));

      hold (heap, next, INTERNAL, "previous", node);
      node = next;
    }
  hold (heap, heap->scope, VARIABLE, "tail", node);
}

static void
one_class_twice (Heap *heap, guint n)
{
  guint active = add_field (heap, heap->scope, "active", "Map", 60 * n);
  guint audit = add_field (heap, heap->scope, "audit", "Array", 40 * n);

  for (guint i = 0; i < 3 * n; i++)
    push (heap, i % 3 > 0 ? active : audit, "Record", 200);
}

static void
two_classes_in_one (Heap *heap, guint n)
{
  guint entities = add_field (heap, heap->scope, "entities", "Array", 40 * n);

  for (guint i = 0; i < n; i++)
    push (heap, entities, i % 2 > 0 ? "Enemy" : "Bullet", 200);
}

/* Each Money has one owner, but of either class. A User is also in a list of its own. */
static void
dominance (Heap *heap, guint n)
{
  guint orders = add_field (heap, heap->scope, "orders", "Array", 32);
  guint invoices = add_field (heap, heap->scope, "invoices", "Array", 32);
  guint far =
      push (heap, push (heap, add_field (heap, heap->scope, "users", "Array", 32), "Array", 32),
            "Array", 32);

  for (guint i = 0; i < n; i++)
    {
      guint order = push (heap, orders, "Order", 900);

      add_field (heap, order, "total", "Money", 60);
      add_field (heap, push (heap, invoices, "Invoice", 500), "total", "Money", 60);
      hold (heap, far, ELEMENT, NULL, add_field (heap, order, "user", "User", 100));
    }
}

static void
weak_map (Heap *heap, guint n)
{
  guint live = add_field (heap, heap->scope, "live", "Array", 32);

  add_field (heap, heap->scope, "meta", "WeakMap", 500 * n);
  for (guint i = 0; i < n; i++)
    push (heap, live, "Request", 100);
}

static void
open_handles (Heap *heap, guint n)
{
  for (guint i = 0; i < n; i++)
    add_field (
        heap, hold (heap, heap->roots, ELEMENT, NULL, add (heap, SYNTHETIC, "Node / TCPWrap", 400)),
        "native_to_javascript", "TCP", 100);
}

static void
full_cache (Heap *heap, guint n)
{
  map_cache (heap, MIN (n, 3 * RATE));
}

/* A table doubles ahead of its entries, which another holder has. */
static void
add_table (Heap *heap, guint n, guint n_entries)
{
  guint table = add_field (heap, heap->scope, "index", "Map", 1024u << g_bit_storage (n / RATE));

  for (guint i = 0; i < n_entries; i++)
    hold (heap, table, ELEMENT, NULL, heap->global);
}

static void
full_table (Heap *heap, guint n)
{
  add_table (heap, n, MIN (n, 2 * RATE));
}

static void
filling_table (Heap *heap, guint n)
{
  add_table (heap, n, n);
  map_cache (heap, MIN (n, 3 * RATE));
}

static void
test_who_is_named (void)
{
  static const struct
  {
    Program program;
    const char *suspects;
    const char *known_as; /* the class that an entry may give in place of the first */
  } cases[] = {
    { closures, "handlers (Array)", "(synthetic)" },
    { on_global, "auditTrail (Array)", "Date" },
    { on_the_stack, "seen (Set)" },
    { under_a_key, "byUser (Object)" },
    { exported, "registry (Map)" },
    { two_fields, "routes (Map in Server), samples (Array in Server)", "Server" },
    { parallel_arrays, "values (Array in Cache)", "Cache" },
    { two_indexes, "byTime (Array)" },
    { plain_queue, "tail (Object)" },
    { one_class_twice, "active (Map), audit (Array)", "Record" },
    { two_classes_in_one, "entities (Array)" },
    { dominance, "Order, Invoice, User" },
    { weak_map, "Request" },
    { open_handles, "TCP" },
    { full_cache, "" },
    { full_table, "" },
    { filling_table, "index (Map)" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (BallastSeries) series = assert_suspects (cases[i].program, cases[i].suspects);

      if (cases[i].known_as != NULL)
        g_assert_true (is_known_as (series->suspects->pdata[0], cases[i].known_as));
    }
}

/* The only way to the listeners is through the first timer. */
static void
listener_and_timer (Heap *heap, guint n)
{
  guint timer = add_field (heap, heap->global, "timers", "TimersList", 64);
  guint listeners = 0;

  for (guint i = 0; i < n; i++)
    {
      guint scope;

      timer = add_field (heap, timer, "next", "Timeout", 100);
      scope = add_closure (heap, timer, PROPERTY, "onTimeout");
      hold (heap, scope, VARIABLE, "this", add (heap, OBJECT, "Poller", 300));
      if (i == 0)
        listeners = hold (heap, scope, VARIABLE, "listeners", add (heap, OBJECT, "Array", 32));
      hold (heap, add_closure (heap, listeners, ELEMENT, NULL), VARIABLE, "this",
            add (heap, OBJECT, "Panel", 2000));
    }
}

static void
test_two_leaks_on_one_path (void)
{
  g_autoptr (BallastSeries) series = assert_suspects (listener_and_timer, "Panel, Timeout");
  const BallastTrend *panel = series->suspects->pdata[0], *timeout = series->suspects->pdata[1];
  g_autofree char *reason = ballast_trend_dup_reason (timeout, series);

  g_assert_cmpint (panel->instances[N_POINTS - 1], ==, 120);
  g_assert_false (is_known_as (panel, "Timeout"));
  g_assert_cmpstrv (timeout->merged, ((const char *[]){ "Poller", NULL }));
  g_assert_false (is_known_as (timeout, "Poller"));
  g_assert_nonnull (strstr (reason, "It keeps Poller alive"));
  assert_path (timeout, ":global;timers:TimersList;next:Timeout × 80;");
  g_assert_cmpuint (timeout->path->len, ==, 49);
}

static void
cache_behind_a_timer (Heap *heap, guint n)
{
  guint timer = heap->global;

  for (guint i = 0; i < n; i++)
    timer = add_field (heap, timer, "next", "Timeout", 100);
  hold (heap, add_closure (heap, timer, PROPERTY, "onTimeout"), VARIABLE, "results",
        add (heap, OBJECT, "Map", 500 * n));
}

static void
test_a_known_leak_hides_no_other (void)
{
  g_autoptr (BallastSeries) series =
      assert_suspects (cache_behind_a_timer, "results (Map), Timeout");
  g_autoptr (BallastSeries) mixed = assert_suspects (two_classes_in_one, "entities (Array)");

  g_assert_false (is_known_as (series->suspects->pdata[0], "Timeout"));
  g_assert_false (is_known_as (mixed->suspects->pdata[0], "Enemy"));
  g_assert_false (is_known_as (mixed->suspects->pdata[0], "Bullet"));
}

static void
list_by_arrays (Heap *heap, guint n)
{
  guint node = add_field (heap, heap->global, "first", "Node", 100);

  for (guint i = 1; i < n; i++)
    node = push (heap, add_field (heap, node, "links", "Array", 32), "Node", 100);
}

static void
test_a_link_of_two_steps (void)
{
  g_autoptr (BallastSeries) series = assert_suspects (list_by_arrays, "Node");

  assert_path (series->suspects->pdata[0], ":global;first:Node;links:Array × 79;[0]:Node × 79;");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/graph-leaks/variable", test_a_variable_is_named);
  g_test_add_func ("/graph-leaks/who-is-named", test_who_is_named);
  g_test_add_func ("/graph-leaks/two-on-one-path", test_two_leaks_on_one_path);
  g_test_add_func ("/graph-leaks/known", test_a_known_leak_hides_no_other);
  g_test_add_func ("/graph-leaks/link-of-two-steps", test_a_link_of_two_steps);
  return g_test_run ();
}
