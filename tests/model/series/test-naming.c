#include "model/capture/ballast-builder.h"
#include "model/view/ballast-pins.h"
#include "widgets/charts/ballast-charts.h"

#define N_POINTS 8

/* A frame is "module`name", or "name" in the program; " FILE" may follow. A stack holds base
 * KiB at first and gains rate KiB a capture.
 */
typedef struct
{
  const char *stack;
  gint64 base, rate;
} Site;

#define SQL "/usr/lib/libsql.so.0`"
#define ENGINE "/opt/kart/libforge.so`"
#define GAME "/opt/kart/librace.so`"

static BallastFrameId
intern_frame (BallastBuilder *builder, const char *text)
{
  const char *tick = strchr (text, '`'), *name = tick != NULL ? tick + 1 : text;
  const char *file = name + strcspn (name, " ");
  BallastSpan module =
      tick != NULL ? (BallastSpan){ text, tick - text } : ballast_span ("/opt/kart/kart");

  return ballast_builder_intern_frame (
      builder,
      (BallastFrame){ ballast_builder_intern (builder, (BallastSpan){ name, file - name }),
                      ballast_builder_intern (builder, module),
                      ballast_builder_intern (builder, ballast_span (file + (*file == ' '))) });
}

static BallastCapture *
make_capture (const Site *sites, guint point)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("test");

  ballast_builder_add_metric (builder, "bytes", "Bytes", BALLAST_UNIT_BYTES, NULL);
  for (const Site *site = sites; site->stack != NULL; site++)
    {
      g_auto (GStrv) frames = g_strsplit (site->stack, ";", -1);
      BallastStackId stack = BALLAST_STACK_ROOT;
      gint64 bytes = (site->base + site->rate * point) * 1024;

      for (GStrv frame = frames; *frame != NULL; frame++)
        stack = ballast_builder_push (builder, stack, intern_frame (builder, *frame));
      ballast_builder_add_record (builder, stack, NULL, &bytes);
    }

  ballast_builder_add_stack_groupings (builder);
  return ballast_builder_finish (builder, NULL);
}

static BallastView *
make_view (const Site *sites, const BallastViewState *state, guint n_captures)
{
  g_autoptr (BallastLineup) lineup = ballast_lineup_new (n_captures == 2, n_captures > 2);
  g_autoptr (BallastViewState) copy = NULL;

  for (guint point = 0; point < n_captures; point++)
    {
      g_autoptr (BallastCapture) capture = make_capture (sites, point);

      ballast_lineup_add (lineup, capture, "capture");
    }

  copy = ballast_view_state_copy (state);
  return ballast_view_new_for_lineup (lineup, copy, ballast_charts, BALLAST_VIEW_ROWS, NULL, NULL,
                                      NULL);
}

static void
assert_named_with (const Site *sites, const BallastViewState *state, const char *expected)
{
  g_autoptr (BallastView) view = make_view (sites, state, N_POINTS);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < view->series->suspects->len; i++)
    {
      const BallastTrend *suspect = view->series->suspects->pdata[i];

      g_string_append_printf (names, "%s%s +%d", i > 0 ? ", " : "", suspect->name,
                              (int) (suspect->rate / 1024));
      g_assert_cmpstr (suspect->stack[suspect->named], ==, suspect->name);
    }

  g_assert_cmpstr (names->str, ==, expected);
}

#define assert_named(expected, ...)                                                                \
  assert_named_with ((const Site[]){ __VA_ARGS__, { NULL } }, &(BallastViewState){ 0 }, expected)

static const Site through_library[] = {
  { "main;find;" SQL "sql_prepare;" SQL "parse;malloc", 10, 30 },
  { "main;find;" SQL "sql_prepare;" SQL "compile;malloc", 10, 20 },
  { "main;open;" SQL "sql_open;malloc", 900 },
  { NULL },
};

static void
test_library (void)
{
  g_autoptr (BallastView) view =
      make_view (through_library, &(BallastViewState){ .subject = "compile" }, N_POINTS);

  assert_named_with (through_library, &(BallastViewState){ 0 }, "find +50");
  g_assert_cmpstr (view->trend->name, ==, "find");
  g_assert_cmpstr (view->trend->through, ==, "sql_prepare");
}

