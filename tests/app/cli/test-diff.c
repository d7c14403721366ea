/* `ballast diff`, and the ways in which a comparison can mislead. */

#include "tests/app/cli/cli-run.h"

#define BEFORE "main;textures 21000\nmain;fog 3000\nmain;audio 6000\n"
#define AFTER "main;textures 45000\nmain;bloom 1200\nmain;audio 6000\n"

#define HEAP_HEAD                                                                                  \
  "All zones: 9 nodes (9000 bytes)\n\n"                                                            \
  "   COUNT      BYTES       AVG   CLASS_NAME   TYPE    BINARY\n"                                  \
  "   =====      =====       ===   ==========   ====    ======\n"                                  \
  "       8       8000    1000.0   Sapling      Swift   Orchard\n"
#define HEAP_TAIL "       1       1000    1000.0   Ladder       Swift   Orchard\n"

#define REPORT(event)                                                                              \
  "Cmdline: simpleperf record\nArch: arm64\nEvent: " event " (type 0, config 0)\nSamples: 20\n"    \
  "Event count: 5000\n\nOverhead  Command  Symbol\n100.00%   kart     Solve\n"

#define BR_HEAD "Index\tParent\tType\tSize\tDescrib\tLabel\n"

static JsonObject *
diff (Cli *cli, const char *a, const char *b, const char *options)
{
  g_autofree char *command = g_strconcat ("diff a b ", options, NULL);

  cli_write (cli, "a", a, -1);
  cli_write (cli, "b", b, -1);
  return cli_run_json (cli, command, NULL);
}

/* NULL when there is none. */
static JsonObject *
find_row (JsonObject *answer, const char *name)
{
  JsonArray *rows = json_object_get_array_member (answer, "rows");

  for (guint i = 0; i < json_array_get_length (rows); i++)
    if (g_str_equal (
            json_object_get_string_member (json_array_get_object_element (rows, i), "name"), name))
      return json_array_get_object_element (rows, i);

  return NULL;
}

static void
assert_number (JsonObject *object, const char *key, double expected)
{
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (object, key), expected, 1e-6);
}

static void
assert_delta (JsonObject *answer, const char *name, const char *key, double expected)
{
  assert_number (json_object_get_object_member (find_row (answer, name), "delta"), key, expected);
}

static void
assert_verdict (JsonObject *answer, const char *name, const char *expected)
{
  g_assert_cmpstr (json_object_get_string_member (find_row (answer, name), "verdict"), ==,
                   expected);
}

static void
assert_explanation (JsonObject *answer, const char *expected)
{
  JsonArray *parts = json_object_get_array_member (answer, "explanation");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (parts); i++)
    {
      JsonObject *part = json_array_get_object_element (parts, i);

      g_string_append_printf (text, "%s%s %g", i > 0 ? ", " : "",
                              json_object_get_string_member (part, "name"),
                              json_object_get_double_member (part, "delta"));
    }

  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_has_keys (JsonObject *object, const char *list)
{
  g_auto (GStrv) keys = g_strsplit (list, " ", -1);

  for (GStrv key = keys; *key != NULL; key++)
    if (!json_object_has_member (object, *key))
      g_test_fail_printf ("There is no key %s", *key);
}

static void
test_json_keys (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, BEFORE, AFTER, ""), *row = find_row (answer, "textures");

  assert_has_keys (answer, "metric unit before after delta grew shrank verdict noise before_runs "
                           "after_runs matched explanation notes rows");
  assert_has_keys (row, "name before after delta verdict total_verdict");
  assert_has_keys (json_object_get_object_member (row, "before"), "self total own");
  assert_has_keys (json_object_get_object_member (row, "after"), "self total own");
  assert_has_keys (json_object_get_object_member (row, "delta"), "self total own");
}

static void
test_net_does_not_hide_churn (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, BEFORE, AFTER, "");

  assert_number (answer, "delta", 22200);
  assert_number (answer, "grew", 25200);
  assert_number (answer, "shrank", -3000);
  assert_explanation (answer, "textures 24000, fog -3000, bloom 1200, (the rest) 0");
}

