/* Comparisons, series and budgets follow what a phone charges. */

#include "tests/app/cli/cli-run.h"

#define N_POINTS 8
#define MIB (G_GINT64_CONSTANT (1) << 20)

static void write_point (Cli *cli, const char *prefix, guint point, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

static void
write_point (Cli *cli, const char *prefix, guint point, const char *format, ...)
{
  g_autofree char *name = g_strdup_printf ("run/%s%u.txt", prefix, point);
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cli_write (cli, name, text, -1);
}

/* @expected has the names in the list @key, with ", " between them. */
static JsonObject *
assert_names (Cli *cli, const char *command, const char *key, const char *expected)
{
  JsonObject *answer = cli_run_json (cli, command, NULL);
  JsonArray *list = json_object_get_array_member (answer, key);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (list); i++)
    g_string_append_printf (
        names, "%s%s", i > 0 ? ", " : "",
        json_object_get_string_member (json_array_get_object_element (list, i), "name"));

  g_assert_cmpstr (names->str, ==, expected);
  return answer;
}

static void
assert_change (Cli *cli, const char *command, const char *rows, gint64 delta)
{
  g_assert_cmpint (json_object_get_int_member (assert_names (cli, command, "rows", rows), "delta"),
                   ==, delta);
}

#define APPLE_HEADER                                                                               \
  "Process:         Skiff [77]\n"                                                                  \
  "Date/Time:       2026-01-05 10:0%u:00.000 +0000\n"                                              \
  "Launch Time:     2026-01-05 09:00:00.000 +0000\n"                                               \
  "Physical footprint:         %u.0M\n"                                                            \
  "----\n\n"

/* In MiB. The GPU's memory is resident and not dirty. */
static void
write_vmmap (Cli *cli, guint point, guint footprint, guint heap, guint gpu)
{
  write_point (cli, "", point,
               APPLE_HEADER "Virtual Memory Map of process 77 (Skiff)\n\n"
                            "                            VIRTUAL RESIDENT   DIRTY SWAPPED REGION\n"
                            "REGION TYPE                    SIZE     SIZE    SIZE    SIZE  COUNT\n"
                            "MALLOC_SMALL                 400.0M   %u.0M   %u.0M   10.0M      4\n"
                            "Stack                         20.0M    20.0M   20.0M      0K      2\n"
                            "owned unmapped (graphics)    400.0M   %u.0M      0K      0K      1\n"
                            "TOTAL                        820.0M   %u.0M   %u.0M   10.0M      7\n",
               point, footprint, heap, heap, gpu, heap + gpu + 20, heap + 20);
}

static void
write_heap (Cli *cli, guint point, guint footprint, guint heap)
{
  write_point (cli, "heap", point,
               APPLE_HEADER "All zones: 10 nodes (%u bytes)\n\n"
                            "   COUNT      BYTES       AVG   CLASS_NAME    TYPE    BINARY\n"
                            "   =====      =====       ===   ==========    ====    ======\n"
                            "      10   %u     100.0   Sail          C++     Skiff\n",
               point, footprint, heap << 20, heap << 20);
}

static void
test_gpu_memory (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_vmmap (cli, i, 140 + 40 * i, 100, 10 + 40 * i);

  assert_names (cli, "leaks run", "suspects", "owned unmapped (graphics)");
  assert_names (cli, "leaks run --metric dirty_swapped", "suspects", "");
  assert_change (cli, "diff run/0.txt run/7.txt", "owned unmapped (graphics)", 280 * MIB);
  cli_run (cli, "diff run/0.txt run/7.txt --fail-over 100MiB", NULL, 3);
  cli_run (cli, "diff run/0.txt run/7.txt --fail-over 100MiB --metric dirty_swapped", NULL, 0);
  assert_contains (cli->out, "from 140.0 MiB to 420.0 MiB");
  g_assert_cmpstr (
      json_object_get_string_member (cli_run_json (cli, "top run/7.txt", NULL), "metric"), ==,
      "dirty_swapped");
}

static void
test_unattributed (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_vmmap (cli, i, 140 + 40 * i, 100, 10);

  assert_names (cli, "leaks run", "suspects", "(unattributed)");
  assert_change (cli, "diff run/0.txt run/7.txt", "(unattributed)", 280 * MIB);
}

static void
test_footprint_below_dirty (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_vmmap (cli, i, 110 + 10 * i, 100 + 10 * i, 0);

  assert_names (cli, "leaks run", "suspects", "MALLOC_SMALL");
  assert_change (cli, "diff run/0.txt run/7.txt", "MALLOC_SMALL", 70 * MIB);
  g_assert_cmpstr (cli->err, ==, "");
}

static void
test_joined_reports (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    {
      write_vmmap (cli, i, 140 + 40 * i, 100, 10 + 40 * i);
      write_heap (cli, i, 140 + 40 * i, 50);
    }

  assert_names (cli, "leaks run", "suspects", "owned unmapped (graphics)");
  cli_run (cli, "info run/0.txt --join", NULL, 0);
  assert_contains (cli->out, "memgraph");
}

