#include "model/capture/ballast-moments.h"
#include "model/series/ballast-series-builder.h"
#include "model/series/ballast-series.h"
#include "model/words/ballast-leak-words.h"
#include "tests/support/ballast-test.h"

#define HEADER "desc: (none)\ncmd: ./mill 3\ntime_unit: ms\n"
#define ROOT " (heap allocation functions) malloc/new/new[], --alloc-fns, etc.\n"
#define SNAPSHOT(number, heap, tree)                                                               \
  "#-----\nsnapshot=" #number "\n#-----\ntime=" #number "\nmem_heap_B=" #heap                      \
  "\nmem_heap_extra_B=8\nmem_stacks_B=0\nheap_tree=" #tree "\n"

/* clang-format off */
static const char run[] =
    "$ cat massif.out\n" HEADER
    SNAPSHOT (0, 0, empty)
    SNAPSHOT (1, 100, detailed)
    "n1: 100" ROOT
    " n0: 100 0x10: load(void (*)(int)) (mill (old).cpp:12)\n"
    SNAPSHOT (2, 1000, peak)
    "n3: 1000" ROOT
    " n2: 900 0x10: load(void (*)(int)) (mill (old).cpp:12)\n"
    "  n1: 800 0x20: main (in /opt/my (x86)/mill)\n"
    "   n0: 800 0x30: (below main) (libc-start.c:308)\n"
    "  n0: 100 in 2 places, all below massif's threshold (1.00%)\n"
    " n0: 95 0x4A3B21: ??? (in /lib/libsift.so)\n"
    " n0: 5 in 1 place, below massif's threshold (1.00%)\n"
    SNAPSHOT (3, 40, empty);
/* clang-format on */

static void
test_peak_is_turned_upright (void)
{
  g_autoptr (BallastCapture) capture = import_text (run);

  assert_records (capture, "stack", "bytes",
                  "(below main);main;load(void (*)(int)) 800\n"
                  "(callers not listed);load(void (*)(int)) 100\n"
                  "(unlisted) 5\n"
                  "libsift.so@0x4a3b21 95\n");
  g_assert_cmpstr (get_fact (capture, "process"), ==, "mill");
  g_assert_cmpstr (get_fact (capture, "peak"), ==, "snapshot 2, after 2 ms");
  assert_no_warnings (capture);
}

static void
test_each_tree_is_a_moment (void)
{
  g_autoptr (BallastCapture) capture = import_text (run);
  g_autoptr (BallastCapture) first = import_text_choosing (run, "moment", "1");
  g_autoptr (BallastCapture) second = ballast_capture_dup_moment (capture, 1);

  g_assert_cmpuint (ballast_capture_get_n_moments (capture), ==, 2);
  g_assert_false (ballast_capture_is_series (capture));
  g_assert_nonnull (strstr (ballast_capture_get_moments_note (capture), "its heap is 40 B"));
  assert_records (first, "stack", "bytes", "load(void (*)(int)) 100\n");
  g_assert_cmpstr (get_fact (first, "moment"), ==, "1 (snapshot 1)");
  g_assert_cmpint (get_total (second, "bytes"), ==, 1000);
}

static void
test_cut_tree_keeps_its_total (void)
{
  g_autofree char *text = g_strndup (run, strstr (run, "  n0: 100 in") - run);
  g_autoptr (BallastCapture) capture = import_text (text);

  assert_records (capture, "stack", "bytes",
                  "(below main);main;load(void (*)(int)) 800\n"
                  "(callers not listed);load(void (*)(int)) 100\n"
                  "(unlisted) 100\n");
  assert_warns (capture, "tree is truncated");
}

static void
test_no_peak (void)
{
  g_autoptr (BallastCapture) capture = import_text (HEADER SNAPSHOT (
      0, 70, detailed) "n1: 70" ROOT " n0: 70 0x1: grind (a.c:1)\n" SNAPSHOT (1, 900, empty));

  assert_records (capture, "stack", "bytes", "grind 70\n");
  assert_warns (capture, "snapshot 1 has 900 B");
}

static void
test_refusals (void)
{
  assert_refused (HEADER, "expected a snapshot");
  assert_refused (HEADER SNAPSHOT (0, 0, empty) SNAPSHOT (0, 0, empty), "a second run");
}

