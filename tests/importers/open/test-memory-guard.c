/* Wherever memory ends between a file and its view, the program goes on. */

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "model/insights/ballast-insights.h"
#include "model/tree/ballast-room.h"
#include "model/words/ballast-details.h"
#include "tests/support/ballast-sanitizers.h"
#include "tests/support/ballast-test.h"
#include "widgets/charts/ballast-charts.h"

#define N_ROWS 30000
#define ROOM (1 << 20)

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
  guint n_until_failure; /* peaks of memory; the last of them is refused, and so is any as high */
  gssize used, peak;
  gint64 total; /* once it has all worked */
} Job;

static __thread Job *capped;

#if CAN_CAP_MEMORY && defined(__GLIBC__) && defined(__LP64__)
#define CAN_FAIL TRUE

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
void *__libc_malloc (size_t size);
void *__libc_calloc (size_t n, size_t size);
void *__libc_realloc (void *old, size_t size);
void __libc_free (void *memory);

/* Under a cap only a new peak can fail, so failing each in turn stands for every cap there is. */
static gboolean
fails (void *old, size_t size)
{
  gssize wanted = capped != NULL ? capped->used + (gssize) (size - malloc_usable_size (old)) : 0;

  if (capped == NULL || wanted <= capped->peak)
    return FALSE;
  if (capped->n_until_failure == 0 || --capped->n_until_failure == 0)
    return TRUE;

  capped->peak = wanted;
  return FALSE;
}

static void *
count (void *memory, size_t n_freed)
{
  if (capped != NULL)
    capped->used += (gssize) (malloc_usable_size (memory) - n_freed);
  return memory;
}

void *
malloc (size_t size)
{
  return fails (NULL, size) ? NULL : count (__libc_malloc (size), 0);
}

void *
calloc (size_t n, size_t size)
{
  return fails (NULL, n * size) ? NULL : count (__libc_calloc (n, size), 0);
}

void *
realloc (void *old, size_t size)
{
  size_t old_size = malloc_usable_size (old);

  return fails (old, size) ? NULL : count (__libc_realloc (old, size), old_size);
}

void *
mmap (void *at, size_t size, int access, int flags, int file, off_t offset)
{
  return fails (NULL, size)
             ? MAP_FAILED
             : GSIZE_TO_POINTER (syscall (SYS_mmap, at, size, access, flags, file, offset));
}

void
free (void *memory)
{
  count (NULL, malloc_usable_size (memory));
  __libc_free (memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
#else
#define CAN_FAIL FALSE
#endif

static void
load_and_show (Job *job)
{
  guint n_captures = job->scenario->n_captures;
  g_autoptr (BallastLineup) lineup = ballast_lineup_new (n_captures == 2, n_captures > 2);
  g_autoptr (BallastViewState) state = ballast_view_state_copy (&job->scenario->state);
  g_autoptr (BallastCapture) capture = NULL;
  g_autoptr (BallastView) view = NULL;

  capture = try_import_bytes (job->text->str, job->text->len, NULL, NULL);
  for (guint i = 0; capture != NULL && i < n_captures; i++)
    ballast_lineup_add (lineup, capture, "run");
  if (capture != NULL)
    view = ballast_view_new_for_lineup (lineup, state, ballast_charts, BALLAST_VIEW_ALL, NULL, NULL,
                                        NULL);
  if (view == NULL || !ballast_has_room (ballast_capture_estimate_work (capture)))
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
  load_and_show (&job);
  g_assert_cmpint (job.total, ==, N_ROWS);
  for (guint n = 1; job.n_until_failure == 0; n++)
    {
      job = (Job){ scenario, text, n, .peak = 2 * (gssize) ROOM };
      capped = &job;
      load_and_show (&job);
      capped = NULL;
      n_caught += job.total == 0;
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
  ballast_keep_room (ROOM);
  for (guint i = 0; i < G_N_ELEMENTS (scenarios); i++)
    {
      g_autofree char *path = g_strconcat ("/memory-guard/", scenarios[i].name, NULL);

      g_test_add_data_func (path, &scenarios[i], test_every_failure);
    }

  return g_test_run ();
}
