/* tests/fixtures/perf-data holds what new_kart() writes, plain and compressed. */

#include <glib/gstdio.h>

#include "tests/support/ballast-test.h"
#include "tests/support/encodings.h"
#include "tests/support/perf-writer.h"

#define PID 700
#define GAME 0x70000000
#define JIT 0x90000000
#define DEX 0xa0000000
#define KERNEL G_GUINT64_CONSTANT (0xffffff8000000000)
#define KERNEL_FOLLOWS ((guint64) -128)
#define USER_FOLLOWS ((guint64) -512)

/* ip, tid, time, id and period; then the call chain; then registers and stack. */
#define FLAT 0x147
#define CHAINS (FLAT | 0x20)
#define RAW_STACKS (CHAINS | 0x3000)

enum
{
  CLOCK = 11,
  SLEEP = 12,
};

static void
put_record (GString *data, guint type, guint misc, GString *body)
{
  PUT (data, "422b", type, misc, body->len + 8, AT (body));
}

static void
put_with_trailer (GString *data, guint type, guint misc, guint tid, guint64 time, GString *body)
{
  put_record (data, type, misc, PUT (body, "4488", PID, tid, time, CLOCK));
}

static void
put_map (GString *data, guint64 time, guint64 start, guint64 size, guint prot, const char *path)
{
  put_with_trailer (
      data, 10, 2, PID, time,
      BYTES ("4488888844s", PID, PID, start, size, 0x1000, 0, 0, 0, prot, 0, AT (path)));
}

/* @chain starts with the sampled address and ends in 0. */
static void
put_sample (GString *data, guint id, guint pid, guint tid, guint64 time, const guint64 *chain)
{
  gboolean is_kernel = chain[0] >= KERNEL;
  guint n = 0;
  GString *body;

  while (chain[n] != 0)
    n++;

  body = BYTES ("84488888", chain[0], pid, tid, time, id, id == CLOCK ? 100 : 1, n + 1,
                is_kernel ? KERNEL_FOLLOWS : USER_FOLLOWS);
  for (guint i = 0; i < n; i++)
    PUT (body, "8", chain[i]);
  put_record (data, 9, is_kernel ? 1 : 2, body);
}

#define SAMPLE(data, id, tid, time, ...)                                                           \
  put_sample (data, id, PID, tid, time, (const guint64[]){ __VA_ARGS__, 0 })

static GString *
new_attr (guint type, guint config, guint64 fields, guint64 ids_at)
{
  /* It excludes the kernel, and has trailers. */
  return BYTES ("448888888888", type, 72, config, 100, fields, 0, 1 << 5 | 1 << 18, 0, 0, 0, ids_at,
                8);
}

/* With two events. Frees @data and the sections, which are NULL for Linux perf. */
static GString *
new_file (guint64 fields, GString *data, GString *files, GString *protobuf_files)
{
  const guint64 attr_size = 88, attrs_at = 104 + 16, data_at = attrs_at + 2 * attr_size;
  GString *out = g_string_new ("PERFILE2");
  GString *sections[3] = { files, NULL, protobuf_files };
  guint64 at = data_at + data->len + G_N_ELEMENTS (sections) * 16;

  PUT (out, "88888888", 104, attr_size, attrs_at, 2 * attr_size, data_at, data->len, 0, 0);
  PUT (out, "888888", 0, 0, files != NULL ? 0x13 : 0, 0, CLOCK, SLEEP);
  PUT (out, "bbb", AT (new_attr (1, 0, fields, 104)), AT (new_attr (2, 47, fields, 112)),
       AT (data));
  if (files == NULL)
    return out;

  sections[1] =
      BYTES ("ssssss", AT ("event_type_info"), AT ("cpu-clock,1,0\nsched:sched_switch,2,47"),
             AT ("trace_offcpu"), AT ("true"), AT ("app_package_name"), AT ("net.example.kart"));
  for (guint i = 0; i < G_N_ELEMENTS (sections); at += sections[i++]->len)
    PUT (out, "88", at, sections[i]->len);
  return PUT (out, "bbb", AT (sections[0]), AT (sections[1]), AT (sections[2]));
}

static GString *
new_symbol (guint64 address, const char *name)
{
  return MESSAGE ("vvs", 1, address, 2, 0x100, 3, AT (name));
}

static GString *
new_protobuf_file (const char *path, guint kind, guint64 address, const char *name)
{
  return new_counted (MESSAGE ("svb", 1, AT (path), 2, kind, 4, AT (new_symbol (address, name))));
}