static void
test_vanished_frames_stay (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, BEFORE, AFTER, "");

  assert_verdict (answer, "fog", "gone");
  assert_verdict (answer, "bloom", "new");
}

static void
test_shares_are_a_labelled_option (Cli *cli, gconstpointer data)
{
  g_assert_null (find_row (diff (cli, BEFORE, AFTER, ""), "audio"));
  assert_delta (diff (cli, BEFORE, AFTER, "--shares"), "audio", "self", 100 * 6000 / 52200.0 - 20);
  cli_run (cli, "diff a b --shares", NULL, 0);
  assert_contains (cli->out, "percentages of each capture's total");
  assert_contains (cli->out, "Grew 18.5 pt, shrank 18.5 pt.");
}

static void
test_denominator_is_named (Cli *cli, gconstpointer data)
{
  diff (cli, BEFORE, AFTER, "");
  cli_run (cli, "diff a b", NULL, 0);
  assert_contains (cli->out, "+74.0% vs A");
  assert_contains (cli->out, "+114%");
}

static void
test_identity (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, "kart-81;steer.llvm.1 3600\nkart-81;sha-256 1000\n",
                             "kart-9;steer.llvm.2 5800\nkart-9;sha-512 1000\n", "");

  assert_explanation (answer, "steer 2200, sha-256 -1000, sha-512 1000, (the rest) 0");
  assert_delta (answer, "kart-N", "total", 2200);
  assert_number (answer, "matched", 9400 / 11400.0);
  g_assert_cmpuint (json_array_get_length (
                        json_object_get_array_member (find_row (answer, "steer"), "originals")),
                    ==, 2);
}

static void
test_wrapper_is_not_blamed (Cli *cli, gconstpointer data)
{
  assert_explanation (diff (cli, "main;load;take;malloc 9000\nmain;mix;take;malloc 5000\n",
                            "main;load;take;malloc 29000\nmain;mix;take;malloc 5000\n", ""),
                      "load 20000, (the rest) 0");

  /* A hot function that got slower for all its callers is itself the cause. */
  assert_explanation (diff (cli, "main;load;hash 9000\nmain;mix;hash 5000\n",
                            "main;load;hash 18000\nmain;mix;hash 10000\n", ""),
                      "hash 14000, (the rest) 0");
}

static void
test_the_caller_is_named_where_stacks_part (Cli *cli, gconstpointer data)
{
  diff (cli,
        "main;ships;decode;reserve;malloc 9000\nmain;sky;decode;reserve;malloc 9000\n"
        "main;audio;malloc 90000\nmain;mesh;malloc 90000\n",
        "main;ships;decode;reserve;malloc 29000\nmain;sky;decode;reserve;malloc 9000\n"
        "main;audio;malloc 90000\nmain;mesh;malloc 90000\n",
        "");
  cli_run (cli, "diff a b", NULL, 0);
  assert_contains (cli->out, "reserve +20,000 (under ships)");
}

static void
test_unsymbolised (Cli *cli, gconstpointer data)
{
  assert_explanation (
      diff (cli, "libkart.so[+1a0] 4000\nlibkart.so[+2b0] 1000\n", "libkart.so[+9c4] 7000\n", ""),
      "libkart.so[+…] 2000, (the rest) 0");

  cli_write (cli, "named", "steer 4000\nbrake 1000\n", -1);
  cli_run (cli, "diff named b", NULL, 0);
  assert_contains (cli->out, "Few names match");

  /* Much that is new beside all that was there is only growth. */
  cli_write (cli, "grown", "steer 4000\nbrake 1000\nreplay 900000\n", -1);
  cli_run (cli, "diff named grown", NULL, 0);
  g_assert_null (strstr (cli->out, "Few names match"));
}

