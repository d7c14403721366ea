/* Stacks that are easy to misread in silence, or to die of. */

#include "tests/app/cli/cli-run.h"
#include "tests/support/ballast-sanitizers.h"
#include "tests/support/encodings.h"

static void
test_encodings (Cli *cli, gconstpointer data)
{
  const char *text = "\xef\xbb\xbfmain;load 3\r\nmain;渡轮 4\r\n";
  const char *expected = "7, 渡轮 4 4, load 3 3, main 0 7";
  gsize size;
  g_autofree char *wide = g_convert (text, -1, "UTF-16LE", "UTF-8", NULL, &size, NULL);

  cli_assert_top (cli, "-", text, expected);
  cli_write (cli, "wide", wide, (gssize) size);
  cli_assert_top (cli, "wide", NULL, expected);
  g_assert_cmpstr (cli->err, ==, "");
}

static void
test_perf_script_from_windows (Cli *cli, gconstpointer data)
{
  const char *sample = "kart 7 1.5: 10 cycles:\r\n\t11bd solve+0x29 (/opt/kart)\r\n"
                       "\t1349 main+0x33 (/opt/kart)\r\n\r\n";
  g_autofree char *text = g_strconcat (sample, sample, sample, NULL);
  g_autoptr (GBytes) narrow = g_bytes_new (text, strlen (text));
  g_autoptr (GBytes) wide = encode_utf16le (narrow);

  cli_assert_top (cli, "-", text, "30, solve 30 30, main 0 30");
  cli_write (cli, "wide", g_bytes_get_data (wide, NULL), (gssize) g_bytes_get_size (wide));
  cli_assert_top (cli, "wide", NULL, "30, solve 30 30, main 0 30");
}

static void
test_log_lines_that_end_in_a_number (Cli *cli, gconstpointer data)
{
  cli_assert_top (cli, "-", "~$ head -n 2\n[09:30:13] step 7\na;b 5\n", "5, b 5 5, a 0 5");
  assert_contains (cli->err, "Line 2 was skipped");
  cli_assert_top (cli, "-", "a;b 1 5\na;c 1 2\nEnded with code 1\n", "7, b 5 5, c 2 2, a 0 7");
  assert_contains (cli->err, "Line 3 was skipped");

  cli_assert_top (cli, "- -n 1", "Starting job 4\na;b 5\nEnded with code 1\n", "5, b 5 5");
  assert_contains (cli->err, "Line 1 was skipped");
  cli_assert_top (cli, "- -n 1", "Main thread 4\nMain thread;b 5\nWeb Content 1\n", "10, b 5 5");
  g_assert_cmpstr (cli->err, ==, "");
}

static void
test_every_cut_inside_a_line_warns (Cli *cli, gconstpointer data)
{
  const char *text = "main;load 5\nmain;draw 30\n";

  for (gsize len = strlen ("main;load 5\nm"); len < strlen (text); len++)
    {
      g_autofree char *cut = g_strndup (text, len);

      cli_run (cli, "top -", cut, 0);
      assert_contains (cli->err, "warning");
    }
}

static void
test_numbers (Cli *cli, gconstpointer data)
{
  cli_assert_top (cli, "-", "a;b 9007199254740993\n",
                  "9007199254740993, b 9007199254740993 9007199254740993, a 0 9007199254740993");
  cli_assert_top (cli, "-", "a;b 5\na;c -2\n", "3, b 5 5, a 0 3, c -2 -2");
  assert_contains (cli->err, "negative");
  cli_assert_top (cli, "-", "a;b 5\na;c 1e-13\n", "5, b 5 5, a 0 5");
  assert_contains (cli->err, "rounded");
  cli_assert_top (cli, "-", "a;b 5\na;c 18446744073709551621\n", "5, b 5 5, a 0 5");
  assert_contains (cli->err, "Line 2 was skipped");

  cli_write (cli, "sum", "a;b 9223372036854775807\na;c 9223372036854775807\na;d 7\n", -1);
  cli_assert_fails (cli, "top sum", 1, "2^63");
}

static void
test_leaf_that_ends_in_a_number (Cli *cli, gconstpointer data)
{
  const char *twice = "a;Thread 7 4\na;Thread 8 2\na;Thread 7 4\n";

  cli_assert_top (cli, "-", "a;Thread 7 4\na;b 2\n", "6, Thread 7 4 4, b 2 2, a 0 6");
  g_assert_cmpstr (cli->err, ==, "");

  cli_assert_top (cli, "-", twice, "10, Thread 10 10, a 0 10");
  assert_contains (cli->err, "--column single");
  cli_assert_top (cli, "- --column before", twice, "22, Thread 22 22, a 0 22");
  cli_assert_top (cli, "- --column single", twice, "10, Thread 7 8 8, Thread 8 2 2, a 0 10");
}

