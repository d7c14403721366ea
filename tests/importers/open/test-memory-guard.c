/* Whichever large allocation fails between a file and its view, the program goes on. */

#include <stdlib.h>

#include "model/base/ballast-memory-guard.h"
#include "model/insights/ballast-insights.h"
#include "model/words/ballast-details.h"
#include "tests/support/ballast-sanitizers.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

#define N_ROWS 2100
#define LARGE 2048

typedef struct
{
  const char *name;
  gboolean is_graph;
  guint n_captures; /* two are compared, and more are a series */
  BallastViewState state;
} Scenario;

typedef struct
{
  const Scenario *scenario;
  GString *text;
  guint n_until_failure;
  gint64 total; /* once it has all worked */
} Job;

static __thread guint *n_until_failure;

#if CAN_CAP_MEMORY && defined(__GLIBC__)
#define CAN_FAIL TRUE

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
void *__libc_malloc (size_t size);
void *__libc_calloc (size_t n, size_t size);
void *__libc_realloc (void *old, size_t size);

static gboolean
fails (size_t size)
{
  return size >= LARGE && n_until_failure != NULL && *n_until_failure > 0 &&
         --*n_until_failure == 0;
}

void *
malloc (size_t size)
{
  return fails (size) ? NULL : __libc_malloc (size);
}

void *
calloc (size_t n, size_t size)
{
  return fails (n * size) ? NULL : __libc_calloc (n, size);
}

void *
realloc (void *old, size_t size)
{
  return fails (size) ? NULL : __libc_realloc (old, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
#else
#define CAN_FAIL FALSE
#endif

static void
catch_or_log (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  ballast_guard_catch (level, message);
  g_log_default_handler (domain, level, message, NULL);
}

static void
load_and_show (gpointer data)
{
  Job *job = data;
  guint n_captures = job->scenario->n_captures;
  g_autoptr (BallastLineup) lineup = ballast_lineup_new (n_captures == 2, n_captures > 2);
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&job->scenario->state);
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastView) view = NULL;

  n_until_failure = &job->n_until_failure;
  capture = try_import_bytes (job->text->str, job->text->len, NULL, NULL);
  for (guint i = 0; capture != NULL && i < n_captures; i++)
    ballast_lineup_add (lineup, capture, "run");
  if (capture != NULL)
    view = ballast_view_new_for_lineup (lineup, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL,
                                        NULL);
  if (view == NULL)
    return;

  g_ptr_array_unref (ballast_list_insights (capture, 0));
  ballast_details_free (ballast_details_new (view, (BallastSelection){ 0 }));
  job->total = view->metric->total;
}

static GString *
make_text (gboolean is_graph)
{
  GString *text = g_string_new (is_graph ? "# format: blockref 1\nIndex,Parent,Type,Size\n" : "");

  for (guint i = 1; i <= N_ROWS; i++)
    if (!is_graph)
      g_string_append_printf (text, "main;a%u;b%u;c%u 1\n", i % 7, i % 1000, i);
    else if (i > 1)
      g_string_append_printf (text, "%u,%u,t%u,1\n", i, i / 2, i);
    else
      g_string_append (text, "1,,map,1\n");

  return text;
}

static void
test_every_failure (gconstpointer scenario)
{
  g_autoptr (GString) text = make_text (((const Scenario *) scenario)->is_graph);
  guint n_caught = 0;
  Job job = { scenario, text };

  if (!CAN_FAIL)
    {
      g_test_skip ("needs glibc's own allocator");
      return;
    }

  /* The first run fails nowhere, and lets GLib set itself up. */
  g_assert_true (ballast_guard_run (load_and_show, &job, NULL));
  for (guint n = 1; job.n_until_failure == 0; n++)
    {

      job = (Job){ scenario, text, n };
      n_caught += !ballast_guard_run (load_and_show, &job, NULL);
      g_assert_true (job.total == 0 || job.total == N_ROWS);
    }

  g_assert_cmpuint (n_caught, >, 0);
  g_assert_cmpint (job.total, ==, N_ROWS);
}

int
main (int argc, char *argv[])
{
  static char *some[] = { "a1", "c.*7", NULL }, *other[] = { "b5", NULL };
  static const Scenario scenarios[] = {
    { "shaped", FALSE, 1, { .inverted = TRUE, .collapse_recursion = TRUE, .search = "c1" } },
    { "filtered", FALSE, 1, { .drop = some, .hide = other, .merge = other, .chart = "callers" } },
    { "compared", FALSE, 2 },
    { "series", FALSE, 4 },
    { "graph", TRUE, 1 },
    { "owners", TRUE, 1, { .grouping = "retained", .chart = "owners", .subject = "t9" } },
    { "graphs-compared", TRUE, 2 },
    { "graph-series", TRUE, 4 },
  };

  g_test_init (&argc, &argv, NULL);
  g_log_set_default_handler (catch_or_log, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (scenarios); i++)
    {
      g_autofree char *path = g_strconcat ("/memory-guard/", scenarios[i].name, NULL);

      g_test_add_data_func (path, &scenarios[i], test_every_failure);
    }

  return g_test_run ();
}