/* In libkart.so, GAME is at offset 0x1000, which is address 0x5000. */
static GString *
new_simpleperf_file (guint64 fields, GString *data)
{
  GString *files = new_counted (BYTES ("s48484s84s84s8", AT ("/data/app/libkart.so"), 2, 0x4000, 3,
                                       0x5100, 0x100, AT ("_Z5Steerf"), 0x5000, 0x100,
                                       AT ("__libc_init"), 0x5200, 0x100, AT ("__dl_relocate"), 0));

  return new_file (
      fields, data, files,
      BYTES ("bbb", AT (new_protobuf_file ("/tmp/x_jit_app_cache:0-9", 2, JIT, "kart.Hud.draw")),
             AT (new_protobuf_file ("/data/app/base.vdex", 3, 0x1000, "kart.Hud.layout")),
             AT (new_protobuf_file ("perf-700.map", 4, 0xb0000000, "lua:tick"))));
}

static GString *
new_kart_data (void)
{
  GString *data = g_string_new (NULL), *whole = g_string_new (NULL);

  put_record (whole, 32769, 0,
              BYTES ("4s", 0, AT ("ffffff8000000000 T schedule\nffffff8000000010 d jiffies\n")));
  put_record (data, 32772, 0, g_string_new_len (whole->str, 20));
  put_record (data, 32772, 0, g_string_erase (whole, 0, 20));
  put_record (data, 32773, 0, g_string_new (NULL));

  put_with_trailer (data, 3, 0, PID, 0, BYTES ("44s", PID, PID, AT ("Main")));
  put_map (data, 0, GAME, 0x1000, 5, "/data/app/libkart.so");
  put_map (data, 0, JIT, 0x100, 0x4000, "/tmp/x_jit_app_cache:0-9");
  put_map (data, 0, DEX, 0x100, 1, "/data/app/base.vdex");
  SAMPLE (data, CLOCK, PID, 1000, GAME + 0x110, GAME + 0x10);
  SAMPLE (data, CLOCK, PID, 1100, GAME + 0x120, GAME + 0x10);
  SAMPLE (data, CLOCK, PID, 1200, JIT + 4, DEX + 4, GAME + 0x10);
  SAMPLE (data, SLEEP, PID, 1250, KERNEL + 0x20, USER_FOLLOWS, GAME + 0x110, GAME + 0x10);
  put_with_trailer (data, 14, 0x2000, PID, 1260, g_string_new (NULL));

  /* A worker starts with its parent's name, and its first sleep ends with no record of it. */
  put_with_trailer (data, 7, 0, 701, 1300, BYTES ("44448", PID, PID, 701, PID, 1300));
  SAMPLE (data, CLOCK, 701, 1400, GAME + 0x210, 0x1234, GAME + 0x10);
  put_with_trailer (data, 3, 0, 701, 1450, BYTES ("44s", PID, 701, AT ("Job 0")));
  SAMPLE (data, SLEEP, 701, 1470, KERNEL + 0x20);
  SAMPLE (data, CLOCK, 701, 1500, GAME + 0x900, 0xb0000010);
  SAMPLE (data, SLEEP, 701, 1600, KERNEL + 0x20);

  put_with_trailer (data, 14, 0, PID, 5250, g_string_new (NULL));
  SAMPLE (data, CLOCK, PID, 5300, KERNEL + 0x20, USER_FOLLOWS, GAME + 0x10);
  return data;
}

/* In pieces that end in the middle of records. Frees @data. */
static GString *
compress (GString *data)
{
  g_autoptr (GBytes) plain = g_string_free_to_bytes (data);
  g_autoptr (GBytes) packed = encode_zstd_frames (plain);
  gsize size;
  const char *bytes = g_bytes_get_data (packed, &size);
  GString *out = g_string_new (NULL);

  for (gsize at = 0; at < size; at += 50)
    put_record (out, 81, 0, g_string_new_len (bytes + at, (gssize) MIN (50, size - at)));

  return out;
}

static GString *
new_kart (gboolean is_compressed)
{
  /* The header announces raw stacks that the records no longer have. */
  return new_simpleperf_file (RAW_STACKS,
                              is_compressed ? compress (new_kart_data ()) : new_kart_data ());
}