static void
test_export (Cli *cli, gconstpointer data)
{
  diff (cli, BEFORE, AFTER, "");
  cli_run (cli, "export b --baseline a --to folded -o -", NULL, 0);
  g_assert_cmpstr (cli->out, ==,
                   "main;textures 21000 45000\nmain;audio 6000 6000\n"
                   "main;fog 3000 0\nmain;bloom 0 1200\n");
  cli_run (cli, "export b --baseline a --mode changes --to svg -o -", NULL, 0);
  assert_contains (cli->out, "<svg");
  cli_assert_fails (cli, "export b --baseline a --to folded -o a", 2, "overwrite");
  cli_assert_file (cli, "a", BEFORE);
}

static void
test_recursion_counts_once (Cli *cli, gconstpointer data)
{
  assert_delta (diff (cli, "walk;walk;walk 100\n", "walk;walk;walk;walk 900\n", ""), "walk",
                "total", 800);
}

static void
test_biggest_is_not_the_cause (Cli *cli, gconstpointer data)
{
  assert_explanation (
      diff (cli, "main;atlas 900000\nmain;log 100\n", "main;atlas 900000\nmain;log 900\n", ""),
      "log 800, (the rest) 0");
}

static void
test_drift_is_noise (Cli *cli, gconstpointer data)
{
  JsonObject *answer =
      diff (cli, "main;draw 1000\nmain;mix 100\n", "main;draw 1030\nmain;mix 300\n", "");

  assert_verdict (answer, "draw", "noise");
  assert_explanation (answer, "mix 200, (the rest) 30");
}

static void
test_pruned_is_not_gone (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, HEAP_HEAD HEAP_TAIL, HEAP_HEAD, "");

  assert_verdict (answer, "Ladder", "unlisted");
  assert_verdict (answer, "(unlisted)", "unlisted");
  assert_number (answer, "grew", 0);
  assert_explanation (answer, "");
  assert_verdict (cli_run_json (cli, "diff b a", NULL), "Ladder", "unlisted");
}

static void
test_unlisted_callers_are_pruning (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, "main;cache 900\n(callers not listed);xmalloc 5\n",
                             "main;cache 900\nmain;log 20\n", "");

  assert_verdict (answer, "log", "unlisted");
}

static void
test_refusals (Cli *cli, gconstpointer data)
{
  cli_write (cli, "cycles", REPORT ("cpu-cycles"), -1);
  cli_write (cli, "misses", REPORT ("cache-misses"), -1);
  cli_write (cli, "heap", HEAP_HEAD HEAP_TAIL, -1);
  cli_copy_fixture (cli, "simpleperf-report/flat.txt", "on-cpu");
  cli_copy_fixture (cli, "simpleperf-report/off-cpu.txt", "off-cpu");

  cli_assert_fails (cli, "diff cycles misses", 1, "cache-misses");
  cli_assert_fails (cli, "diff cycles heap", 1, "bytes");
  cli_assert_fails (cli, "diff on-cpu off-cpu", 1, "cannot be compared");
  cli_assert_fails (cli, "diff heap", 2, "two captures");
  cli_assert_fails (cli, "diff heap heap heap", 2, "two captures");
  cli_assert_fails (cli, "diff heap heap --mode stacked", 2, "side-by-side");
}

static void
test_formats_with_one_unit (Cli *cli, gconstpointer data)
{
  JsonObject *answer = diff (cli, HEAP_HEAD HEAP_TAIL, BR_HEAD "1\t\tSapling\t9500\t\t\n", "");

  assert_number (answer, "delta", 500);
  assert_explanation (answer, "Sapling 1500, Ladder -1000, (the rest) 0");
}

static void
test_two_columns (Cli *cli, gconstpointer data)
{
  cli_write (cli, "both", "main;load 100 900\nmain;fog 300 0\nmain;mix 50 50\n", -1);
  assert_explanation (cli_run_json (cli, "diff both", NULL), "load 800, fog -300, (the rest) 0");
}

