#include "tests/app/cli/cli-run.h"

static void
add_samples (GString *text, const char *thread, const char *function, guint from, guint until)
{
  for (guint ms = from; ms < until; ms++)
    g_string_append_printf (text,
                            "%s %u.%03u000: 1000000 cpu-clock:\n\t10 %s+0x1 (/opt/game)\n"
                            "\t20 main+0x1 (/opt/game)\n\n",
                            thread, 50 + ms / 1000, ms % 1000, function);
}

/* A second of 20 ms frames, each with 2 ms of physics and 3 of drawing. The one at 400 ms also
 * loads for 60 ms, in place of the next three. Another thread bakes for the first 100 ms.
 */
static void
write_game (Cli *cli)
{
  g_autoptr (GString) text = g_string_new (NULL);

  add_samples (text, "baker 8", "bake", 0, 100);
  for (guint start = 0; start < 1000; start += start == 400 ? 80 : 20)
    {
      guint loaded = start + 2 + (start == 400 ? 60 : 0);

      add_samples (text, "game 7", "physics", start, start + 2);
      add_samples (text, "game 7", "load", start + 2, loaded);
      add_samples (text, "game 7", "draw", loaded, loaded + 3);
    }
  cli_write (cli, "game.txt", text->str, -1);
  cli_write (cli, "untimed.folded", "main;draw 3\n", -1);
}

static void
test_ranges (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_assert_top (cli, "game.txt --metric samples --from 401ms --until 0.463s", NULL,
                  "62, load 60 60, physics 1 1, draw 1 1, main 0 62");
  cli_assert_top (cli, "game.txt --metric samples --until 20ms --thread game", NULL,
                  "5, draw 3 3, physics 2 2, main 0 5");
  cli_assert_top (cli, "game.txt --metric samples --thread 'baker (8)' --invert", NULL,
                  "100, bake 100 100, main 0 100");

  cli_run (cli, "top game.txt --from 400ms --until 500ms --thread game", NULL, 0);
  assert_contains (cli->out, "Time range: 400 ms to 500 ms. Thread: game.");
  assert_contains (cli->out, "85.7%");
}

static gboolean
draws (Cli *cli, const char *options, const char *text)
{
  g_autofree char *command = g_strconcat ("export game.txt --to svg -o - ", options, NULL);

  cli_run (cli, command, NULL, 0);
  return strstr (cli->out, text) != NULL;
}

/* Only the timeline names the other thread, or has the hitch's tooltip. */
static void
test_pictures (Cli *cli, gconstpointer data)
{
  write_game (cli);
  g_assert_false (draws (cli, "--thread game", "baker"));
  g_assert_true (draws (cli, "--thread game --from 400ms", "baker"));
  g_assert_true (draws (cli, "--from 400ms --against rest", "A  The rest of the recording"));
  g_assert_true (draws (cli, "--chart timeline", "against the usual 5.0 ms"));
  cli_assert_fails (cli, "export untimed.folded --chart timeline -o a.png", 2, "A timeline needs");
}

static void
test_refusals (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_assert_fails (cli, "top game.txt --from 5", 2, "250ms");
  cli_assert_fails (cli, "top game.txt --from 2s", 2, "after the recording ends");
  cli_assert_fails (cli, "top game.txt --from 9ms --until 9ms", 2, "must end after");
  cli_assert_fails (cli, "top game.txt --thread audio", 2, "no thread “audio”");
  cli_assert_fails (cli, "top untimed.folded --until 1s", 2, "time of each sample");
  cli_assert_fails (cli, "top game.txt --until 1ms --against rest", 2, "use diff");
  cli_assert_fails (cli, "diff game.txt --against rest", 2, "--from");
  cli_assert_fails (cli, "diff game.txt --from 0 --against rest", 2, "no rest");
  cli_assert_fails (cli, "diff game.txt --until 1ms --against 5ms", 2, "1s..2s");
  cli_assert_fails (cli, "hitches untimed.folded", 1, "time of each sample");
}

static void
test_comparing_ranges (Cli *cli, gconstpointer data)
{
  JsonObject *answer;

  write_game (cli);
  answer = cli_run_json (
      cli, "diff game.txt --thread game --from 400ms --until 500ms --against 600ms..800ms", NULL);
  g_assert_cmpstr (json_object_get_string_member (answer, "basis"), ==, "second");
  g_assert_cmpint (json_object_get_int_member (answer, "before"), ==, 250000000);
  g_assert_cmpint (json_object_get_int_member (answer, "after"), ==, 700000000);

  answer = cli_run_json (
      cli, "diff game.txt --metric samples --from 400ms --until 500ms --against rest --basis total",
      NULL);
  g_assert_cmpint (json_object_get_int_member (answer, "before"), ==, 100 + 45 * 5);
  g_assert_cmpint (json_object_get_int_member (answer, "after"), ==, 70);
}

static void
test_hitches (Cli *cli, gconstpointer data)
{
  JsonArray *hitches;
  JsonObject *hitch;

  write_game (cli);
  hitches = json_object_get_array_member (cli_run_json (cli, "hitches game.txt", NULL), "hitches");
  g_assert_cmpuint (json_array_get_length (hitches), ==, 1);
  hitch = json_array_get_object_element (hitches, 0);
  g_assert_cmpstr (json_object_get_string_member (hitch, "thread"), ==, "game");
  g_assert_cmpstr (json_object_get_string_member (hitch, "cause"), ==, "load");
  g_assert_cmpint (json_object_get_int_member (hitch, "start"), ==, 400000000);
  g_assert_cmpint (json_object_get_int_member (hitch, "duration"), ==, 65000000);
  g_assert_cmpint (json_object_get_int_member (hitch, "usual"), ==, 5000000);

  cli_run (cli, "insights game.txt", NULL, 0);
  g_assert_true (g_str_has_prefix (cli->out, "Hitch of 65.0 ms in load"));
}

