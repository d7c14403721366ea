#include "tests/support/ballast-test.h"

/* A profile is written as text: "1=7" is a varint, "1[7 8]" a packed list, "1{...}" a message,
 * and "1'main'" the index of a string. The strings are appended at the end.
 */
#define CPU "1{1'cpu' 2'nanoseconds'} "
#define CODE                                                                                       \
  "5{1=1 2'main' 4'oven.go'} 5{1=2 2'bake'} 5{1=3 2'malloc(unsigned long)'} 5{1=4 2'refill'} "     \
  "4{1=1 4{1=1 2=12}} 4{1=2 4{1=2}} 4{1=3 4{1=3}} 4{1=4 4{1=4}} "

static void
put_varint (GString *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char) (value | 0x80));
  g_string_append_c (out, (char) value);
}

static void
put_bytes (GString *out, guint number, const char *data, gsize size)
{
  put_varint (out, number << 3 | 2);
  put_varint (out, size);
  g_string_append_len (out, data, (gssize) size);
}

static GString *
encode (const char *text)
{
  g_autoptr (GString) strings = g_string_new (NULL);
  GString *open[4] = { g_string_new (NULL) };
  guint numbers[4] = { 0 }, depth = 0, n_strings = 1;

  put_bytes (strings, 6, "", 0);
  for (char *at = (char *) text; *(at += strspn (at, " ")) != '\0';)
    {
      gint64 number;

      if (depth > 0 && (*at == '}' || *at == ']'))
        {
          g_autoptr (GString) inner = open[depth--];

          put_bytes (open[depth], numbers[depth], inner->str, inner->len);
          at++;
          continue;
        }

      number = g_ascii_strtoll (at, &at, 0);
      if (*at == '{' || *at == '[')
        {
          numbers[depth++] = (guint) number;
          open[depth] = g_string_new (NULL);
          at++;
          continue;
        }

      put_varint (open[depth], *at == '=' || *at == '\'' ? number << 3 : number);
      if (*at == '=')
        put_varint (open[depth], g_ascii_strtoll (at + 1, &at, 0));
      else if (*at == '\'')
        {
          gsize length = strcspn (at + 1, "'");

          put_bytes (strings, 6, at + 1, length);
          put_varint (open[depth], n_strings++);
          at += length + 2;
        }
    }

  return g_string_append_len (open[0], strings->str, (gssize) strings->len);
}

