#include "model/capture/ballast-builder-rewrite.h"

#include <glib/gi18n.h>

#include "model/capture/ballast-builder-private.h"

/* What becomes of a name that frames have. */
typedef struct
{
  BallastStringId new_name; /* empty until a frame is seen */
  gboolean is_split;        /* its frames get different names */
  gboolean is_merged;       /* it is the new name of several */
  BallastStringId source;   /* one of those */
} Fate;

BallastCapture *
ballast_builder_get_unfinished (BallastBuilder *self)
{
  return self->capture;
}

gint64
ballast_builder_get_whole (BallastBuilder *self, guint metric)
{
  const BallastAccount *account = &self->accounts[metric];

  return account->is_declared ? MAX (account->declared, account->listed) : account->listed;
}

static BallastFrame
get_replacement (const BallastStacks *stacks, GHashTable *replacements, BallastFrameId id)
{
  gpointer other = g_hash_table_lookup (replacements, GUINT_TO_POINTER (id));

  return stacks->frames.items[other != NULL ? GPOINTER_TO_UINT (other) : id];
}

static void
note_renaming (Fate *fates, BallastStringId old_name, BallastStringId new_name)
{
  Fate *from = &fates[old_name], *to = &fates[new_name];

  from->is_split |= from->new_name != BALLAST_STRING_EMPTY && from->new_name != new_name;
  from->new_name = new_name;
  to->is_merged |= to->source != BALLAST_STRING_EMPTY && to->source != old_name;
  to->source = old_name;
}

static void
trace_names (BallastCapture *capture, GHashTable *replacements, Fate *fates)
{
  const BallastStacks *stacks = &capture->stacks;
  GHashTableIter iter;
  gpointer from, to;

  g_hash_table_iter_init (&iter, replacements);
  while (g_hash_table_iter_next (&iter, &from, &to))
    note_renaming (fates, stacks->frames.items[GPOINTER_TO_UINT (from)].name,
                   stacks->frames.items[GPOINTER_TO_UINT (to)].name);

  /* A name that stays counts only if a stack or a row has it. */
  for (BallastStackId i = 1; i < stacks->stacks.len; i++)
    note_renaming (fates, stacks->frames.items[stacks->stacks.items[i].frame].name,
                   get_replacement (stacks, replacements, stacks->stacks.items[i].frame).name);
  for (guint32 i = 0; i < capture->stated_rows.len; i++)
    {
      BallastStringId name = capture->stated_rows.items[i].name;

      if (fates[name].new_name == BALLAST_STRING_EMPTY)
        note_renaming (fates, name, name);
    }
}

static int
compare_rows (const void *a, const void *b)
{
  const BallastStatedRow *first = a, *second = b;

  if (first->name != second->name)
    return first->name < second->name ? -1 : 1;

  return (first->metric > second->metric) - (first->metric < second->metric);
}

static void
merge_equal_rows (BallastCapture *capture)
{
  BallastStatedRow *rows = capture->stated_rows.items;
  guint32 n_kept = 1;

  qsort (rows, capture->stated_rows.len, sizeof *rows, compare_rows);
  for (guint32 i = 1; i < capture->stated_rows.len; i++)
    {
      BallastStatedRow *last = &rows[n_kept - 1];

      if (compare_rows (last, &rows[i]) != 0)
        rows[n_kept++] = rows[i];
      else if (last->self == BALLAST_UNKNOWN || rows[i].self == BALLAST_UNKNOWN ||
               __builtin_add_overflow (last->self, rows[i].self, &last->self))
        last->self = BALLAST_UNKNOWN;
    }

  capture->stated_rows.len = n_kept;
}

static gboolean
has_callers (const BallastStacks *stacks)
{
  for (BallastStackId i = 1; i < stacks->stacks.len; i++)
    if (stacks->stacks.items[i].parent != BALLAST_STACK_ROOT)
      return TRUE;

  return FALSE;
}

static void
rewrite_stated_rows (BallastBuilder *self, GHashTable *replacements)
{
  BallastCapture *capture = self->capture;
  g_autofree Fate *fates = g_try_new0 (Fate, ballast_strings_get_n (capture->strings));
  gboolean has_lost_totals = FALSE;

  if (fates == NULL)
    {
      ballast_builder_fail_out_of_memory (self);
      return;
    }

  trace_names (capture, replacements, fates);
  for (guint32 i = 0; i < capture->stated_rows.len; i++)
    {
      BallastStatedRow *row = &capture->stated_rows.items[i];
      const Fate *fate = &fates[row->name];

      row->name = fate->new_name;
      if (fate->is_split)
        row->self = BALLAST_UNKNOWN;
      if (fate->is_split || fates[row->name].is_merged)
        {
          has_lost_totals |= row->total != BALLAST_UNKNOWN && row->total != row->self;
          row->total = BALLAST_UNKNOWN;
        }
    }

  if (has_lost_totals && !has_callers (&capture->stacks))
    ballast_builder_warn (self,
                          _ ("Rows for addresses in one function were merged. Their totals cannot "
                             "be added and the file has no stacks, so such a function's total is "
                             "only its self. For totals, make the report with call graphs."));

  merge_equal_rows (capture);
}

