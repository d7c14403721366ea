#include "importers/symbols/ballast-unnamed-share.h"

#include <glib/gi18n.h>

#include "importers/symbols/ballast-binaries.h"
#include "model/capture/ballast-builder-rewrite.h"

static gboolean
split_name (BallastSpan name, BallastSpan *library, guint64 *address)
{
  BallastSpan hex;

  return ballast_span_ends_with (name, "]") && ballast_span_cut_last (name, "[+", library, &hex) &&
         library->len > 0 && !ballast_span_ends_with (*library, " ") &&
         ballast_span_eat_hex (&hex, address) && hex.len == 1;
}

static BallastSpan
get_text (BallastCapture *capture, BallastStringId id)
{
  return ballast_strings_get_span (ballast_capture_get_strings (capture), id);
}

static gboolean
has_offset (BallastCapture *capture, BallastStringId name)
{
  BallastSpan library;
  guint64 address;

  return split_name (get_text (capture, name), &library, &address);
}

static gboolean
is_unsymbolised (BallastCapture *capture, BallastStringId name)
{
  return has_offset (capture, name) || ballast_span_is (get_text (capture, name), "unknown");
}

/* A table may have rows for functions that are in none of its stacks. */
static void
add_frames_for_stated_rows (BallastBuilder *builder, BallastCapture *capture)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autoptr (GHashTable) framed = g_hash_table_new (NULL, NULL);
  guint n_rows;
  const BallastStatedRow *rows = ballast_capture_get_stated_rows (capture, &n_rows);

  for (guint32 i = 0; n_rows > 0 && i < stacks->frames.len; i++)
    g_hash_table_add (framed, GUINT_TO_POINTER (stacks->frames.items[i].name));
  for (guint i = 0; i < n_rows; i++)
    if (has_offset (capture, rows[i].name) &&
        g_hash_table_add (framed, GUINT_TO_POINTER (rows[i].name)))
      ballast_builder_intern_frame (builder, (BallastFrame){ .name = rows[i].name });
}

/* A frame without a module is taken to be in the one that an earlier frame has for its library. */
static BallastModuleId
add_module (BallastSymbols *symbols, GHashTable *by_library, BallastSpan library, const char *path)
{
  char *name = g_strndup (library.data, library.len);
  gboolean has_path = g_str_equal (ballast_module_get_base_name (path), name);
  gpointer earlier;
  BallastModuleId id =
      !has_path && g_hash_table_lookup_extended (by_library, name, NULL, &earlier)
          ? GPOINTER_TO_UINT (earlier)
          : ballast_symbols_add_module (
                symbols, (BallastModule){ .path = has_path ? ballast_span (path) : library });

  g_hash_table_insert (by_library, name, GUINT_TO_POINTER (id));
  return id;
}

static void
list_locations (BallastSymbols *symbols, BallastCapture *capture, GArray *locations, GArray *frames)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autoptr (GHashTable) by_library = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (BallastFrameId id = 0; id < stacks->frames.len; id++)
    {
      BallastFrame frame = stacks->frames.items[id];
      BallastSpan name = get_text (capture, frame.name), library;
      BallastLocation location = { .kind = BALLAST_ADDRESS_VIRTUAL };

      /* One with a description was tried by its importer, which knew more, such as a build id. */
      if (!split_name (name, &library, &location.address) || ballast_span_is (library, "unknown") ||
          ballast_capture_get_description (capture, name.data) != NULL)
        continue;

      location.module = add_module (symbols, by_library, library,
                                    ballast_capture_get_string (capture, frame.module));
      g_array_append_val (locations, location);
      g_array_append_val (frames, id);
    }
}

static gboolean
replace_named (BallastBuilder *builder, GArray *locations, GArray *frames)
{
  g_autoptr (GHashTable) replacements = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < locations->len; i++)
    if (g_array_index (locations, BallastLocation, i).is_named)
      g_hash_table_insert (replacements,
                           GUINT_TO_POINTER (g_array_index (frames, BallastFrameId, i)),
                           GUINT_TO_POINTER (g_array_index (locations, BallastLocation, i).frame));

  if (g_hash_table_size (replacements) > 0)
    ballast_builder_replace_frames (builder, replacements);

  return g_hash_table_size (replacements) > 0;
}

/* A stated self stands in place of the stacks'. */
static double
sum_unsymbolised (BallastCapture *capture, guint metric)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  const BallastStackId *record_stacks = ballast_capture_get_record_stacks (capture);
  const gint64 *values = ballast_capture_get_record_values (capture, metric);
  g_autoptr (GHashTable) stated = g_hash_table_new (NULL, NULL);
  guint n_rows;
  const BallastStatedRow *rows = ballast_capture_get_stated_rows (capture, &n_rows);
  double sum = 0;

  for (guint i = 0; i < n_rows; i++)
    if (rows[i].metric == metric && rows[i].self != BALLAST_UNKNOWN &&
        is_unsymbolised (capture, rows[i].name))
      {
        g_hash_table_add (stated, GUINT_TO_POINTER (rows[i].name));
        sum += (double) rows[i].self;
      }

  for (BallastRecordId i = 0; i < ballast_capture_get_n_records (capture); i++)
    {
      BallastStringId name =
          stacks->frames.items[stacks->stacks.items[record_stacks[i]].frame].name;

      if (is_unsymbolised (capture, name) &&
          !g_hash_table_contains (stated, GUINT_TO_POINTER (name)))
        sum += (double) values[i];
    }

  return sum;
}

static void
set_share (BallastBuilder *builder, BallastCapture *capture)
{
  guint metric = ballast_capture_get_default_metric (capture);
  gint64 whole = ballast_builder_get_whole (builder, metric);
  double sum = sum_unsymbolised (capture, metric);

  if (whole > 0 && sum >= 0)
    ballast_builder_set_fact (
        builder, (BallastFact){ BALLAST_FACT_UNSYMBOLISED, BALLAST_VALUE_SHARE,
                                sum < (double) whole ? (gint64) sum : whole, .whole = whole,
                                .text = ballast_capture_get_metric (capture, metric)->name });
}

static gboolean
has_offset_frames (BallastCapture *capture)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);

  for (guint32 i = 0; i < stacks->frames.len; i++)
    if (has_offset (capture, stacks->frames.items[i].name))
      return TRUE;

  return FALSE;
}

void
ballast_offset_frames_resolve (BallastInput *input, BallastBuilder *builder)
{
  BallastCapture *capture = ballast_builder_get_unfinished (builder);
  g_autoptr (BallastSymbols) symbols = ballast_symbols_new (input, builder);
  g_autoptr (GArray) locations = g_array_new (FALSE, FALSE, sizeof (BallastLocation));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (BallastFrameId));
  gboolean has_changed;

  add_frames_for_stated_rows (builder, capture);
  if (ballast_builder_has_failed (builder) || !has_offset_frames (capture))
    return;

  list_locations (symbols, capture, locations, frames);
  ballast_symbols_resolve_known (symbols, (BallastLocation *) locations->data, locations->len);
  has_changed = replace_named (builder, locations, frames);
  if (!ballast_builder_has_failed (builder) &&
      (has_changed || ballast_capture_find_fact (capture, BALLAST_FACT_UNSYMBOLISED) == NULL))
    set_share (builder, capture);
}