static BallastCapture *
import_profile (const char *text)
{
  g_autoptr (GString) bytes = encode (text);
  g_autoptr (GError) error = NULL;
  BallastCapture *capture = try_import_bytes (bytes->str, bytes->len, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (ballast_capture_get_format (capture), ==, "pprof");
  return capture;
}

static void
assert_profile_refused (const char *text, const char *format, const char *part_of_message)
{
  const BallastImportOptions options = { .format = format };
  g_autoptr (GString) bytes = encode (text);
  g_autoptr (GError) error = NULL;

  g_assert_null (try_import_bytes (bytes->str, bytes->len, &options, &error));
  g_test_message ("%s", error->message);
  g_assert_nonnull (strstr (error->message, part_of_message));
}

static const char *
get_default_metric (BallastCapture *capture)
{
  return ballast_capture_get_metric (capture, ballast_capture_get_default_metric (capture))->name;
}

static void
test_fixture (void)
{
  g_autoptr (BallastCapture) capture = import_fixture ("pprof/padded-varints.pb");

  assert_no_warnings (capture);
  g_assert_cmpstr (get_default_metric (capture), ==, "inuse_space");
  assert_records (capture, "thread,stack", "inuse_space",
                  "baker;main;bake;knead 6000\nbaker;main;proof 300\nclerk;main;proof 50\n");
  g_assert_cmpint (get_total (capture, "inuse_objects"), ==, 14);
  g_assert_cmpstr (get_fact (capture, "process"), ==, "bakery");
  g_assert_cmpstr (get_fact (capture, "time"), ==, "2023-11-14T22:13:20Z");
  g_assert_cmpstr (get_fact (capture, "sample_period"), ==, "4096");
  g_assert_cmpint (ballast_capture_get_origin (capture)->byte_period, ==, 4096);
  g_assert_cmpstr (get_fact (capture, "comment_1"), ==, "night shift");
}

static void
test_lists_ids_and_inlining (void)
{
  g_autoptr (BallastCapture) capture = import_profile (
      "2{1[900 1] 2[5]} 2{1=900 1[1] 2=2 9=1} 2{2=4} 99[1 2] " CPU
      "4{1=900 2=8 4{1=70 2=31} 4{1=2}} 5{1=70 3'stir' 4'bowl.go'} 3{1=8 5'/opt/libdough.so'} "
      "5{1=1 2'main'} 5{1=2 2'bake'} 4{1=1 4{1=1}}");
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  BallastFrame leaf =
      stacks->frames
          .items[stacks->stacks.items[ballast_capture_get_record_stacks (capture)[0]].frame];

  assert_no_warnings (capture);
  assert_records (capture, "stack", "cpu", "main;bake;stir 7\nunknown 4\n");
  g_assert_cmpstr (ballast_capture_get_string (capture, leaf.file), ==, "bowl.go");
  g_assert_cmpstr (ballast_capture_get_string (capture, leaf.module), ==, "/opt/libdough.so");
  g_assert_cmpuint (leaf.line, ==, 31);
  g_assert_null (get_fact (capture, "process"));
}

static void
test_units (void)
{
  g_autoptr (BallastCapture) capture = import_profile (
      "1{1'wall' 2'Milliseconds'} 1{1'wall' 2'µs'} 1{1'space' 2'kB'} 1{2'cycles'} " CODE
      "2{1=1 2[3 3 3 3]} 11{2'ms'} 12=10");
  g_autoptr (BallastCapture) timed = import_profile (CPU CODE "2{1=1 2=1} 11{2'ms'} 12=10");

  g_assert_cmpint (get_total (capture, "wall"), ==, 3000000);
  g_assert_cmpint (get_total (capture, "wall_2"), ==, 3000);
  g_assert_cmpint (get_total (capture, "space"), ==, 3072);
  g_assert_cmpint (get_total (capture, "value"), ==, 3);
  g_assert_cmpint (ballast_capture_get_metric (capture, 2)->unit, ==, BALLAST_UNIT_BYTES);
  g_assert_cmpstr (get_default_metric (capture), ==, "value");
  g_assert_null (get_fact (capture, "sample_period"));
  g_assert_cmpstr (get_fact (timed, "sample_period"), ==, "10000000");
  assert_profile_refused ("1{1'wall' 2'hours'} " CODE "2{1=1 2=9000000}", NULL, "2^63");
}

static void
test_negative_values (void)
{
  g_autoptr (BallastCapture) capture =
      import_profile (CPU CODE "2{1[2 1] 2=-30} 2{1=1 2[9007199254740993]}");

  assert_records (capture, "stack", "cpu", "main 9007199254740993\nmain;bake -30\n");
  assert_warns (capture, "negative");
}

static void
test_labels (void)
{
  g_autoptr (BallastCapture) capture = import_profile (
      CPU CODE "2{1=1 2=1 3{1'size' 3=64 4'bytes'} 3{1'Thread, name' 2'a'} 3{1'stack' 2'x'}} "
               "2{1=1 2=2 3{1'Thread, name' 2'a'} 3{1'Thread, name' 2'b'} 3{1'size' 3=-1} "
               "3{1'stack' 2'y'} 3{1'empty'}}");

  g_assert_cmpuint (ballast_capture_get_n_attributes (capture), ==, 3);
  assert_records (capture, "thread__name,label_stack,size", "cpu", "a, b;y;-1 2\na;x;64 bytes 1\n");
}

static void
test_too_many_types_and_labels (void)
{
  g_autoptr (GString) text = g_string_new (CODE "14't17' ");
  g_autoptr (BallastCapture) capture = NULL;

  for (guint i = 0; i < 20; i++)
    g_string_append_printf (text, "1{1't%u'} ", i);
  g_string_append (text, "2{1=1 ");
  for (guint i = 0; i < 20; i++)
    g_string_append_printf (text, "2=%u 3{1'n%u' 3=1} ", 100 + i, i);
  capture = import_profile (g_string_append (text, "3{1'thread' 2'a'}}")->str);

  g_assert_cmpstr (get_default_metric (capture), ==, "t17");
  assert_records (capture, "thread", "t17", "a 117\n");
  g_assert_cmpint (get_total (capture, "t10"), ==, 110);
  assert_warns (capture, "20 sample types");
  assert_warns (capture, "21 kinds of label");
}

static void
test_drop_frames (void)
{
#define SAMPLES "2{1[4 3 2 1] 2=1} 2{1[4 3] 2=2} 2{1[5 1] 2=4} 4{1=5 4{1=3} 4{1=2}} "
  g_autoptr (BallastCapture) dropped = import_profile (CPU CODE SAMPLES "7'malloc|bak'");
  g_autoptr (BallastCapture) kept = import_profile (CPU CODE SAMPLES "7'malloc|b.*' 8'bake'");
  g_autoptr (BallastCapture) invalid = import_profile (CPU CODE "2{1[3 1] 2=1} 7'malloc|('");

  assert_records (dropped, "stack", "cpu", "main;bake 5\nmalloc(unsigned long);refill 2\n");
  assert_records (kept, "stack", "cpu", "main;bake 5\nmalloc(unsigned long);refill 2\n");
  assert_records (invalid, "stack", "cpu", "main;malloc(unsigned long) 1\n");
  assert_warns (invalid, "regular expression");
}

static void
test_slow_pattern_is_refused (void)
{
  g_autoptr (GString) bytes = encode (CPU "5{1=1 2'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab'} "
                                          "4{1=1 4{1=1}} 2{1[1] 2=1} 7'(a+)+'");
  g_autoptr (GError) error = NULL;

  g_assert_null (try_import_bytes (bytes->str, bytes->len, NULL, &error));
  g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT);
}