static void
test_two_logs_of_one_folder (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  cli_write (cli, "0.br", BR_HEAD "1\t\tmap\t100\t\t\n2\t1\tbuffer\t50\t\tx\n", -1);
  cli_write (cli, "1.br",
             BR_HEAD "7\t\tmap\t100\t\t\n8\t7\tbuffer\t50\t\tx\n9\t7\tbuffer\t70\t\ty\n", -1);
  answer = cli_run_json (cli, "diff 0.br 1.br", NULL);
  assert_number (answer, "before", 150);
  assert_number (answer, "after", 220);
  assert_delta (answer, "buffer", "count", 1);
}

static void
test_runs (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  cli_write (cli, "a1", "main 1000\n", -1);
  cli_write (cli, "a2", "main 2000\n", -1);
  cli_write (cli, "b1", "main 1601\n", -1);
  cli_write (cli, "b2", "main 2600\n", -1);
  answer = cli_run_json (cli, "diff --baseline a1 --baseline a2 b1 b2", NULL);
  assert_number (answer, "delta", 600.5);
  assert_number (answer, "before_runs", 2);
  assert_number (answer, "before_spread", 707.11);
  assert_number (answer, "after_spread", 706.4);
  assert_number (json_object_get_object_member (find_row (answer, "main"), "before"), "spread",
                 707.11);
  assert_verdict (answer, "main", "noise");
}

static void
test_mean_counts_are_exact (Cli *cli, gconstpointer data)
{
  diff (cli, HEAP_HEAD HEAP_TAIL, HEAP_HEAD HEAP_TAIL, "");
  assert_delta (cli_run_json (cli, "diff --baseline a b b b --all", NULL), "Ladder", "count", 0);
}

static void
test_fail_over (Cli *cli, gconstpointer data)
{
  diff (cli, BR_HEAD "1\t\tmap\t10240\t\t\n", BR_HEAD "1\t\tmap\t11264\t\t\n", "");
  cli_run (cli, "diff a b --fail-over 1KiB", NULL, 0);
  cli_run (cli, "diff a b --fail-over 10%", NULL, 0);
  cli_run (cli, "diff b a --fail-over 0", NULL, 0);
  cli_run (cli, "diff a b --fail-over 1023", NULL, 3);
  assert_contains (cli->err, "over the budget");
  cli_run (cli, "diff a b --fail-over 9.9% --json", NULL, 3);
  assert_contains (cli->out, "over_budget");
  cli_assert_fails (cli, "diff a b --fail-over 5ms", 2, "bytes");
  cli_assert_fails (cli, "diff a b --fail-over lots", 2, "5MiB");
  cli_assert_fails (cli, "diff a b --fail-over 5% --shares", 2, "absolute");
}

/* A report of Apple's sample, whose one thread is in two functions. */
static void
write_sample (Cli *cli, const char *name, guint milliseconds, guint n_steer, guint n_draw)
{
  g_autofree char *text = g_strdup_printf (
      "Analysis of sampling Kart (pid 7) every %u milliseconds\nProcess:         Kart [7]\n\n"
      "Call graph:\n    %u Thread_1\n      %u steer  (in Kart) + 4  [0x1000]\n"
      "      %u draw  (in Kart) + 4  [0x2000]\n\n"
      "Total number in stack (recursive counted multiple, when >=5):\n\nBinary Images:\n",
      milliseconds, n_steer + n_draw, n_steer, n_draw);

  cli_write (cli, name, text, -1);
}

static void
test_intervals_are_corrected_for (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  write_sample (cli, "a", 1, 3000, 2000);
  write_sample (cli, "b", 10, 310, 190);
  answer = cli_run_json (cli, "diff a b --basis total --fail-over 1%", NULL);
  assert_delta (answer, "steer", "self", 100);
  g_assert_cmpstr (json_object_get_string_member (find_row (answer, "steer"), "verdict"), ==,
                   "noise");
  g_assert_cmpint (json_object_get_int_member (answer, "after_interval"), ==, 10000000);

  cli_run (cli, "diff a b", NULL, 0);
  assert_contains (cli->out, "A was sampled every 1.0 ms and B every 10.0 ms");
  answer = cli_run_json (cli, "info b", NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "duration"), ==, 5000000000);
  cli_run (cli, "info b", NULL, 0);
  assert_contains (cli->out, "5.00 s");
}

