/* What all of Apple's reports share: when they were taken, where they end, and signs of a cut. */

#include "tests/support/ballast-test.h"

#define HEADER "Hardware Model:  iPhone1,1\nProcess:  Orchard [410]\n----\n"
#define LEAKS(n, bytes)                                                                            \
  "leaks Report Version: 4.0\nProcess 410: 9 nodes malloced for 1 KB\n"                            \
  "Process 410: " #n " leaks for " #bytes " total leaked bytes.\n"
#define LEAK "    1 (32 bytes) ROOT LEAK: <Grove 0x4000> [32]\n"
#define HEAP "Process 410: 1 zone\nAll zones: 2 nodes (64 bytes)\n 2 64 32.0  Grove  C++  Orchard\n"
#define CALLS "1 call for 8 bytes: 0x1 (Orchard) main | 0x2 (libsystem_malloc.dylib) malloc\n"
#define HISTORY "malloc_history Report Version:  2.0\n"
#define TREE_END "\nTotal number in stack:\n  5 main\n"
#define TREE "Call graph:\n  1 (16 bytes) main  (in Orchard) + 4  [0x1]\n"
#define SAMPLE_TITLE "Analysis of sampling Orchard (pid 410) every 10 milliseconds\n"
#define SAMPLE "Call graph:\n  9 Thread_1\n    9 main  (in Orchard) + 4  [0x1]\n"
#define SPINDUMP                                                                                   \
  "Date/Time:  2025-05-06 09:30:00 +0200\nData Source:  Stackshots\nDuration:  4.00s\n"            \
  "Duration Sampled:  1.50s\nSteps:  150 (10ms sampling interval)\nProcess:  Orchard [410]\n"      \
  "  Thread 0x1  7 samples (1-7)  priority 31\n  7  main + 4 (Orchard + 4) [0x1]\n"
#define IMAGES "  Binary Images:\n"
#define VMMAP "REGION TYPE  VIRTUAL\nStack   4K\nTOTAL   4K\n"
#define FOOTPRINT(pid, size)                                                                       \
  "Orchard [" #pid "]: 64-bit    Footprint: " #size " B (4096 bytes per page)\n"                   \
  "Dirty Regions Category\n" #size " B 1 IOKit\n" #size " B 1 TOTAL\n"
#define JSON_SAMPLE(n) "{\"processes\":[{\"categories\":{\"IOKit\":{\"dirty\":" #n "}}}]}"
#define EXPORT                                                                                     \
  "<?xml version='1.0'?>\n<trace-query-result><node>"                                              \
  "<row><sample-time>100</sample-time><weight id='1'>5</weight>"                                   \
  "<backtrace id='2'><frame name='main'/></backtrace></row>"                                       \
  "<row><sample-time>140</sample-time><weight ref='1'/><backtrace ref='2'/></row>"                 \
  "</node></trace-query-result>\n"

/* 2025-05-06 07:30:00 in UTC. */
#define MORNING (G_GINT64_CONSTANT (1746516600) * G_USEC_PER_SEC)

static gboolean
describe_member (const BallastMember *member, gpointer data)
{
  BallastCapture *capture = member->capture;
  GString *out = data;

  g_string_append (out, out->len > 0 ? ", " : "");
  if (capture == NULL)
    g_string_append (out, "failed");
  else
    g_string_append_printf (
        out, "%s %" G_GINT64_FORMAT "%s", ballast_capture_get_format (capture),
        ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->total,
        ballast_capture_get_cut_off_warning (capture) != NULL ? " cut"
        : count_warnings (capture) > 0                        ? " warned"
                                                              : "");
  return TRUE;
}

static void
assert_reports (const char *text, const char *expected)
{
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, -1, NULL);
  g_autoptr (GString) found = g_string_new (NULL);

  g_test_message ("%.1000s", text);
  ballast_import_each (NULL, stream, NULL, describe_member, found);
  g_assert_cmpstr (found->str, ==, expected);
}