static void
test_budget (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_run (cli, "hitches game.txt --fail-over 64ms", NULL, 3);
  cli_run (cli, "hitches game.txt --fail-over 65ms", NULL, 0);
  cli_run (cli, "hitches game.txt --fail-over 0 --from 500ms", NULL, 0);

  /* The baker repeats nothing, and has most of the first 100 ms. */
  cli_run (cli, "hitches game.txt --fail-over 1s --thread baker", NULL, 1);
  cli_run (cli, "hitches game.txt --fail-over 1s --until 100ms", NULL, 1);
  assert_contains (cli->err, "does not pass");
}

static void
test_budget_of_a_range (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_run (cli, "diff game.txt --from 600ms --until 800ms --against 200ms..400ms --fail-over 10%",
           NULL, 0);
  cli_run (cli, "diff game.txt --from 400ms --until 500ms --against 200ms..400ms --fail-over 10%",
           NULL, 3);
  cli_run (cli, "diff game.txt --from 210ms --until 215ms --against rest --fail-over 10%", NULL, 1);
  assert_contains (cli->err, "B has no samples");
  g_assert_true (draws (cli, "--from 210ms --until 215ms", "have no samples"));
}

static void
add_call (GString *text, const char *name, guint start, guint length)
{
  g_string_append_printf (
      text, "%s{\"ph\":\"X\",\"name\":\"%s\",\"pid\":1,\"tid\":1,\"ts\":%u,\"dur\":%u}",
      text->len > 1 ? "," : "", name, start * 1000, length * 1000);
}

/* Frames of 10 ms, 20 ms apart. The one at 400 ms takes 110. */
static void
write_trace (Cli *cli)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (guint start = 0; start < 1000; start += start == 400 ? 120 : 20)
    {
      add_call (text, "Input", start, 1);
      add_call (text, "Update", start + 1, 3);
      add_call (text, "Draw", start + 4, start == 400 ? 106 : 6);
    }
  cli_write (cli, "trace.json", g_string_append_c (text, ']')->str, -1);
}

static void
test_range_within_a_call (Cli *cli, gconstpointer data)
{
  write_trace (cli);
  cli_run (cli, "hitches trace.json --from 450ms --until 480ms --fail-over 1s", NULL, 0);
  assert_contains (cli->out, "1 hitch in the repeating work, which is 100% of");
}

static void
test_rounding_is_no_rest (Cli *cli, gconstpointer data)
{
  write_trace (cli);
  for (guint until = 501; until < 511; until++)
    {
      g_autofree char *grown = g_strdup_printf (
          "diff trace.json --from 400ms --until %ums --against 600ms..777ms", until);
      g_autofree char *gone =
          g_strdup_printf ("diff trace.json --from 15ms --until 18ms --against 0s..%ums", until);

      cli_run (cli, grown, NULL, 0);
      g_assert_null (strstr (cli->out, "the rest"));
      cli_run (cli, gone, NULL, 0);
      g_assert_null (strstr (cli->out, "the rest"));
    }
}

static void
test_words_of_ranges (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_run (cli, "diff game.txt --from 410ms --until 450ms --against 500ms..", NULL, 0);
  g_assert_null (strstr (cli->out, "both captures"));

  cli_run (cli, "hitches game.txt --hide load", NULL, 0);
  assert_contains (cli->err, "does not apply to “hitches”.");

  cli_write (cli, "long.json",
             "[{\"ph\":\"X\",\"name\":\"Run\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":2080000}]", -1);
  cli_run (cli, "top long.json --from 0s", NULL, 0);
  assert_contains (cli->out, "0 ms to 2.08 s");
}

static void
test_report (Cli *cli, gconstpointer data)
{
  write_game (cli);
  cli_run (cli, "report game.txt --from 400ms --until 500ms --thread game --to md -o -", NULL, 0);
  assert_contains (cli->out, "### Hitch of 65.0 ms in load");
  assert_contains (cli->out, "### load takes 85.7%");
  assert_contains (cli->out, "--search=load --from=400ms --until=500ms --thread=game");
  g_assert_null (strstr (cli->out, "Recorded for"));

  cli_run (cli, "report game.txt --from 500ms --to md -o -", NULL, 0);
  g_assert_null (strstr (cli->out, "Hitch"));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  cli_add_test ("/cli/time/ranges", test_ranges);
  cli_add_test ("/cli/time/pictures", test_pictures);
  cli_add_test ("/cli/time/refusals", test_refusals);
  cli_add_test ("/cli/time/comparing-ranges", test_comparing_ranges);
  cli_add_test ("/cli/time/hitches", test_hitches);
  cli_add_test ("/cli/time/budget", test_budget);
  cli_add_test ("/cli/time/budget-of-a-range", test_budget_of_a_range);
  cli_add_test ("/cli/time/range-within-a-call", test_range_within_a_call);
  cli_add_test ("/cli/time/rounding-is-no-rest", test_rounding_is_no_rest);
  cli_add_test ("/cli/time/words-of-ranges", test_words_of_ranges);
  cli_add_test ("/cli/time/report", test_report);
  return g_test_run ();
}