static void
test_longer_recording_is_compared_per_second (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  write_sample (cli, "a", 1, 3000, 2000);
  write_sample (cli, "b", 1, 7000, 3000);
  answer = cli_run_json (cli, "diff a b", NULL);
  assert_delta (answer, "steer", "self", 100);
  g_assert_cmpstr (json_object_get_string_member (answer, "basis"), ==, "second");
  g_assert_cmpint (json_object_get_int_member (answer, "after_total"), ==, 10000);
  assert_delta (cli_run_json (cli, "diff a b --basis total", NULL), "steer", "self", 4000);

  cli_run (cli, "diff a b --focus steer", NULL, 0);
  assert_contains (cli->out, "Samples per second: 600 → 700");
  assert_contains (cli->out, "recorded for 5.00 s and B for 10.00 s");
  assert_contains (cli->out, "3,000 → 7,000");
  cli_run (cli, "report a b --to html -o -", NULL, 0);
  assert_contains (cli->out, "; in total +100%");
  cli_assert_fails (cli, "diff a b --basis minute", 2, "total or second");

  /* Sides whose runs are alike on average. */
  answer = cli_run_json (cli, "diff --baseline a --baseline b b a", NULL);
  g_assert_cmpfloat (json_object_get_double_member (answer, "before"), ==, 1000);
}

static void
test_budget_of_unequal_recordings (Cli *cli, gconstpointer data)
{
  write_sample (cli, "a", 1, 3000, 2000);
  write_sample (cli, "twice", 1, 6000, 4000);
  cli_run (cli, "diff a twice --fail-over 10%", NULL, 1);
  assert_contains (cli->err, "--basis");
  cli_run (cli, "diff a twice --fail-over 10% --basis second", NULL, 0);
  cli_run (cli, "diff a twice --fail-over 10% --basis total", NULL, 3);
  cli_run (cli, "diff a twice --fail-over 150%", NULL, 0);
  cli_run (cli, "diff twice a --fail-over 10%", NULL, 0);

  /* 100 more a second are 500 more in a recording as long as A. */
  write_sample (cli, "short", 1, 700, 300);
  cli_run (cli, "diff a short --focus steer --fail-over 10%", NULL, 3);
  cli_run (cli, "diff a short --focus steer --fail-over 200", NULL, 1);
  cli_run (cli, "diff a short --focus steer --fail-over 200 --basis second", NULL, 0);

  cli_write (cli, "folded", BEFORE, -1);
  cli_run (cli, "diff folded folded --fail-over 10% --basis second", NULL, 1);
}

static void
write_launches (Cli *cli, const char *name, const guint *milliseconds)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; *milliseconds != 0; milliseconds++)
    g_string_append_printf (text,
                            "Total pre-main time: %u.00 milliseconds (100.0%%)\n"
                            "         dylib loading time: %u.00 milliseconds (100.0%%)\n"
                            "        rebase/binding time:   0.00 milliseconds (0.0%%)\n"
                            "            ObjC setup time:   0.00 milliseconds (0.0%%)\n"
                            "           initializer time:   0.00 milliseconds (0.0%%)\n",
                            *milliseconds, *milliseconds);
  cli_write (cli, name, text->str, -1);
}

