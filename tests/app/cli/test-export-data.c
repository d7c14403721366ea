#include "tests/app/cli/cli-run.h"

#define STACKS "main;load;parse 5\nmain;load 2\nmain;绘制 3\n"
#define NAMESAKES                                                                                  \
  "{\"$schema\": \"https://www.speedscope.app/file-format-schema.json\","                          \
  "\"shared\": {\"frames\": [{\"name\": \"main\"},"                                                \
  "{\"name\": \"copy\", \"file\": \"hull.c\", \"line\": 12},"                                      \
  "{\"name\": \"copy\", \"file\": \"deck.c\", \"line\": 30}]}, \"profiles\": ["                    \
  "{\"type\": \"sampled\", \"name\": \"render\", \"unit\": \"none\", \"startValue\": 0,"           \
  "\"endValue\": 5, \"samples\": [[0, 1]], \"weights\": [5]},"                                     \
  "{\"type\": \"sampled\", \"name\": \"loader\", \"unit\": \"none\", \"startValue\": 0,"           \
  "\"endValue\": 5, \"samples\": [[0, 2]], \"weights\": [5]}]}"
#define LOG                                                                                        \
  "Index,Parent,Type,Size,Describ,Label\n1,,object,100,object[1:v0]/mill.gs,mill\n"                \
  "2,1,array,20,\"[\"\"a\"\", b]\",wheel\n3,2,string,3\n3,1\n1,3\n"                                \
  "8,7,ring,50\n7,8,link,5\n3,7\n9,9,stray,1\n"

/* Both commands print the same. */
static void
assert_same (Cli *cli, const char *first, const char *second)
{
  g_autofree char *expected = NULL;

  cli_run (cli, first, NULL, 0);
  expected = g_strdup (cli->out);
  cli_run (cli, second, NULL, 0);
  g_assert_cmpstr (cli->out, ==, expected);
  g_assert_cmpstr (cli->err, ==, "");
  g_assert_cmpuint (strlen (expected), >, 20);
}

static void
test_csv (Cli *cli, gconstpointer data)
{
  cli_run (cli, "export - --to csv -o -", STACKS, 0);
  g_assert_cmpstr (cli->out, ==,
                   "\xef\xbb\xbfname,self,total,metric,unit\r\n"
                   "\"parse\",5,5,\"samples\",count\r\n"
                   "\"绘制\",3,3,\"samples\",count\r\n"
                   "\"load\",2,7,\"samples\",count\r\n"
                   "\"main\",0,10,\"samples\",count\r\n");

  cli_run (cli, "export - --search ring -o a.CSV", LOG, 0);
  cli_assert_file (cli, "a.CSV",
                   "name,self,total,count,metric,unit\r\n"
                   "\"ring\",50,50,1,\"bytes\",bytes\r\n"
                   "\"string\",3,3,1,\"bytes\",bytes\r\n");
}

static void
test_csv_cells_stay_text (Cli *cli, gconstpointer data)
{
  cli_run (cli, "export - --format folded --to csv -o -",
           "=SUM(A1) 5\n+[Cache load] 4\n-[View draw] 3\n@name 2\nf<\"a\",-b> 1\n", 0);
  g_assert_cmpstr (cli->out, ==,
                   "name,self,total,metric,unit\r\n"
                   "\"'=SUM(A1)\",5,5,\"samples\",count\r\n"
                   "\"'+[Cache load]\",4,4,\"samples\",count\r\n"
                   "\"'-[View draw]\",3,3,\"samples\",count\r\n"
                   "\"'@name\",2,2,\"samples\",count\r\n"
                   "\"f<\"\"a\"\",-b>\",1,1,\"samples\",count\r\n");
}

static void
test_csv_of_several (Cli *cli, gconstpointer data)
{
  cli_write (cli, "=1", "Index,Parent,Type,Size\n1,,map,9000\n", -1);
  cli_write (cli, "=2", "Index,Parent,Type,Size\n1,,map,4000\n", -1);
  cli_write (cli, "=3", "Index,Parent,Type,Size\n1,,map,5000\n", -1);

  cli_run (cli, "export =2 --baseline =1 --to csv -o -", NULL, 0);
  assert_contains (cli->out, "name,self_before,self_after,self_delta,total_before,");
  assert_contains (cli->out, "\n\"map\",9000,4000,-5000,9000,4000,-5000,9000,4000,-5000,shrank,");

  cli_run (cli, "export =1 =2 =3 --chart trend --to csv -o -", NULL, 0);
  g_assert_cmpstr (cli->out, ==,
                   "name,\"'=1\",\"'=2\",\"'=3\",metric,unit\r\n"
                   "\"map\",9000,4000,5000,\"bytes\",bytes\r\n");
}