static void
test_known_sites (void)
{
  g_autoptr (BallastView) view = make_view (through_library, &(BallastViewState){ 0 }, N_POINTS);
  const BallastTrend *suspect = view->series->suspects->pdata[0];

  g_assert_null (ballast_trend_get_known_reason (suspect, (char *[]){ "parse=a", NULL }));
  g_assert_null (ballast_trend_get_known_reason (suspect, (char *[]){ "main=a", NULL }));
  g_assert_cmpstr (
      ballast_trend_get_known_reason (suspect, (char *[]){ "compile=b", "parse=a", NULL }), ==,
      "a");
  g_assert_cmpstr (ballast_trend_get_known_reason (suspect, (char *[]){ "find=c", NULL }), ==, "c");
}

static void
test_known_library (void)
{
  static const Site sites[] = { { "main;find;" SQL "libsql.so.0@0x7f10;malloc", 10, 30 },
                                { "main;find;" SQL "libsql.so.0@0x7f20;malloc", 10, 30 },
                                { NULL } };
  g_autoptr (BallastView) view = make_view (sites, &(BallastViewState){ 0 }, N_POINTS);

  g_assert_cmpstr (ballast_trend_get_known_reason (view->series->suspects->pdata[0],
                                                   (char *[]){ "libsql.so.0=a", NULL }),
                   ==, "a");
}

static void
test_corrections (void)
{
  static const Site bundled[] = { { "main;lap;" GAME "note;malloc", 10, 30 }, { NULL } };
  static const Site installed[] = { { "main;lap;" SQL "note;malloc", 10, 30 }, { NULL } };

  assert_named_with (bundled, &(BallastViewState){ 0 }, "note +30");
  assert_named_with (bundled, &(BallastViewState){ .not_mine = (char *[]){ "librace.so", NULL } },
                     "lap +30");
  assert_named_with (installed, &(BallastViewState){ 0 }, "lap +30");
  assert_named_with (installed, &(BallastViewState){ .mine = (char *[]){ "libsql.so", NULL } },
                     "note +30");
}

static void
test_comparison_and_filter (void)
{
  g_autoptr (BallastView) diff = make_view (through_library, &(BallastViewState){ 0 }, 2);
  g_autoptr (BallastView) mine =
      make_view (through_library, &(BallastViewState){ .only_mine = TRUE }, 1);

  g_assert_cmpuint (diff->explanation->n_causes, ==, 1);
  g_assert_cmpstr (ballast_tree_spell (diff->filtered->base, diff->explanation->causes[0].name), ==,
                   "find");

  /* The root, main, find and open. */
  g_assert_cmpuint (mine->filtered->base->n_nodes, ==, 4);
  g_assert_cmpint (mine->total, ==, (gint64) 920 * 1024);
}

static void
test_engine (void)
{
  assert_named ("explode +30",
                { "main;" ENGINE "run;" GAME "tick;" GAME "explode;" ENGINE "spawn;" ENGINE
                  "take;malloc",
                  10, 30 },
                { "main;" ENGINE "run;" GAME "begin;" ENGINE "load;malloc", 500 });
  assert_named ("explode +30", { "main;run;" GAME "tick;" GAME "explode;spawn;malloc", 10, 30 },
                { "main;run;" GAME "tick;load;malloc", 500 });
}

static void
test_callback (void)
{
  assert_named ("on_tag +30", { "main;read;" ENGINE "parse;on_tag;malloc", 10, 30 },
                { "main;read;" ENGINE "create;malloc", 50 },
                { "main;read;" ENGINE "feed;malloc", 50 });
}

static void
test_allocator_hook (void)
{
  assert_named ("check +30", { "main;check;" SQL "mul;take;malloc", 10, 30 },
                { "main;fill;" SQL "add;retake;realloc", 50 });
  assert_named ("on_row +30", { "main;check;" SQL "step;on_row;malloc", 10, 30 },
                { "main;fill;" SQL "open;malloc", 50 });
}

static void
test_run_loop (void)
{
  assert_named ("queue +30", { "main;" SQL "loop;" SQL "queue;malloc", 10, 30 },
                { "main;" SQL "loop;on_click;malloc", 50 });
  assert_named ("main +30", { "main;" SQL "sql_prepare;malloc", 10, 30 });
}

static void
test_helper (void)
{
  assert_named ("receipt +30", { "main;receipt;pad;malloc", 10, 30 },
                { "main;banner;pad;malloc", 0 });
  assert_named ("receipt +30", { "main;receipt;{closure#0};malloc", 10, 30 });
  assert_named ("pad +30", { "main;receipt;pad;malloc", 10, 30 });
  assert_named ("receipt +30", { "main;receipt;xmalloc;malloc", 10, 30 });
  assert_named ("title +80", { "main;a;title;malloc", 0, 20 }, { "main;b;title;malloc", 0, 20 },
                { "main;c;title;malloc", 0, 20 }, { "main;d;title;malloc", 0, 20 },
                { "main;e;title;malloc", 200 });
}

