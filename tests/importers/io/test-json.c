#include "importers/io/ballast-json.h"
#include "tests/support/ballast-test.h"

/* The members of "n" in thousandths, or else the error. */
static char *
read_numbers (const char *text)
{
  static const BallastImportOptions options = { 0 };
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_data (text, -1, NULL);
  g_autoptr (BallastInput) input = ballast_input_new (stream, &options, NULL);
  g_autoptr (BallastBuilder) builder = ballast_builder_new ("test");
  g_autoptr (BallastJson) json = ballast_json_new (input);
  g_autoptr (GString) numbers = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  BALLAST_JSON_FOR_MEMBERS (json)
    if (ballast_json_key_is (json, "n"))
      BALLAST_JSON_FOR_ITEMS (json)
        g_string_append_printf (numbers, "%" G_GINT64_FORMAT " ",
                                ballast_json_get_scaled (json, 3));

  return g_strdup (ballast_json_finish (json, builder, &error) ? numbers->str : error->message);
}

static void
assert_reads (const char *text, const char *start)
{
  g_autofree char *result = read_numbers (text);
  g_autofree char *result_start = g_strndup (result, strlen (start));

  g_assert_cmpstr (result_start, ==, start);
}

static void
test_numbers_are_exact (void)
{
  assert_reads ("{\"n\":[0,-2,1.5,0.0005,0.00049,1e2,25E-3,1e-999999999999,0e999999999999]}",
                "0 -2000 1500 1 0 100000 25 0 0 ");
  assert_reads ("{\"n\":[9223372036854775.807]}", "9223372036854775807 ");
  assert_reads ("{\"n\":[9223372036854775.808]}", "Line 1, column 26: expected a number that fits");
}

static void
test_the_rest_is_skipped (void)
{
  assert_reads ("$ dump {x}\n\n{\"a\":{\"n\":[1]},\"n\":null,\"b\":[[],{}],\"n\":[2]}", "2000 ");
}

static void
test_faults_have_a_position (void)
{
  g_autofree char *brackets = g_strnfill (100000, '[');
  g_autofree char *deep = g_strconcat ("{\"a\":", brackets, NULL);

  assert_reads ("title\r\n{\"n\":\r\n [1,\"x\"]}", "Line 3, column 7: expected a number.");
  assert_reads ("{\"n\":{}}", "Line 1, column 6: expected an array.");
  assert_reads ("{\"n\":[1;2]}", "Line 1, column 8: expected valid JSON.");
  assert_reads ("{\"n\":[1,2", "Line 1, column 9: the file is truncated");
  assert_reads ("[1]", "Line 1, column 1: expected a JSON object.");
  assert_reads (deep, "Line 1, column 1,029: expected at most 1,024 levels");
}

static void
test_values_cross_chunks (void)
{
  g_autoptr (GString) text = g_string_new ("{");
  g_autoptr (GString) expected = g_string_new (NULL);

  for (guint i = 1; i < 50000; i++)
    {
      g_string_append_printf (text, "\"n\": [%u],\n", i);
      g_string_append_printf (expected, "%u000 ", i);
    }

  assert_reads (g_string_append (text, "\"z\":0}")->str, expected->str);
  g_string_truncate (text, text->len - 6);
  assert_reads (g_string_append (text, "\"n\":0}")->str, "Line 50,000, column 5:");
}

static void
test_paths_are_found_by_structure (void)
{
  BallastSpan head = ballast_span ("{\"t\":\"\\\"x\\\":\",\"a\":[[1],{\"c\":{\"x\":1}},{\"b\":[");

  g_assert_true (ballast_json_has_path (head, "a/b"));
  g_assert_true (ballast_json_has_path (head, "a/c/x"));
  g_assert_false (ballast_json_has_path (head, "x"));
  g_assert_false (ballast_json_has_path (head, "a/x"));
  g_assert_false (ballast_json_has_path (head, "t/a"));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/numbers-are-exact", test_numbers_are_exact);
  g_test_add_func ("/json/the-rest-is-skipped", test_the_rest_is_skipped);
  g_test_add_func ("/json/faults-have-a-position", test_faults_have_a_position);
  g_test_add_func ("/json/values-cross-chunks", test_values_cross_chunks);
  g_test_add_func ("/json/paths-are-found-by-structure", test_paths_are_found_by_structure);
  return g_test_run ();
}