/* Frees @file. */
static BallastCapture *
try_load (GString *file, const char *event, GError **error)
{
  g_autoptr (GHashTable) choices = g_hash_table_new (g_str_hash, g_str_equal);
  BallastImportOptions options = { .choices = choices };
  BallastCapture *capture;

  if (event != NULL)
    g_hash_table_insert (choices, (gpointer) "event", (gpointer) event);
  capture = try_import_bytes (file->str, file->len, &options, error);
  free_bytes (file);
  return capture;
}

static BallastCapture *
load (GString *file, const char *event)
{
  g_autoptr (GError) error = NULL;
  BallastCapture *capture = try_load (file, event, &error);

  g_assert_no_error (error);
  return capture;
}

static void
assert_fails (GString *file, const char *event, const char *part_of_message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load (file, event, &error));
  g_assert_nonnull (strstr (error->message, part_of_message));
}

static void
assert_is_kart (BallastCapture *capture)
{
  assert_no_warnings (capture);
  assert_records (capture, "thread,stack", "events",
                  "Job 0;lua:tick;libkart.so[+5900] 100\n"
                  "Main;[linker]relocate 100\n"
                  "Main;__libc_init;Steer(float) 200\n"
                  "Main;__libc_init;kart.Hud.layout;kart.Hud.draw 100\n"
                  "Main;__libc_init;schedule 100\n");
  assert_records (capture, "tid,stack", "off_cpu",
                  "Job 0 (701);schedule 30\n"
                  "Main (700);__libc_init;Steer(float);schedule 4000\n");
  g_assert_cmpint (get_total (capture, "samples"), ==, 6);
  g_assert_cmpint (get_total (capture, "wall"), ==, 4630);
  g_assert_cmpstr (get_fact (capture, "process"), ==, "net.example.kart");
  g_assert_cmpstr (get_fact (capture, "event"), ==, "cpu-clock:u");
  g_assert_cmpstr (get_fact (capture, "broken_stacks"), ==, "33.3% of events");
}

static void
test_names_come_from_the_recording (void)
{
  for (int is_compressed = 0; is_compressed <= 1; is_compressed++)
    {
      g_autoptr (BallastCapture) written = load (new_kart (is_compressed), NULL);
      g_autoptr (BallastCapture) saved =
          import_fixture (is_compressed ? "perf-data/kart-zstd.data" : "perf-data/kart.data");

      assert_is_kart (written);
      assert_is_kart (saved);
    }
}

static void
test_events_are_kept_apart (void)
{
  g_autoptr (BallastCapture) capture = load (new_kart (FALSE), "sched:sched_switch:u");

  assert_records (capture, "thread", "events", "Job 0 2\nMain 1\n");
  g_assert_cmpint (get_total (capture, "off_cpu"), ==, 4030);
  assert_fails (new_kart (FALSE), "cycles", "It has: cpu-clock:u, sched:sched_switch:u.");
}

static void
test_mappings_change_and_are_inherited (void)
{
  GString *data = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  put_map (data, 0, GAME, 0x1000, 5, "/data/app/libkart.so");
  put_with_trailer (data, 7, 0, 800, 1, BYTES ("44448", 800, PID, 800, PID, 1));
  put_map (data, 2, GAME + 0x100, 0x100, 5, "/system/libnew.so");
  SAMPLE (data, CLOCK, PID, 3, GAME + 0x210, GAME + 0x110, GAME + 0x10);
  put_sample (data, CLOCK, 800, 800, 4, (const guint64[]){ GAME + 0x110, 0 });

  capture = load (new_simpleperf_file (CHAINS, data), NULL);
  assert_records (capture, "process,stack", "samples",
                  "pid 700;__libc_init;libnew.so[+1010];[linker]relocate 1\n"
                  "pid 800;Steer(float) 1\n");
}

/* A processor's buffer may be written a round before that of an earlier event. */
static void
test_linux_records_are_put_in_order (void)
{
  GString *data = g_string_new (NULL);
  g_autoptr (BallastCapture) capture = NULL;

  SAMPLE (data, CLOCK, PID, 20, GAME + 0x10, GAME + 0x21);
  put_record (data, 68, 0, g_string_new (NULL));
  put_map (data, 30, GAME, 0x1000, 5, "/opt/kart/libsecond.so");
  SAMPLE (data, CLOCK, PID, 40, GAME + 0x10);
  put_map (data, 10, GAME, 0x1000, 5, "/opt/kart/libfirst.so");
  put_record (data, 68, 0, g_string_new (NULL));

  capture = load (new_file (CHAINS, data, NULL, NULL), NULL);
  assert_records (capture, "stack", "samples",
                  "libfirst.so[+1020];libfirst.so[+1010] 1\nlibsecond.so[+1010] 1\n");
  assert_warns (capture, "No binary was found for libfirst.so, libsecond.so");
}