static void
test_pprof_round_trip (Cli *cli, gconstpointer data)
{
  cli_write (cli, "a", STACKS, -1);
  cli_run (cli, "export a -o a.pprof", NULL, 0);
  assert_same (cli, "export a --to folded -o -", "export a.pprof --to folded -o -");

  cli_run (cli, "export a --drop parse --zoom main --zoom load -o b.pprof", NULL, 0);
  cli_assert_top (cli, "b.pprof", NULL, "2, load 2 2, main 0 2");

  cli_run (cli, "export - --group class -o c.pprof", LOG, 0);
  g_assert_cmpint (json_object_get_int_member (cli_run_json (cli, "top c.pprof", NULL), "total"),
                   ==, 179);
  g_assert_cmpint (
      json_object_get_int_member (cli_run_json (cli, "top c.pprof --metric count", NULL), "total"),
      ==, 6);

  cli_write (cli, "fractions", "main;load 0.25\n", -1);
  cli_assert_fails (cli, "export fractions -o d.pprof", 2, "whole numbers");
  cli_assert_fails (cli, "export a --baseline a -o d.pprof", 2, "-diff_base");
}

static void
test_pprof_keeps_sources_and_period (Cli *cli, gconstpointer data)
{
  JsonObject *properties;

  cli_write (cli, "a", NAMESAKES, -1);
  cli_run (cli, "export a -o a.pprof", NULL, 0);
  assert_same (cli, "export a --group file,function --to folded -o -",
               "export a.pprof --group file,function --to folded -o -");
  assert_contains (cli->out, "deck.c;copy ");

  /* The thread is a label, and no caller of main. */
  assert_same (cli, "export a --group thread,stack --to folded -o -",
               "export a.pprof --group thread,stack --to folded -o -");

  cli_write (cli, "heap",
             "heap profile: 1: 600000 [1: 600000] @ heap_v2/524288\n"
             "1: 600000 [1: 600000] @ 0x1001 0x2001\n",
             -1);
  cli_run (cli, "export heap -o heap.pprof", NULL, 0);
  properties =
      json_object_get_object_member (cli_run_json (cli, "info heap.pprof", NULL), "properties");
  g_assert_cmpstr (json_object_get_string_member (properties, "sample_period"), ==, "524288");
}

static void
test_go_reads_pprof (Cli *cli, gconstpointer data)
{
  g_autofree char *go = g_find_program_in_path ("go");
  g_autofree char *out = NULL, *err = NULL;

  if (go == NULL)
    {
      g_test_skip ("Go is not installed");
      return;
    }

  cli_run (cli, "export - -o a.pprof", STACKS, 0);
  g_assert_true (g_spawn_sync (cli->folder,
                               (char *[]){ go, "tool", "pprof", "-top", "a.pprof", NULL }, NULL,
                               G_SPAWN_DEFAULT, NULL, NULL, &out, &err, NULL, NULL));
  assert_contains (out, "100% of 10 total");
  assert_contains (out, " 7 70.00%  load\n");
  assert_contains (out, " 3 30.00%  绘制\n");

  g_clear_pointer (&out, g_free);
  g_clear_pointer (&err, g_free);
  cli_run (cli, "export - -o b.pprof", NAMESAKES, 0);
  g_assert_true (g_spawn_sync (cli->folder,
                               (char *[]){ go, "tool", "pprof", "-raw", "b.pprof", NULL }, NULL,
                               G_SPAWN_DEFAULT, NULL, NULL, &out, &err, NULL, NULL));
  assert_contains (out, "copy hull.c:12");
  assert_contains (out, "copy deck.c:30");
  assert_contains (out, "thread:[render]");
}

/* Blocks 1 and 3 hold themselves, with no label; 4 is only described, and 5 only named. */
static void
test_br_keeps_references_to_itself (Cli *cli, gconstpointer data)
{
  cli_run (cli, "export - -o a.br",
           "Index,Parent,Size\n1,1\n1,2,10\n2,,20\n3,3,30\n3,3\n4,4,40\n6,5,60\n", 0);
  for (int index = 1; index <= 6; index++)
    {
      g_autofree char *command = g_strdup_printf ("why a.br %d", index);
      JsonObject *why = cli_run_json (cli, command, NULL);

      g_assert_cmpint (json_object_get_int_member (why, "size"), ==, index == 5 ? 0 : index * 10);
      g_assert_cmpuint (json_array_get_length (json_object_get_array_member (why, "cycle")), ==,
                        index == 1 || index == 3);
    }
}