static void
test_any_report_may_follow_any (void)
{
  static const char *const reports[][2] = {
    { HEADER VMMAP, "vmmap 4096" },
    { "Virtual Memory Map of process 410 (Orchard)\n" VMMAP, "vmmap 4096" },
    { HEADER HEAP, "heap 64" },
    { HEAP, "heap 64" },
    { HEADER LEAKS (0, 0), "leaks 0" },
    { LEAKS (1, 32) LEAK, "leaks 32" },
    { HISTORY HEADER CALLS, "malloc_history 8" },
    { HISTORY "ALLOC 0x10-0x17 [size=8]: main | malloc\n", "malloc_history 8" },
    { HISTORY TREE TREE_END, "malloc_history 16" },
    { SAMPLE_TITLE HEADER SAMPLE TREE_END, "sample 9" },
    { SPINDUMP IMAGES, "spindump 7" },
    { FOOTPRINT (410, 60), "footprint 60" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (reports); i++)
    for (guint j = 0; j < G_N_ELEMENTS (reports); j++)
      {
        g_autofree char *text =
            g_strconcat (reports[i][0], "\n2025-05-06 09:31:00\n", reports[j][0], NULL);
        g_autofree char *expected = g_strjoin (", ", reports[i][1], reports[j][1], NULL);

        assert_reports (text, expected);
      }
}

static void
test_no_report_is_swallowed (void)
{
  assert_reports (LEAKS (0, 0) LEAKS (1, 32) LEAK LEAKS (0, 0), "leaks 0, leaks 32, leaks 0");
  assert_reports ("Process 1: 0 leaks for 0 total leaked bytes.\n"
                  "Process 2: 1 leak for 32 total leaked bytes.\n" LEAK,
                  "leaks 0, leaks 32");
  assert_reports (HEADER "leaks Report Version: 4.0\n" HEADER LEAKS (0, 0), "failed, leaks 0");
  assert_reports (HEADER HEADER HEAP, "failed, heap 64");
  assert_reports (TREE TREE_END TREE TREE_END CALLS,
                  "malloc_history 16, malloc_history 16, malloc_history 8");
  assert_reports ("Zone A: 2 nodes (64 bytes)\n 2 64 32.0  non-object\n"
                  "Zone A: 3 nodes (96 bytes)\n 3 96 32.0  non-object\n",
                  "heap 64, heap 96");
  assert_reports (EXPORT "$ xctrace export\n" EXPORT, "instruments 10, instruments 10");
}

static void
test_footprint_samples_are_reports (void)
{
  g_autoptr (GString) json = g_string_new ("{\"bytes per unit\":2,\"samples\":[" JSON_SAMPLE (1));
  g_autoptr (GString) expected = g_string_new ("footprint 2");

  assert_reports ("Time: 2025-05-06T07:30:00Z\n" FOOTPRINT (
                      410, 60) "Time: 2025-05-06T07:30:01Z\n" FOOTPRINT (410, 70),
                  "footprint 60, footprint 70");
  assert_reports (FOOTPRINT (410, 60) FOOTPRINT (411, 70), "footprint 60, footprint 70");

  /* More than one chunk of the JSON reader. */
  for (guint i = 0; i < 70; i++)
    {
      g_string_append_printf (json, ",%1000s" JSON_SAMPLE (3), "");
      g_string_append (expected, ", footprint 6");
    }
  assert_reports (g_string_append (json, "]}")->str, expected->str);
  assert_reports ("{\"bytes per unit\":1,\"samples\":[{}," JSON_SAMPLE (3) ",{\"proc",
                  "failed, footprint 3, failed");
}

static void
test_missing_text_is_a_cut (void)
{
  static const char *const cases[][2] = {
    { HISTORY "...\n" CALLS, "malloc_history 8 cut" },
    { CALLS "[200 lines omitted]\n", "malloc_history 8 cut" },
    { "...\n" HISTORY CALLS "Binary Images:\n...\n", "malloc_history 8" },
    { CALLS "1 call for 8 bytes: 0x1 (Orchard) main | 0x2 (libsys\n", "malloc_history 16 cut" },
    { CALLS "1 call for 8 bytes: main | plant |\n", "malloc_history 16 cut" },
    { CALLS "1 call for 8\n", "malloc_history 8 cut" },
    { "1 call for 8 bytes: main | plant | mal\n1 call for 8 bytes: main | sow | mallo\n"
      "1 call for 8 bytes: main | harvest | m\n",
      "malloc_history 24 cut" },
    { TREE "  …\n" TREE_END, "malloc_history 16 cut" },
    { TREE, "malloc_history 16 cut" },
    { SAMPLE "    + ! ...\n" TREE_END, "sample 9 cut" },
    { SAMPLE "      4 plant  (in Orch\n" TREE_END, "sample 9 cut" },
    { SAMPLE, "sample 9 cut" },
    { SPINDUMP "    <snip>\n" IMAGES, "spindump 7 cut" },
    { SPINDUMP "    4  plant + 4 (Orchard + 8) [0x10\n" IMAGES, "spindump 7 cut" },
    { LEAKS (2, 64) LEAK, "leaks 64 cut" },
    { LEAKS (1, 32) "    1 (32 bytes) ROOT LEAK: <Gro\n", "leaks 32 cut" },
    { LEAKS (1, 32) "STACK OF 1 INSTANCE OF 'ROOT LEAK: <Grove>':\n3  a  0x1 main\n"
                    "0  a  0x2 malloc\n====\n" LEAK,
      "leaks 32 cut" },
    { LEAKS (
          1,
          32) "STACK OF 1 INSTANCE OF 'ROOT LEAK: <Grove>':\n1  a  0x1 main + 4\n"
              "0   Orchard                               0x104000100 Grove::plant_a_row_of_sapl\n"
              "====\n" LEAK,
      "leaks 32 cut" },
    { LEAKS (0, 0) "...\n", "leaks 0" },
    { "All zones: 3 nodes (96 bytes)\n 2 64 32.0  Grove  C++  Orchard\n", "heap 96 cut" },
    { "Active blocks in all zones:\n0x10: Grove (32 bytes)\n...\n", "heap 32 cut" },
    { "REGION TYPE  VIRTUAL\nStack   4K\n", "vmmap 4096 cut" },
    { "Weight\tSelf Weight\tSymbol Names\n2 ns\t2 ns\tmain\n...\n", "instruments 2 cut" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_reports (cases[i][0], cases[i][1]);
}

static BallastOrigin
read_origin (const char *text)
{
  g_autoptr (BallastCapture) capture = import_text (text);

  return *ballast_capture_get_origin (capture);
}

static void
test_times_are_instants (void)
{
  static const struct
  {
    const char *text;
    gint64 time;
  } dates[] = {
    { "2025-05-06 09:30:00.250 +0200", MORNING + 250000 },
    { "2025-05-06 00:30:00 -0700", MORNING },
    { "2025-05-06 1:00:00.0000 PM +0530", MORNING },
    { "2025-05-06 12:30:00.000 AM -0700", MORNING },
    { "2025-05-06T07:30:00Z", MORNING },
    { "2025-05-06 07:30:00", MORNING },
    { "yesterday", BALLAST_UNKNOWN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (dates); i++)
    {
      g_autofree char *text =
          g_strdup_printf ("Date/Time:  %s\nLaunch Time:  %s\n" HEAP, dates[i].text, dates[i].text);
      BallastOrigin origin = read_origin (text);

      g_assert_cmpint (origin.time, ==, dates[i].time);
      g_assert_cmpint (origin.launch_time, ==, dates[i].time);
      g_assert_cmpint (origin.pid, ==, 410);
    }

  g_assert_cmpint (read_origin (SPINDUMP).time, ==, MORNING);
  g_assert_cmpint (read_origin ("Time: 2025-05-06T07:30:00Z\n" FOOTPRINT (410, 60)).time, ==,
                   MORNING);
  g_assert_cmpint (
      read_origin ("{\"bytes per unit\":1,\"start_time\":{\"date\":"
                   "\"2025-05-06T00:30:00.000-07:00\"},\"processes\":[{\"footprint\":1}]}")
          .time,
      ==, MORNING);
}

static void
test_recordings_know_their_length (void)
{
  BallastOrigin sample = read_origin (SAMPLE_TITLE SAMPLE "  20 Thread_<multiple>\n");
  BallastOrigin spindump = read_origin (SPINDUMP), exported = read_origin (EXPORT);

  g_assert_cmpint (sample.interval, ==, 10000000);
  g_assert_cmpint (sample.duration, ==, 90000000);
  g_assert_cmpint (sample.pid, ==, 410);
  g_assert_cmpint (spindump.interval, ==, 10000000);
  g_assert_cmpint (spindump.duration, ==, 1500000000);
  g_assert_cmpint (exported.interval, ==, 5);
  g_assert_cmpint (exported.duration, ==, 45);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/apple-logs/any-after-any", test_any_report_may_follow_any);
  g_test_add_func ("/apple-logs/none-swallowed", test_no_report_is_swallowed);
  g_test_add_func ("/apple-logs/footprint-samples", test_footprint_samples_are_reports);
  g_test_add_func ("/apple-logs/cuts", test_missing_text_is_a_cut);
  g_test_add_func ("/apple-logs/times", test_times_are_instants);
  g_test_add_func ("/apple-logs/lengths", test_recordings_know_their_length);
  return g_test_run ();
}