static void
test_budget_with_outliers (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  write_launches (cli, "a", (guint[]){ 300, 301, 302, 299, 298, 0 });
  write_launches (cli, "cold", (guint[]){ 900, 301, 302, 299, 298, 0 });
  write_launches (cli, "fitful", (guint[]){ 301, 302, 900, 299, 298, 0 });
  answer = cli_run_json (cli, "diff a cold --fail-over 10%", NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "after_runs"), ==, 5);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (answer, "outliers")), ==,
                    1);

  cli_run (cli, "diff a fitful --fail-over 10%", NULL, 1);
  assert_contains (cli->out, "Run 3 of B is an outlier at 900.0 ms");
}

static void
test_runs_are_chosen (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  write_launches (cli, "a", (guint[]){ 300, 301, 302, 299, 298, 0 });
  write_launches (cli, "b", (guint[]){ 300, 300, 900, 300, 310, 0 });
  answer = cli_run_json (cli, "diff a b --fail-over 10% --leave-out B3 --leave-out B5", NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "after_runs"), ==, 3);
  g_assert_cmpint (json_object_get_int_member (answer, "delta"), ==, 0);

  answer = cli_run_json (cli, "diff a b --keep-outlier B3", NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "after"), ==, 422000000);
  answer = cli_run_json (cli, "top b --leave-out 3 --leave-out 5", NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "total"), ==, 300000000);

  cli_run (cli, "export a b --chart runs --leave-out A2 -o runs.svg", NULL, 0);
  cli_run (cli, "diff a b --leave-out A2", NULL, 0);
  assert_contains (cli->out, "Left out by choice: run A2.");
  assert_contains (cli->out, "Run 3 of B is an outlier");

  write_launches (cli, "one", (guint[]){ 300, 0 });
  cli_assert_fails (cli, "diff a b --leave-out A6", 2, "There is no run “A6”");
  cli_assert_fails (cli, "diff a one --leave-out B1", 2, "cannot be left out");
  cli_assert_fails (cli, "top one --leave-out 1", 2, "cannot be left out");
  cli_assert_fails (cli, "export one --chart runs -o runs.svg", 2, "needs several runs");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  cli_add_test ("/diff/json-keys", test_json_keys);
  cli_add_test ("/diff/churn", test_net_does_not_hide_churn);
  cli_add_test ("/diff/vanished", test_vanished_frames_stay);
  cli_add_test ("/diff/shares", test_shares_are_a_labelled_option);
  cli_add_test ("/diff/denominator", test_denominator_is_named);
  cli_add_test ("/diff/identity", test_identity);
  cli_add_test ("/diff/wrapper", test_wrapper_is_not_blamed);
  cli_add_test ("/diff/caller", test_the_caller_is_named_where_stacks_part);
  cli_add_test ("/diff/unsymbolised", test_unsymbolised);
  cli_add_test ("/diff/export", test_export);
  cli_add_test ("/diff/recursion", test_recursion_counts_once);
  cli_add_test ("/diff/biggest", test_biggest_is_not_the_cause);
  cli_add_test ("/diff/drift", test_drift_is_noise);
  cli_add_test ("/diff/pruned", test_pruned_is_not_gone);
  cli_add_test ("/diff/unlisted-callers", test_unlisted_callers_are_pruning);
  cli_add_test ("/diff/refusals", test_refusals);
  cli_add_test ("/diff/formats", test_formats_with_one_unit);
  cli_add_test ("/diff/two-columns", test_two_columns);
  cli_add_test ("/diff/two-logs", test_two_logs_of_one_folder);
  cli_add_test ("/diff/chosen-runs", test_runs_are_chosen);
  cli_add_test ("/diff/runs", test_runs);
  cli_add_test ("/diff/intervals", test_intervals_are_corrected_for);
  cli_add_test ("/diff/per-second", test_longer_recording_is_compared_per_second);
  cli_add_test ("/diff/budget-of-unequal-recordings", test_budget_of_unequal_recordings);
  cli_add_test ("/diff/budget-with-outliers", test_budget_with_outliers);
  cli_add_test ("/diff/mean-counts", test_mean_counts_are_exact);
  cli_add_test ("/diff/fail-over", test_fail_over);
  return g_test_run ();
}
