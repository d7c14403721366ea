/* Text as it comes out of logs, consoles and tickets. */

#include "importers/io/ballast-margin-search.h"
#include "tests/support/ballast-test.h"
#include "tests/support/encodings.h"

#define STACKS "main;draw 25\nmain;load;read 20\n"
#define ISO "2026-03-04T10:15:00.1234567Z "
#define UNITY "03-04 10:15:00.123  8123  8150 I Unity   : "
#define OTHER "03-04 10:15:00.123   612   640 D Zygote  : "
#define NSLOG "2026-03-04 10:15:00.123 Kart[812:4711] "

/* NOLINTBEGIN(bugprone-suspicious-missing-comma) */
static const char *const prefixes[] = {
  ISO,
  "2026-03-04T10:15:00.123456Z 01O ",
  "build\tRun the tests\t" ISO,
  "[2026-03-04T10:15:00.123Z] ",
  "10:15:00  ",
  "[10:15:00] ",
  "[10:15:00] :\t ",
  "2026-03-04 10:15:00,123 INFO ",
  "[2026-03-04 10:15:00.123] [info] ",
  "2026/03/04 10:15:00 ",
  "Mar  4 10:15:00 ",
  "1772619300.123456 ",
  "[   %.123456] ",
  "#12 %.345 ",
  "game-1  | ",
  "game-1  | " ISO,
  "[pod/game-7d/game] ",
  "Mar 04 10:15:00 build-7 kart[%]: ",
  "Mar 04 10:15:00 build-7 kart: ",
  "2026-03-04T10:15:00+0100 build-7 kart[%]: ",
  "03-04 10:15:00.123  8123 % I Unity   : ",
  "2026-03-04 10:15:00.123456 +0100 u0_a12  8123 % I My Kart: ",
  "03-04 10:15:00.123 I/Unity   ( %): ",
  "I/flutter (%): ",
  "I/Unity   : ",
  "2026-03-04 10:15:00.123  8123-%  Unity                   net.example.kart            I  ",
  "2026-03-04 10:15:00.123 8123-%/net.example.kart I/Unity: ",
  NSLOG,
  "2026-03-04 10:15:00.123456+0100 My Kart[812:%] [memory] ",
  "2026-03-04 10:15:00.123 Df Kart[812:1a2b] [net.example.kart:memory] ",
  "2026-03-04 10:15:00.123456+0100 0x1a2b   Default   0x0    812    0    Kart: (Engine) ",
  "default\t10:15:00.123456+0100\tKart\t",
  "Mar  4 10:15:00 iPhone Kart(Engine)[812] <Notice>: ",
  "[2026.03.04-10.15.00:123][ 12]LogTemp: Display: ",
  ISO UNITY,
  "    " ISO,
  "> " ISO,
  ">> ",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */

static void
test_layouts (void)
{
  const char *text = "a\n\n\n   b: 1\n\t2\nRss: 3\n";

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    {
      g_autoptr (GBytes) plain = g_bytes_new_static (text, strlen (text));
      g_autoptr (GBytes) log = encode_with_prefix (plain, prefixes[i], NULL);
      g_autoptr (GBytes) crlf = encode_crlf (log);
      g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (i % 2 ? log : crlf);
      const BallastImportOptions options = { 0 };
      g_autoptr (BallastInput) input = ballast_input_new (stream, &options, NULL);
      g_autoptr (GString) found = g_string_new (NULL);
      BallastSpan line;

      while (ballast_input_next_line (input, &line))
        g_string_append_printf (found, "%.*s\n", (int) line.len, line.data);

      g_test_message ("After “%s”", prefixes[i]);
      g_assert_cmpstr (found->str, ==, text);
    }
}

static void
assert_stacks (const char *text, const char *expected, const char *warning)
{
  g_autoptr (BallastCapture) capture = import_text (text);

  assert_records (capture, "stack", "samples", expected);
  if (warning != NULL)
    assert_warns (capture, warning);
  else
    assert_no_warnings (capture);
}

static void
test_names_are_not_prefixes (void)
{
  static const char *const texts[] = {
    "10:15:00;main 1\n",   "2026-03-04T10:15:00Z;main 2\n",
    "I/O: pool;read 3\n",  "1772619300 worker;run 4\n",
    "BZhandler;run 5\n",   ">128;run 6\n",
    "[unknown] x;run 7\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_stacks (texts[i], texts[i], NULL);
}

static void
test_lines_without_a_prefix_stay (void)
{
  assert_stacks (ISO "main;draw 25\nmain;load;read 20\n", STACKS, NULL);
  assert_stacks ("--------- beginning of main\n" UNITY "main;draw 25\nmain;load;read 20\n", STACKS,
                 NULL);
}

static void
test_other_tags_are_left_out (void)
{
  const char *log =
      OTHER "Forked a child process, and its number is 8123\n" UNITY "main;draw 25\n" OTHER
            "freed 12\n" UNITY "main;load;read 20\n" UNITY "main;\n";

  assert_stacks (log, STACKS, "Only the lines of “Unity”");
  assert_stacks (log, STACKS, "Line 5 was skipped");
}

static void
test_report_far_down_a_log (void)
{
  g_autoptr (GString) log = g_string_new (NULL);

  for (guint i = 0; i < 5000; i++)
    g_string_append (log, OTHER "Nothing of note\n");
  for (guint i = 0; i < 100000; i++)
    g_string_append (log, i % 2 == 0 ? UNITY "main;draw 1\n" : OTHER "freed 12\n");

  assert_stacks (log->str, "main;draw 50000\n", "Only the lines of “Unity”");
}

static void
test_messages_of_several_lines (void)
{
  g_autoptr (BallastCapture) capture =
      import_text (NSLOG "** MEMINFO in pid 7 [kart] **\nPss Private\nTotal Dirty\nStack 4 4\n"
                         "Unknown 1 1\nOther mmap 0 0\nOther dev 0 0\nTOTAL 5 5\n");
  g_autofree char *hanging =
      g_strdup_printf (OTHER "Started\n%*sin 12\n" UNITY "main;draw 25\n%*smain;load;read 20\n",
                       (int) strlen (OTHER), "", (int) strlen (UNITY), "");

  g_assert_cmpint (get_total (capture, "pss"), ==, 5120);
  assert_no_warnings (capture);
  assert_stacks (hanging, STACKS, "Only the lines of “Unity”");
}

static void
test_broken_lines_are_joined (void)
{
  assert_stacks (ISO "01O main;draw 25\n" ISO "01O main;lo\n" ISO "01O+ad;read 20\n", STACKS, NULL);
}

static void
test_fences (void)
{
  assert_stacks ("From build 4711\n~~~\n" STACKS "~~~\nSee ticket 12\n", STACKS, NULL);
  assert_stacks ("From build 4711\n```\n" ISO "main;draw 25\n" ISO "main;load;read 20\n```\n",
                 STACKS, NULL);
  assert_stacks ("```sh\ncat stacks.txt\n```\n" STACKS STACKS, "main;draw 50\nmain;load;read 40\n",
                 "skipped");
  assert_stacks (STACKS "```\n", STACKS, "Line 3 was skipped");
  assert_stacks ("```\nmain;draw 25\n```\nand 2\n```\nmain;load;read 20\n```\n", STACKS,
                 "several Markdown code blocks");
}

static void
assert_cut_in_any_pieces (const char *head, const char *whole, const char *expected)
{
  gboolean wants_more;
  BallastMargin margin = ballast_margin_find (ballast_span (head), NULL, &wants_more);

  for (gsize cut = 0; cut <= strlen (whole); cut++)
    {
      g_autoptr (BallastMarginCutter) cutter = ballast_margin_cutter_new (&margin);
      g_autofree char *text = g_malloc (strlen (whole) + BALLAST_MARGIN_SLACK);
      gsize size;

      memcpy (text, whole, cut);
      size = ballast_margin_cutter_cut (cutter, text, cut, FALSE);
      g_stpcpy (text + size, whole + cut);
      size += ballast_margin_cutter_cut (cutter, text + size, strlen (whole) - cut, TRUE);
      text[size] = '\0';
      g_assert_cmpstr (text, ==, expected);
    }
}

static void
test_pieces (void)
{
  g_autofree char *name = g_strnfill ((gsize) 2 * BALLAST_MAX_PREFIX_LENGTH, 'x');
  g_autofree char *log = g_strconcat (UNITY, name, "\n" OTHER, name, "\n" UNITY "b", NULL);
  g_autofree char *kept = g_strconcat (name, "\nb", NULL);

  assert_cut_in_any_pieces ("\n \t  a\r\n\r\n \tb\n \t\tc\n", "\n \t  a\r\n\r\n \tb\n d\ne \t\n \t",
                            "\n  a\r\n\r\nb\nd\ne \t\n");
  assert_cut_in_any_pieces ("  a\nb\n", "  a\nb\n", "  a\nb\n");
  assert_cut_in_any_pieces ("\n \x01\x02", "\n \x01\x02", "\n \x01\x02");
  assert_cut_in_any_pieces (log, log, kept);
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/margin/layouts", test_layouts);
  g_test_add_func ("/margin/names", test_names_are_not_prefixes);
  g_test_add_func ("/margin/without-prefix", test_lines_without_a_prefix_stay);
  g_test_add_func ("/margin/other-tags", test_other_tags_are_left_out);
  g_test_add_func ("/margin/far-down", test_report_far_down_a_log);
  g_test_add_func ("/margin/messages", test_messages_of_several_lines);
  g_test_add_func ("/margin/broken-lines", test_broken_lines_are_joined);
  g_test_add_func ("/margin/fences", test_fences);
  g_test_add_func ("/margin/pieces", test_pieces);
  return g_test_run ();
}