static void
test_br_round_trip (Cli *cli, gconstpointer data)
{
  cli_write (cli, "a", LOG, -1);
  cli_run (cli, "export a --keep-strings -o a.br", NULL, 0);

  /* A second export in the folder must not be taken for a part of the first. */
  cli_run (cli, "export - -o b.br", "Index,Parent,Size\n70,,4000\n", 0);
  assert_same (cli, "top a", "top a.br");
  assert_same (cli, "why a 3", "why a.br 3");
  assert_same (cli, "export a --to folded -o -", "export a.br --to folded -o -");

  cli_copy_fixture (cli, "v8-heapsnapshot/seven-fields.heapsnapshot", "v8");
  cli_run (cli, "export v8 -o v8.br", NULL, 0);
  assert_same (cli, "top v8 --json", "top v8.br --json");

  cli_write (cli, "stacks", STACKS, -1);
  cli_assert_fails (cli, "export stacks -o c.br", 2, "this capture has none");
  cli_assert_fails (cli, "export a --drop array -o c.br", 2, "whole graph");
  cli_assert_fails (cli, "export a --baseline a -o c.br", 2, "one capture");
}

static void
assert_total_survives (Cli *cli, const char *type, const char *text, gint64 total)
{
  g_autofree char *export = g_strdup_printf ("export - -o as-%s --to %s", type, type);
  g_autofree char *top = g_strconcat ("top as-", type, NULL);

  g_assert_cmpint (json_object_get_int_member (cli_run_json (cli, "top -", text), "total"), ==,
                   total);
  cli_run (cli, export, text, 0);
  g_assert_cmpint (json_object_get_int_member (cli_run_json (cli, top, NULL), "total"), ==, total);
}

static void
test_totals_survive (Cli *cli, gconstpointer data)
{
  const char *flat = "Process 1: 1 zone\n\nActive blocks in all zones that match pattern '.*':\n"
                     "0x1000: Sapling (malloc) (32 bytes)\n";
  const char *rounded = "Event: cpu-cycles (type 0, config 0)\nSamples: 3\nEvent count: 100000\n\n"
                        "Overhead  Symbol\n33.33%    sow\n33.33%    water\n33.33%    reap\n";
  const char *cut = "Process 1: 9 nodes malloced for 9 KB\n"
                    "Process 1: 2 leaks for 96 total leaked bytes.\n\n"
                    "    1 (32 bytes) ROOT LEAK: <Sapling 0x1000> [32]\n";

  assert_total_survives (cli, "folded", flat, 32);
  assert_total_survives (cli, "folded", rounded, 100000);
  assert_total_survives (cli, "pprof", rounded, 100000);
  assert_total_survives (cli, "br", cut, 96);
}

static void
test_long_chain (Cli *cli, gconstpointer data)
{
  g_autoptr (GString) log = g_string_new ("Index,Parent,Size\n0,,1\n");

  for (guint i = 1; i < 20000; i++)
    g_string_append_printf (log, "%u,%u,1\n", i, i - 1);
  cli_write (cli, "chain", log->str, -1);

  cli_assert_fails (cli, "export chain -o a.pprof", 1, "200,010,000 frames");
  cli_assert_fails (cli, "export chain -o a.folded", 1, "200,010,000 frames");
  cli_run (cli, "export chain -o a.br", NULL, 0);
  assert_same (cli, "top chain", "top a.br");
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  cli_add_test ("/export/csv", test_csv);
  cli_add_test ("/export/csv-cells-stay-text", test_csv_cells_stay_text);
  cli_add_test ("/export/csv-of-several", test_csv_of_several);
  cli_add_test ("/export/pprof-round-trip", test_pprof_round_trip);
  cli_add_test ("/export/pprof-sources", test_pprof_keeps_sources_and_period);
  cli_add_test ("/export/go-reads-pprof", test_go_reads_pprof);
  cli_add_test ("/export/br-round-trip", test_br_round_trip);
  cli_add_test ("/export/br-round-trip-itself", test_br_keeps_references_to_itself);
  cli_add_test ("/export/totals-survive", test_totals_survive);
  cli_add_test ("/export/long-chain", test_long_chain);
  return g_test_run ();
}