static GString *
new_one_sample (guint64 fields)
{
  GString *data = g_string_new (NULL);
  GString *body = BYTES ("844888", GAME, PID, PID, 1, CLOCK, 100);

  if (fields == RAW_STACKS)
    PUT (body, "88888", 0, 0, 8, 0xdead, 8);
  put_record (data, 9, 2, body);
  return data;
}

static void
test_lack_of_stacks_is_explained (void)
{
  g_autoptr (BallastCapture) flat = load (new_simpleperf_file (FLAT, new_one_sample (FLAT)), NULL);
  g_autoptr (BallastCapture) raw =
      load (new_simpleperf_file (RAW_STACKS, new_one_sample (RAW_STACKS)), NULL);
  g_autoptr (BallastCapture) dwarf =
      load (new_file (RAW_STACKS, new_one_sample (RAW_STACKS), NULL, NULL), NULL);

  assert_warns (flat, "simpleperf record -g");
  assert_warns (raw, "--no-unwind");
  assert_warns (dwarf, "perf script");
  g_assert_cmpint (get_total (dwarf, "events"), ==, 100);
  assert_fails (PUT (g_string_new ("PERFILE2"), "8", 16), NULL, "perf script");
  assert_fails (PUT (g_string_new ("2ELIFREP"), "8", 0), NULL, "big-endian");
}

static void
test_losses_are_told (void)
{
  GString *lossy = new_kart_data (), *damaged = new_kart_data (), *whole = new_kart (FALSE);
  g_autoptr (BallastCapture) lost = NULL, stopped = NULL, cut = NULL;

  put_record (lossy, 2, 0, BYTES ("88", CLOCK, 17));
  SAMPLE (lossy, 99, PID, 6000, GAME);
  lost = load (new_simpleperf_file (CHAINS, lossy), NULL);
  assert_warns (lost, "lost samples (17)");
  assert_warns (lost, "no listed event were left out (1)");

  PUT (damaged, "422", 9, 0, 0);
  stopped = load (new_simpleperf_file (CHAINS, damaged), NULL);
  assert_warns (stopped, "is damaged");
  g_assert_cmpint (get_total (stopped, "samples"), ==, 6);

  cut = load (g_string_truncate (whole, whole->len - 5), NULL);
  assert_warns (cut, "truncated");
  assert_fails (g_string_truncate (new_kart (FALSE), 130), NULL, "header is truncated");
}

/* The sum of the samples in functions that are called @name. */
static gint64
count_self (BallastCapture *capture, const char *name)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  gint64 sum = 0;

  for (BallastRecordId i = 0; i < ballast_capture_get_n_records (capture); i++)
    {
      BallastFrameId leaf =
          stacks->stacks.items[ballast_capture_get_record_stacks (capture)[i]].frame;

      if (g_str_equal (ballast_capture_get_string (capture, stacks->frames.items[leaf].name), name))
        sum += ballast_capture_get_record_values (capture, 1)[i];
    }

  return sum;
}

static G_GNUC_NO_INLINE void
spin_for_perf (void)
{
  for (volatile guint i = 0; i < 100000000; i++)
    continue;
}

/* What it prints, or NULL if it fails. */
static char *
run (const char *const *argv)
{
  g_autofree char *out = NULL;
  int status;

  return g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                       NULL, NULL, &out, NULL, &status, NULL) &&
                 status == 0
             ? g_steal_pointer (&out)
             : NULL;
}

static void
test_agrees_with_linux_perf (gconstpointer program)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "perf.data", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *recorded = run ((const char *[]){
      "perf", "record", "-N", "-g", "-e", "cpu-clock:u", "-o", path, program, "--spin", NULL });
  g_autofree char *script =
      recorded != NULL
          ? run ((const char *[]){ "perf", "script", "-G", "-F", "ip,sym", "-i", path, NULL })
          : NULL;
  g_autoptr (BallastCapture) capture = script != NULL ? import_file (file) : NULL;
  BallastSpan rest = ballast_span (script), line;
  gint64 n_samples = 0, n_spinning = 0;

  g_remove (path);
  g_rmdir (folder);
  if (capture == NULL)
    {
      g_test_skip ("perf is absent or may not record");
      return;
    }

  for (; ballast_span_next_line (&rest, &line); n_samples++)
    n_spinning += ballast_span_ends_with (line, " spin_for_perf");

  g_assert_cmpint (n_spinning, >, 0);
  g_assert_cmpint (count_self (capture, "spin_for_perf"), ==, n_spinning);
  g_assert_cmpint (get_total (capture, "samples"), ==, n_samples);
}

