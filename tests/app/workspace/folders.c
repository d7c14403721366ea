#include "tests/app/workspace/folders.h"

#include "app/workspace/ballast-remarks.h"

char *
dup_report (guint pid, const char *time, guint round)
{
  return g_strdup_printf (
      "malloc_history Report Version:  2.0\nProcess:         Skiff [%u]\nDate/Time:       %s\n"
      "Analysis Tool:   /usr/bin/malloc_history\n----\n\n"
      "9 calls for 94371840 bytes: 0x10 (Skiff) main | 0x20 (Skiff) Sea_Load | 0x90 (libc) "
      "malloc\n\n"
      "%u calls for %u bytes: 0x10 (Skiff) main | 0x30 (Skiff) Wake_Append | 0x90 (libc) malloc\n\n"
      "2 calls for 4096 bytes: 0x10 (Skiff) main | 0x40 (Skiff) Hud_Build | 0x90 (libc) malloc\n\n",
      pid, time, round, round << 20);
}

void
write_round (GFile *folder, const char *name, guint round)
{
  g_autofree char *time = g_strdup_printf ("2026-05-01 09:%02u:00.000 +0000", round);
  g_autofree char *text = dup_report (70, time, round);

  write_scratch_file (folder, name, text, -1);
}

BallastBatch *
read_batch (GFile *folder, const char *names, BallastWant want)
{
  g_autoptr (BallastWorkspace) workspace = ballast_workspace_new ();
  g_autoptr (GHashTable) choices = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (GStrv) paths = g_strsplit (names, " ", -1);

  for (GStrv path = paths; *path != NULL; path++)
    {
      g_autofree char *name = *path;

      *path = g_canonicalize_filename (name, g_file_peek_path (folder));
    }

  return ballast_batch_read (workspace, &(BallastOperands){ want, paths, .choices = choices });
}

void
assert_arranged (GFile *folder, const char *names, BallastWant want, const char *expected)
{
  g_autoptr (BallastBatch) batch = read_batch (folder, names, want);
  const BallastArrangement *arrangement = batch->arrangement;
  g_autoptr (GString) text = g_string_new (arrangement->refusal != NULL ? "refused: " : "");

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    {
      const GPtrArray *sources = arrangement->place.sides[side];

      for (guint i = 0; i < sources->len; i++)
        g_string_append_printf (text, "%s ", ballast_source_get_label (sources->pdata[i]));
      if (side == BALLAST_SIDE_A && sources->len > 0)
        g_string_append (text, "| ");
    }

  for (guint i = 0; i < arrangement->place.omissions->len; i++)
    {
      BallastOmission omission = g_array_index (arrangement->place.omissions, BallastOmission, i);

      g_string_append_printf (text, "-%s:%s ", ballast_source_get_label (omission.source),
                              ballast_omission_kind_get_name (omission.kind));
    }

  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}
