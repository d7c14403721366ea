/* tests/fixtures/simpleperf-trace holds what new_kart() writes. */

#include "tests/support/ballast-test.h"
#include "tests/support/perf-writer.h"

#define NO_SYMBOL G_MAXUINT64

static void
put_record (GString *out, guint kind, GString *message)
{
  PUT (out, "b", AT (new_counted (MESSAGE ("b", kind, AT (message)))));
}

/* Of a function in file 1, called by its first. */
static void
put_sample (GString *out, guint event, guint64 time, guint64 weight, guint64 symbol)
{
  put_record (out, 1,
              MESSAGE ("vvbbvv", 1, time, 2, 712, 3,
                       AT (MESSAGE ("vvv", 1, 0x1a2b, 2, 1, 3, symbol)), 3,
                       AT (MESSAGE ("v", 2, 1)), 4, weight, 5, event));
}

static GString *
put_names (GString *out)
{
  put_record (out, 3,
              MESSAGE ("vssss", 1, 1, 2, AT ("/data/app/libkart.so"), 3, AT ("__start_thread"), 3,
                       AT ("Steer(float)"), 3, AT ("futex_wait")));
  put_record (out, 4, MESSAGE ("vvs", 1, 712, 2, 700, 3, AT ("Job 0")));
  put_record (out, 4, MESSAGE ("vvs", 1, 900, 2, 900, 3, AT ("Never sampled")));
  return PUT (out, "4", 0);
}

static GString *
new_kart_samples (void)
{
  GString *out = PUT (g_string_new ("SIMPLEPERF"), "2", 1);

  put_record (out, 5,
              MESSAGE ("sssv", 1, AT ("cpu-clock"), 1, AT ("sched:sched_switch"), 2,
                       AT ("net.example.kart"), 6, 1));
  put_sample (out, 0, 1000, 250, 1);
  put_sample (out, 0, 9000, 500, NO_SYMBOL);
  put_record (out, 6, MESSAGE ("vvv", 1, 1, 2, 8000, 3, 712));
  put_sample (out, 1, 2000, 1, 2);
  put_record (out, 6, MESSAGE ("vv", 2, 2010, 3, 712));
  return out;
}

static GString *
new_kart (void)
{
  return put_names (new_kart_samples ());
}

static BallastCapture *
try_load (GString *file, GError **error)
{
  BallastCapture *capture = try_import_bytes (file->str, file->len, NULL, error);

  free_bytes (file);
  return capture;
}

static void
assert_is_kart (BallastCapture *capture)
{
  assert_no_warnings (capture);
  assert_records (capture, "thread,stack", "events",
                  "Job 0;__start_thread;Steer(float) 250\n"
                  "Job 0;__start_thread;libkart.so[+1a2b] 500\n");
  assert_records (capture, "stack", "off_cpu", "__start_thread;futex_wait 6000\n");
  g_assert_cmpint (get_total (capture, "samples"), ==, 2);
  g_assert_cmpint (get_total (capture, "wall"), ==, 6750);
  g_assert_cmpuint (ballast_capture_get_n_attributes (capture), ==, 2);
  g_assert_cmpstr (get_fact (capture, "process"), ==, "net.example.kart");
}

static void
test_names_follow_the_samples (void)
{
  g_autoptr (BallastCapture) written = try_load (new_kart (), NULL);
  g_autoptr (BallastCapture) saved = import_fixture ("simpleperf-trace/kart.trace");

  assert_is_kart (written);
  assert_is_kart (saved);
}

static void
test_old_files_have_no_magic_or_weights (void)
{
  GString *oldest = g_string_new (NULL);
  g_autoptr (BallastCapture) bare = try_load (g_string_erase (new_kart (), 0, 12), NULL);
  g_autoptr (BallastCapture) weightless = NULL;

  put_sample (oldest, 0, 1, 0, 1);
  put_sample (oldest, 0, 2, 0, 1);
  weightless = try_load (put_names (oldest), NULL);

  assert_is_kart (bare);
  assert_records (weightless, "stack", "events", "__start_thread;Steer(float) 2\n");
}

static void
test_losses_are_told (void)
{
  GString *lossy = new_kart_samples (), *whole = new_kart ();
  g_autoptr (BallastCapture) cut = try_load (g_string_truncate (whole, whole->len - 8), NULL);
  g_autoptr (BallastCapture) lost = NULL;
  g_autoptr (GError) error = NULL;

  put_record (lossy, 2, MESSAGE ("vv", 1, 3, 2, 9));
  put_sample (lossy, 7, 9500, 1, 1);
  lost = try_load (put_names (lossy), NULL);
  assert_warns (lost, "lost samples (9)");
  assert_warns (lost, "left out (1)");
  assert_warns (cut, "truncated");

  g_assert_null (try_load (new_kart_samples (), &error));
  g_assert_nonnull (strstr (error->message, "before the names"));
}

static void
test_lack_of_stacks_is_explained (void)
{
  GString *out = PUT (g_string_new ("SIMPLEPERF"), "2", 1);
  g_autoptr (BallastCapture) capture = NULL;

  put_record (out, 1, MESSAGE ("vb", 2, 712, 3, AT (MESSAGE ("vv", 2, 1, 3, 1))));
  capture = try_load (put_names (out), NULL);
  assert_records (capture, "stack", "samples", "Steer(float) 1\n");
  assert_warns (capture, "--show-callchain");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/simpleperf-trace/names", test_names_follow_the_samples);
  g_test_add_func ("/simpleperf-trace/old", test_old_files_have_no_magic_or_weights);
  g_test_add_func ("/simpleperf-trace/losses", test_losses_are_told);
  g_test_add_func ("/simpleperf-trace/no-stacks", test_lack_of_stacks_is_explained);
  return g_test_run ();
}