static void
test_growth_outside_the_heap (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_heap (cli, i, 140 + 40 * i, 50);

  assert_names (cli, "leaks run", "suspects", "(unattributed)");
  cli_run (cli, "leaks run --fail-on-leak --metric bytes", NULL, 0);
  assert_contains (cli->out, "Physical footprint rose from 140.0 MiB to 420.0 MiB; no row grows");

  cli_run (cli, "diff run/heap0.txt run/heap7.txt --fail-over 100MiB", NULL, 3);
  assert_contains (cli->out, "+280.0 MiB of that is unattributed");
  assert_contains (cli->err, "Physical footprint grew by 280.0 MiB");
  g_assert_null (strstr (cli->out, "Nothing changed"));
  cli_run (cli, "diff run/heap0.txt run/heap7.txt --fail-over 100MiB --metric bytes", NULL, 0);

  /* Where the rows are over the budget too, it is they that are named. */
  write_heap (cli, 7, 420, 200);
  cli_run (cli, "diff run/heap0.txt run/heap7.txt --fail-over 100MiB", NULL, 3);
  assert_contains (cli->err, "Bytes grew by 150.0 MiB");
}

static void
test_growth_in_the_heap (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_heap (cli, i, 140 + 24 * i, 50 + 20 * i);

  assert_names (cli, "leaks run", "suspects", "Sail");
}

/* In kB. */
typedef struct
{
  const char *swap_title;
  guint heap, swap, code, activities, views;
} Meminfo;

static void
write_meminfo (Cli *cli, guint point, Meminfo info)
{
  g_autofree char *objects = g_strdup_printf (" Objects\n"
                                              "        Views: %u   ViewRootImpl: 1\n"
                                              "  AppContexts: 3     Activities: %u\n",
                                              info.views, info.activities);
  const char *title = info.swap_title != NULL ? info.swap_title : "SwapPss";

  write_point (cli, "", point,
               "** MEMINFO in pid 41 [net.example.skiff] **\n"
               "                Pss  Private  Private  %s\n"
               "              Total    Dirty    Clean    Dirty\n"
               "  Native Heap    %u       %u        0       %u\n"
               "    .oat mmap    %u        0       %u        0\n"
               "        TOTAL    %u       %u       %u       %u\n\n%s",
               title, info.heap, info.heap, info.swap, info.code, info.code,
               info.heap + info.code + (g_str_equal (title, "SwapPss") ? info.swap : 0), info.heap,
               info.code, info.swap, info.views > 0 ? objects : "");
}

static void
test_swap_belongs_to_its_row (Cli *cli, gconstpointer title)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_meminfo (cli, i, (Meminfo){ title, 9000, 1024 * i, 500 + 200 * i });

  assert_names (cli, "leaks run", "suspects", "Native Heap");
  assert_change (cli, "diff run/0.txt run/7.txt", "Native Heap", 7 * MIB);
  cli_run (cli, "diff run/0.txt run/7.txt --fail-over 5MiB", NULL, 3);
  cli_run (cli, "insights run/7.txt --budget 12MiB", NULL, 0);
  assert_contains (cli->out, "over the budget");
}

static void
test_showmap (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_point (cli, "", i,
                 "size RSS PSS clean dirty clean dirty swap swapPSS # object\n"
                 "9000 900 900 0 0 0 900 %u %u 1 [anon:libc_malloc]\n"
                 "9000 %u %u 0 0 %u 0 0 0 1 /system/framework/boot.oat\n"
                 "18000 %u %u 0 0 %u 900 %u %u 2 TOTAL\n",
                 1024 * i, 1024 * i, 90 * i, 90 * i, 90 * i, 900 + 90 * i, 900 + 90 * i, 90 * i,
                 1024 * i, 1024 * i);

  assert_names (cli, "leaks run", "suspects", "[anon:libc_malloc]");
  assert_change (cli, "diff run/0.txt run/7.txt", "[anon:libc_malloc]", 7 * MIB);
}

/* Pages that come back from swap are clean, and no less the heap's. */
static void
test_smaps (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < N_POINTS; i++)
    write_point (cli, "", i,
                 "10000000-20000000 rw-p 00000000 00:00 0 [anon:libc_malloc]\n"
                 "Rss: %u kB\nPrivate_Clean: %u kB\nPrivate_Dirty: 900 kB\nSwap: %u kB\n"
                 "30000000-40000000 r-xp 00000000 fe:00 7 /system/framework/boot.oat\n"
                 "Rss: %u kB\nPrivate_Clean: %u kB\nPrivate_Dirty: 0 kB\nSwap: 0 kB\n",
                 900 + 24 * i, 24 * i, 1000 * i, 90 * i, 90 * i);

  assert_names (cli, "leaks run", "suspects", "[anon:libc_malloc]");
  assert_change (cli, "diff run/0.txt run/7.txt", "[anon:libc_malloc]", 7 * MIB);
}

typedef struct
{
  const char *path;
  guint activities[N_POINTS];
  guint views[N_POINTS]; /* 0 for a report without the counts */
  int status;
  const char *told;
} Counts;