static void
rewrite_stacks (BallastBuilder *self, GHashTable *replacements, BallastStackId *new_stacks)
{
  BallastStacks old = self->capture->stacks;

  ballast_stacks_freeze (&old);
  ballast_stacks_init (&self->capture->stacks);
  for (BallastStackId i = 1; i < old.stacks.len; i++)
    new_stacks[i] = ballast_builder_push (
        self, new_stacks[old.stacks.items[i].parent],
        ballast_builder_intern_frame (
            self, get_replacement (&old, replacements, old.stacks.items[i].frame)));

  ballast_stacks_clear (&old);
}

/* Adds the records again, in place: each lands at or before where it was read. */
static void
rewrite_records (BallastBuilder *self,
                 const BallastStackId *new_stacks,
                 BallastRecordId *new_records)
{
  BallastCapture *capture = self->capture;
  guint32 n_records = capture->record_stacks.len;

  ballast_index_clear (&self->record_index);
  self->record_index = (BallastIndex){ 0 };
  self->first_record_of_stack.len = 0;
  capture->record_stacks.len = 0;
  for (guint i = 0; i < capture->n_attributes; i++)
    capture->record_texts[i].len = 0;
  for (guint i = 0; i < capture->n_metrics; i++)
    {
      capture->record_values[i].len = 0;
      self->accounts[i].listed = self->accounts[i].magnitude = 0;
    }

  for (BallastRecordId record = 0; record < n_records; record++)
    {
      BallastStringId texts[BALLAST_MAX_ATTRIBUTES] = { 0 };
      gint64 values[BALLAST_MAX_METRICS] = { 0 };

      for (guint i = 0; i < capture->n_attributes; i++)
        texts[i] = capture->record_texts[i].items[record];
      for (guint i = 0; i < capture->n_metrics; i++)
        values[i] = capture->record_values[i].items[record];

      new_records[record] = ballast_builder_add_record (
          self, new_stacks[capture->record_stacks.items[record]], texts, values);
    }
}

/* The importer chose its groupings before any frame had a source file. */
static void
offer_source_files (BallastBuilder *self)
{
  BallastCapture *capture = self->capture;
  gboolean has_files = FALSE;

  for (guint32 i = 0; i < capture->stacks.frames.len; i++)
    has_files |= capture->stacks.frames.items[i].file != BALLAST_STRING_EMPTY;
  for (guint i = 0; i < capture->groupings->len; i++)
    if (g_str_equal (g_array_index (capture->groupings, BallastGrouping, i).levels,
                     "file,function"))
      return;

  if (has_files)
    ballast_builder_add_grouping (self, _ ("Source file"), "file,function");
}

void
ballast_builder_replace_frames (BallastBuilder *self, GHashTable *replacements)
{
  BallastCapture *capture = self->capture;
  g_autofree BallastStackId *new_stacks = g_try_new0 (BallastStackId, capture->stacks.stacks.len);
  g_autofree BallastRecordId *new_records =
      g_try_new0 (BallastRecordId, capture->record_stacks.len + 1);

  if (new_stacks == NULL || new_records == NULL)
    {
      ballast_builder_fail_out_of_memory (self);
      return;
    }

  if (capture->stated_rows.len > 0)
    rewrite_stated_rows (self, replacements);
  rewrite_stacks (self, replacements, new_stacks);
  rewrite_records (self, new_stacks, new_records);
  offer_source_files (self);

  for (guint32 i = 0; i < capture->blocks.len; i++)
    capture->blocks.items[i].stack = new_stacks[capture->blocks.items[i].stack];
  for (guint32 i = 0; i < capture->shifts.len; i++)
    capture->shifts.items[i].stack = new_stacks[capture->shifts.items[i].stack];
  for (guint32 i = 0; i < capture->regions.len; i++)
    if (capture->regions.items[i].record != BALLAST_NONE)
      capture->regions.items[i].record = new_records[capture->regions.items[i].record];
}