static void
test_parts (void)
{
  assert_named ("login +40", { "main;tick;login;malloc", 0, 30 },
                { "main;tick;login;greet;malloc", 0, 10 });
  assert_named ("order +60", { "main;tick;order;head;malloc", 0, 30 },
                { "main;tick;order;body;malloc", 0, 20 }, { "main;tick;order;foot;malloc", 0, 10 });
  assert_named ("chat +30, trail +20", { "main;tick;chat;malloc", 0, 30 },
                { "main;tick;trail;malloc", 0, 20 });
  assert_named ("chat +30, trail +20, decal +10", { "main;tick;chat;malloc", 0, 30 },
                { "main;tick;trail;malloc", 0, 20 }, { "main;tick;decal;malloc", 0, 10 },
                { "main;tick;level;malloc", 9000 });
}

static void
test_static_library (void)
{
  assert_named ("title +30", { "main;tick;title;doc_get;copy;doc_dup;doc_malloc;malloc", 10, 30 },
                { "main;load;doc_read;doc_node;doc_malloc;malloc", 900 });
  assert_named ("title +30", { "main kart.c;tick kart.c;title hud.c;fetch;copy;malloc", 10, 30 });
  assert_named ("title +30",
                { "main;tick;title;yml_load;yml_parse;scan;yml_token;malloc", 10, 30 });

  assert_named ("title +30", { "main;tick;title;doc_get;doc_scan;marker;chunk;malloc", 10, 30 },
                { "main;load;doc_read;doc_node;doc_alloc_table;chunk;malloc", 900 });

  assert_named ("title +30",
                { "main;handle_tick;title;query;yml_load;yml_parse;yml_scan;malloc", 10, 30 },
                { "main;handle_tick;score;query;yml_load;malloc", 0 });
  assert_named ("handle_chat +30",
                { "main;serve;handle_socket;handle_packet;handle_chat;malloc", 10, 30 });

  /* A program's own prefix makes no library of it. */
  assert_named ("kart_chat +30", { "main;kart_run;kart_tick;kart_chat;kart_alloc;malloc", 10, 30 },
                { "main;kart_init;kart_level;kart_alloc;malloc", 900 });
}

static void
test_go (void)
{
  assert_named (
      "shop/cart.Add +32",
      { "runtime.main;main.main;shop/cart.Add;encoding/json.Unmarshal;reflect.New", 10, 20 },
      { "runtime.main;main.main;shop/cart.Add;example.org/kv.Put "
        "/go/pkg/mod/example.org/kv@v1.2.0/kv.go",
        0, 10 },
      { "runtime.systemstack;runtime.newproc1;runtime.malg", 0, 2 });
}

static void
test_stacks_that_hide_their_cause (void)
{
  assert_named ("find +35", { "main;find;" SQL "sql_prepare;" SQL "parse;malloc", 10, 30 },
                { SQL "parse;" SQL "deeper;malloc", 0, 5 });
  assert_named ("find +30, flush +5", { "main;find;" SQL "sql_prepare;malloc", 10, 30 },
                { SQL "worker;" SQL "flush;malloc", 0, 5 });
  assert_named ("tip +50", { "main;tip;" SQL "text;malloc", 0, 30 },
                { "main;tip;" SQL "slab_alloc;malloc", 0, 10 },
                { "main;label;" SQL "slab_alloc;malloc", 0, 10 });
  assert_named ("label +10", { "main;label;" SQL "slab_alloc;malloc", 0, 10 });
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/series/naming/library", test_library);
  g_test_add_func ("/series/naming/known-sites", test_known_sites);
  g_test_add_func ("/series/naming/known-library", test_known_library);
  g_test_add_func ("/series/naming/corrections", test_corrections);
  g_test_add_func ("/series/naming/comparison-and-filter", test_comparison_and_filter);
  g_test_add_func ("/series/naming/engine", test_engine);
  g_test_add_func ("/series/naming/callback", test_callback);
  g_test_add_func ("/series/naming/hook", test_allocator_hook);
  g_test_add_func ("/series/naming/run-loop", test_run_loop);
  g_test_add_func ("/series/naming/helper", test_helper);
  g_test_add_func ("/series/naming/parts", test_parts);
  g_test_add_func ("/series/naming/static-library", test_static_library);
  g_test_add_func ("/series/naming/go", test_go);
  g_test_add_func ("/series/naming/hidden-causes", test_stacks_that_hide_their_cause);
  return g_test_run ();
}