/* A vector grows for 20 snapshots, and is freed over 3 that are @pace apart. */
static BallastSeries *
follow_container (int pace)
{
  g_autoptr (GString) text = g_string_new (HEADER);
  g_autoptr (BallastCapture) capture = NULL;

  for (int i = 0; i < 24; i++)
    {
      int heap = 3000 * (i <= 20 ? i + 1 : (23 - i) * 7);

      g_string_append_printf (text,
                              "snapshot=%d\ntime=%d\nmem_heap_B=%d\nheap_tree=detailed\n"
                              "n1: %d" ROOT " n1: %d 0x10: _M_allocate (stl_vector.h:378)\n"
                              "  n1: %d 0x10: resize (vector.tcc:101)\n"
                              "   n0: %d 0x10: Silo::keep(int) (silo.cpp:4)\n",
                              i, i <= 20 ? i * 10 : 200 + (i - 20) * pace, heap, heap, heap, heap,
                              heap);
    }

  capture = import_text (text->str);
  return ballast_series_new_for_moments (capture, NULL, NULL, NULL);
}

static void
test_container_freed_at_exit (void)
{
  g_autoptr (BallastSeries) at_exit = follow_container (1);
  g_autoptr (BallastSeries) at_work = follow_container (100);
  g_autofree char *reason = ballast_trend_dup_reason (at_exit->cleared->pdata[0], at_exit);

  g_assert_cmpuint (at_exit->n_points, ==, 21);
  g_assert_cmpuint (at_exit->suspects->len, ==, 0);
  g_assert_cmpstr (((BallastTrend *) at_exit->cleared->pdata[0])->name, ==, "Silo::keep(int)");
  g_assert_nonnull (strstr (reason, "freed at exit"));
  g_assert_cmpuint (at_work->suspects->len, ==, 0);
}

/* The figures are those of ms_print. The snapshots crowd, and the last ones are a teardown. */
static void
test_real_run (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("massif/mill.massif");
  g_autoptr (BallastSeries) series = ballast_series_new_for_moments (capture, NULL, NULL, NULL);

  assert_no_warnings (capture);
  g_assert_cmpint (get_total (capture, "bytes"), ==, 335704);
  g_assert_cmpuint (series->suspects->len, ==, 1);
  g_assert_cmpstr (((BallastTrend *) series->suspects->pdata[0])->name, ==, "mill::lose_grain()");
}

/* The fixture's program keeps 5000 and 70 bytes, and allocates and frees 100 ten times. */
static void
test_xtree_is_one_moment (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("massif/xtree-full.ms");
  g_autoptr (BallastCapture) cut = import_text (HEADER SNAPSHOT (
      0, 8, detailed) "n1: 8 curB : currently allocated Bytes\n n0: 8 0x10: hold (a.c:1)\n");

  assert_no_warnings (capture);
  assert_records (capture, "stack", "bytes", "main;hold 5000\nmain;lose 70\n");
  assert_records (capture, "stack", "allocations", "main;churn 10\nmain;hold 1\nmain;lose 1\n");
  assert_records (capture, "stack", "freed", "main;churn 1000\n");
  g_assert_cmpuint (ballast_capture_get_n_moments (capture), ==, 0);
  g_assert_nonnull (ballast_capture_get_cut_off_warning (cut));
}

static void
test_appended_runs_are_captures (void)
{
  g_autofree char *text = g_strconcat (run, HEADER SNAPSHOT (0, 7, peak) "n0: 7" ROOT, NULL);
  g_autoptr (BallastCapture) second = import_text_choosing (text, "member", "2");

  g_assert_cmpint (get_total (second, "bytes"), ==, 7);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/massif/peak", test_peak_is_turned_upright);
  g_test_add_func ("/massif/moments", test_each_tree_is_a_moment);
  g_test_add_func ("/massif/cut", test_cut_tree_keeps_its_total);
  g_test_add_func ("/massif/no-peak", test_no_peak);
  g_test_add_func ("/massif/refusals", test_refusals);
  g_test_add_func ("/massif/freed-at-exit", test_container_freed_at_exit);
  g_test_add_func ("/massif/real-run", test_real_run);
  g_test_add_func ("/massif/xtree", test_xtree_is_one_moment);
  g_test_add_func ("/massif/appended", test_appended_runs_are_captures);
  return g_test_run ();
}