static void
overwrite_attr (GString *file, guint event, gsize offset, GString *bytes)
{
  g_string_overwrite_len (file, 120 + 88 * event + offset, bytes->str, (gssize) bytes->len);
  free_bytes (bytes);
}

static void
test_kinds_of_core_are_one_event (void)
{
  GString *data = g_string_new (NULL), *file;
  g_autoptr (BallastCapture) capture = NULL;

  SAMPLE (data, CLOCK, PID, 1, GAME);
  SAMPLE (data, SLEEP, PID, 2, GAME);
  file = new_file (CHAINS, data, NULL, NULL);

  /* Both become cycles, with a kind of core in the upper half of the config. */
  overwrite_attr (file, 0, 0, BYTES ("4444", 0, 72, 0, 4));
  overwrite_attr (file, 1, 0, BYTES ("4444", 0, 72, 0, 8));
  capture = load (file, NULL);
  g_assert_cmpint (get_total (capture, "events"), ==, 101);
  g_assert_cmpstr (get_fact (capture, "event"), ==, "cpu-cycles:u");
}

/* With an attr long enough to say that its branches are a call stack. */
static void
test_lbr_gives_the_callers (void)
{
  GString *data = g_string_new (NULL), *file = g_string_new ("PERFILE2");
  g_autoptr (BallastCapture) capture = NULL;

  put_map (data, 0, GAME, 0x1000, 5, "/opt/kart/libkart.so");
  for (int is_kernel = 0; is_kernel <= 1; is_kernel++)
    {
      GString *body = BYTES ("844888", is_kernel ? KERNEL : GAME + 0x30, PID, PID, 1, CLOCK, 100);

      /* The chain's own caller is what a missing frame pointer leads to. */
      if (is_kernel)
        PUT (body, "888", 5, KERNEL_FOLLOWS, KERNEL);
      else
        PUT (body, "8", 3);
      PUT (body, "888", USER_FOLLOWS, GAME + 0x30, GAME + 0x999);
      PUT (body, "8888888", 2, GAME + 0x20, GAME + 0x28, 0, GAME + 0x10, GAME + 0x18, 0);
      put_record (data, 9, is_kernel ? 1 : 2, body);
    }

  PUT (file, "88888888", 104, 96, 104, 96, 200, data->len, 0, 0);
  PUT (file, "8888", 0, 0, 0, 0);
  PUT (file, "4488888888888", 1, 80, 0, 100, CHAINS | 0x800, 0, 1 << 18, 0, 0, 0, 1 << 11, 0, 0);
  capture = load (PUT (file, "b", AT (data)), NULL);
  assert_records (capture, "stack", "samples",
                  "libkart.so[+1010];libkart.so[+1020];libkart.so[+1030] 1\n"
                  "libkart.so[+1010];libkart.so[+1020];libkart.so[+1030];"
                  "[kernel.kallsyms][+ffffff8000000000] 1\n");
  assert_warns (capture, "innermost");
}

int
main (int argc, char *argv[])
{
  if (argc == 2 && g_str_equal (argv[1], "--spin"))
    {
      spin_for_perf ();
      return 0;
    }

  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/perf-data/names", test_names_come_from_the_recording);
  g_test_add_func ("/perf-data/events", test_events_are_kept_apart);
  g_test_add_func ("/perf-data/mappings", test_mappings_change_and_are_inherited);
  g_test_add_func ("/perf-data/linux-order", test_linux_records_are_put_in_order);
  g_test_add_func ("/perf-data/no-stacks", test_lack_of_stacks_is_explained);
  g_test_add_func ("/perf-data/losses", test_losses_are_told);
  g_test_add_data_func ("/perf-data/linux-perf", argv[0], test_agrees_with_linux_perf);
  g_test_add_func ("/perf-data/kinds-of-core", test_kinds_of_core_are_one_event);
  g_test_add_func ("/perf-data/lbr", test_lbr_gives_the_callers);
  return g_test_run ();
}