static void
test_control_bytes_never_reach_the_terminal (Cli *cli, gconstpointer data)
{
  cli_run (cli, "top - --drop '\033[2J'", "a;\033[2Jb 1\n\033[2J\n", 0);
  assert_contains (cli->out, "␛[2Jb");
  g_assert_null (strchr (cli->out, '\033'));
  g_assert_null (strchr (cli->err, '\033'));
}

static void
test_inflating_file_needs_little_memory (Cli *cli, gconstpointer data)
{
  cli_write_inflating (cli, "lines", "", "a;bcd 1\n", 48, "");
  cli_write_inflating (cli, "columns", "", "a;b 1 2\n", 48, "");

  cli_cap (cli, 30);
  cli_assert_top (cli, "lines -n 1", NULL, "6291456, bcd 6291456 6291456");
  cli_assert_top (cli, "columns -n 1", NULL, "12582912, b 12582912 12582912");
}

static void
test_too_little_memory_is_a_message (Cli *cli, gconstpointer data)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (!CAN_CAP_MEMORY)
    {
      g_test_skip ("needs a limit on memory");
      return;
    }

  /* Inverted, this has four million nodes: the capture fits, and then its tree does not. */
  for (int i = 0; i < 2800; i++)
    g_string_append_printf (text, "%d,%d,t%d,1,\n", i + 2, i + 1, i);
  g_string_prepend (text, "# format: blockref 1\nIndex,Parent,Type,Size,Describ\n1,,map,1,\n");
  cli_write (cli, "chain", text->str, -1);

  g_string_truncate (text, 0);
  for (int i = 0; i < 1000000; i++)
    g_string_append_printf (text, "main;f%d 1\n", i);
  cli_write (cli, "wide", text->str, -1);

  cli_cap (cli, 30);
  cli_assert_fails (cli, "top wide", 1, "memory");
  cli_assert_fails (cli, "top chain --invert", 1, "memory");
}

static void
copy_reports (Cli *cli, const char *prefix, const char *time)
{
  static const char *const reports[] = { "vmmap.txt", "heap.txt" };

  for (guint i = 0; i < G_N_ELEMENTS (reports); i++)
    {
      g_autofree char *name = g_strconcat (prefix, reports[i], NULL);
      g_autofree char *contents = NULL;
      g_autoptr (GString) text = NULL;

      g_assert_true (g_file_get_contents (
          g_test_get_filename (G_TEST_DIST, "fixtures", "memgraph", "orchard", reports[i], NULL),
          &contents, NULL, NULL));
      text = g_string_new (contents);
      g_string_replace (text, "09:30", time, 0);
      cli_write (cli, name, text->str, -1);
    }
}

static void
test_joined_reports_stay_joined (Cli *cli, gconstpointer data)
{
  copy_reports (cli, "one/", "09:30");
  copy_reports (cli, "runs/1-", "09:40");
  copy_reports (cli, "runs/2-", "09:50");

  /* Only the join has classes. */
  cli_run (cli, "diff one runs --group class", NULL, 0);
  cli_assert_fails (cli, "export one -o one/heap.txt --to folded", 2, "overwrite");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  cli_add_test ("/pitfalls/encodings", test_encodings);
  cli_add_test ("/pitfalls/perf-script", test_perf_script_from_windows);
  cli_add_test ("/pitfalls/log-lines", test_log_lines_that_end_in_a_number);
  cli_add_test ("/pitfalls/cut", test_every_cut_inside_a_line_warns);
  cli_add_test ("/pitfalls/numbers", test_numbers);
  cli_add_test ("/pitfalls/number-in-leaf", test_leaf_that_ends_in_a_number);
  cli_add_test ("/pitfalls/control-bytes", test_control_bytes_never_reach_the_terminal);
  cli_add_test ("/pitfalls/inflating", test_inflating_file_needs_little_memory);
  cli_add_test ("/pitfalls/memory", test_too_little_memory_is_a_message);
  cli_add_test ("/pitfalls/joined", test_joined_reports_stay_joined);
  return g_test_run ();
}