static const Counts counts[] = {
  { "/cli/phones/counts/growing",
    { 1, 2, 3, 4, 5, 6, 7, 8 },
    { 9, 9, 9, 9, 9, 9, 9, 9 },
    3,
    "Live Activities: 1 → 8, and still growing." },
  { "/cli/phones/counts/gaps",
    { 1, 2, 3, 4, 5, 6, 7, 8 },
    { 0, 9, 9, 9, 0, 9, 9, 0 },
    3,
    "Live Activities: 2 → 7, and still growing." },
  { "/cli/phones/counts/staying",
    { 2, 30, 60, 90, 90, 90, 90, 90 },
    { 9, 9, 9, 9, 9, 9, 9, 9 },
    3,
    "Live Activities: 2 → 90, and they stay alive." },
  { "/cli/phones/counts/views",
    { 1, 1, 1, 1, 1, 1, 1, 1 },
    { 100, 200, 300, 400, 500, 600, 700, 800 },
    0,
    "Live Views: 100 → 800, and still growing." },
  { "/cli/phones/counts/healthy",
    { 1, 3, 2, 1, 4, 2, 1, 5 },
    { 90, 400, 250, 95, 700, 260, 99, 900 } },
  { "/cli/phones/counts/deeper", { 1, 2, 3, 3, 3, 3, 3, 3 }, { 90, 91, 92, 93, 94, 95, 96, 97 } },
};

static void
test_counts (Cli *cli, gconstpointer data)
{
  const Counts *case_ = data;

  for (guint i = 0; i < N_POINTS; i++)
    write_meminfo (
        cli, i, (Meminfo){ NULL, 9000, 0, 500 + 200 * i, case_->activities[i], case_->views[i] });

  assert_names (cli, "leaks run", "counts", "Activities, Views, ViewRootImpl, AppContexts");
  assert_names (cli, "leaks run", "suspects", case_->status != 0 ? "Activities" : "");
  cli_run (cli, "leaks run --fail-on-leak --known Activities=kept", NULL, 0);
  cli_run (cli, "leaks run --fail-on-leak", NULL, case_->status);
  if (case_->told == NULL)
    {
      g_assert_null (strstr (cli->out, "Live "));
      return;
    }

  assert_contains (cli->out, case_->told);
  g_assert_null (strstr (cli->out, "No steady growth"));
  cli_run (cli, "report run -o - --to md", NULL, 0);
  assert_contains (cli->out, case_->told);
}

static void
report_finding (Cli *cli, const char *members)
{
  g_autofree char *review = g_strdup_printf (
      "{\"format\": \"ballast-review\", \"version\": 1, \"captures\": ["
      "{\"label\": \"a\", \"path\": \"run/0.txt\"}, {\"label\": \"b\", \"path\": \"run/1.txt\"},"
      "{\"label\": \"c\", \"path\": \"run/2.txt\"}], \"findings\": [{\"title\": \"t\", %s}]}",
      members);

  cli_write (cli, "a.ballast", review, -1);
  cli_run (cli, "report a.ballast -o - --to md", NULL, 0);
}

static void
test_saved_findings (Cli *cli, gconstpointer data)
{
  for (guint i = 0; i < 3; i++)
    write_vmmap (cli, i, 140 + 45 * i, 100 + 5 * i, 10 + 40 * i);

  report_finding (cli, "\"captures\": [0, 2], \"before\": 1");
  assert_contains (cli->out, "130.0 MiB → 140.0 MiB");
  assert_contains (cli->out, "--metric=dirty_swapped");
  report_finding (cli, "\"captures\": [0, 1, 2], \"series\": true");
  assert_contains (cli->out, "Dirty + swapped");
  assert_contains (cli->out, "--metric=dirty_swapped");
  report_finding (cli, "\"captures\": [0, 2], \"before\": 1, \"charged\": true");
  assert_contains (cli->out, "140.0 MiB → 230.0 MiB");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  cli_add_test ("/cli/phones/gpu", test_gpu_memory);
  cli_add_test ("/cli/phones/unattributed", test_unattributed);
  cli_add_test ("/cli/phones/below-dirty", test_footprint_below_dirty);
  cli_add_test ("/cli/phones/joined", test_joined_reports);
  cli_add_test ("/cli/phones/outside-the-heap", test_growth_outside_the_heap);
  cli_add_test ("/cli/phones/in-the-heap", test_growth_in_the_heap);
  cli_add_data_test ("/cli/phones/swap/pss", "SwapPss", test_swap_belongs_to_its_row);
  cli_add_data_test ("/cli/phones/swap/dirty", "Swapped", test_swap_belongs_to_its_row);
  cli_add_test ("/cli/phones/showmap", test_showmap);
  cli_add_test ("/cli/phones/smaps", test_smaps);
  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    cli_add_data_test (counts[i].path, &counts[i], test_counts);
  cli_add_test ("/cli/phones/saved-findings", test_saved_findings);
  return g_test_run ();
}
