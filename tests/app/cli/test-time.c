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
  return g_test_run ();
}