static void
test_addresses_without_names (void)
{
  g_autoptr (BallastCapture) capture =
      import_profile (CPU "3{1=1 2=0x7000 3=0x9000 4=0x2000 5'/nowhere/libdough.so'} "
                          "4{1=1 2=1 3=0x7abc} 4{1=2 3=0x1234} 4{1=3 2=1} 2{1[3 2 1] 2=6}");

  assert_records (capture, "stack", "cpu", "libdough.so[+2abc];unknown[+1234];unknown 6\n");
  assert_warns (capture, "libdough.so");
}

static void
test_doubts_are_warnings (void)
{
  g_autoptr (BallastCapture) loose = import_profile (CPU CODE "2{1[77 1] 2=3} 2{1=1 2[1 1]}");
  g_autoptr (BallastCapture) empty = import_profile (CPU);

  assert_records (loose, "stack", "cpu", "main;unknown 3\n");
  assert_warns (loose, "does not have");
  assert_warns (loose, "(1) were skipped");
  assert_warns (empty, "no samples");
}

static void
test_every_cut_is_noticed (void)
{
  g_autoptr (GString) bytes = encode (CPU CODE "2{1[4 3 2 1] 2=1}");

  for (gsize size = 0; size < bytes->len; size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (BallastCapture) capture = try_import_bytes (bytes->str, size, NULL, &error);

      if (capture != NULL)
        assert_warns (capture, "truncated");
      else
        g_assert_cmpuint (error->domain, ==, BALLAST_ERROR);
    }
}

static void
test_damage_is_refused (void)
{
  assert_profile_refused (CPU CODE "2{1=1 2=1} " CPU CODE, NULL, "joined");
  assert_profile_refused (CPU CPU CODE "2{1=1 2=1}", NULL, "no sample has");
  assert_profile_refused (CPU CODE "2{1=1 2=1} 4=1", NULL, "profile.proto");
  assert_profile_refused (CPU CODE "2{1=1 2=1} 18 0x7fffffffffff", NULL, "64 MiB");
  assert_profile_refused ("1{1=40}", NULL, "sample types");
  assert_profile_refused (CODE, "pprof", "sample types");
}

static void
test_other_binaries_are_not_claimed (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  /* Other messages with a repeated first field. */
  assert_profile_refused ("1{1{1=5 2=9} 8=1000} 1{10=1 11{1=4}}", NULL, "unknown kind");
  assert_profile_refused ("1{1=5 2=9} 6[65 66]", NULL, "unknown kind");

  for (guint i = 0; i < 5000; i++)
    {
      g_autoptr (GError) error = NULL;
      guint8 bytes[256] = { 0x0a };

      for (guint j = 1; j < sizeof bytes; j++)
        bytes[j] = (guint8) g_rand_int_range (rand, 0, i % 2 == 0 ? 256 : 52);

      g_assert_null (try_import_bytes (bytes, sizeof bytes, NULL, &error));
      g_assert_error (error, BALLAST_ERROR, BALLAST_ERROR_UNKNOWN_FORMAT);
    }
}

static void
test_origin (void)
{
  g_autoptr (BallastCapture) capture = import_profile (
      CPU CODE "2{1=1 2=5} 9=1700000000000000000 10=2500000000 11{1'cpu' 2'ms'} 12=10 "
               "13'simpleperf record --trace-offcpu'");
  const BallastOrigin *origin = ballast_capture_get_origin (capture);

  g_assert_cmpint (origin->time, ==, 1700000000000000);
  g_assert_cmpint (origin->duration, ==, 2500000000);
  g_assert_cmpint (origin->interval, ==, 10000000);
  assert_warns (capture, "may include sleep");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/pprof/fixture", test_fixture);
  g_test_add_func ("/pprof/lists-ids-and-inlining", test_lists_ids_and_inlining);
  g_test_add_func ("/pprof/units", test_units);
  g_test_add_func ("/pprof/negative", test_negative_values);
  g_test_add_func ("/pprof/labels", test_labels);
  g_test_add_func ("/pprof/too-many", test_too_many_types_and_labels);
  g_test_add_func ("/pprof/slow-pattern", test_slow_pattern_is_refused);
  g_test_add_func ("/pprof/drop-frames", test_drop_frames);
  g_test_add_func ("/pprof/addresses", test_addresses_without_names);
  g_test_add_func ("/pprof/doubts", test_doubts_are_warnings);
  g_test_add_func ("/pprof/cuts", test_every_cut_is_noticed);
  g_test_add_func ("/pprof/damage", test_damage_is_refused);
  g_test_add_func ("/pprof/other-binaries", test_other_binaries_are_not_claimed);

  g_test_add_func ("/pprof/origin", test_origin);
  return g_test_run ();
}
