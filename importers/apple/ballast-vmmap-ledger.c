/* Regions are finer and more exact than the table by type, but the list is often
 * cut or filtered and the table is not. So each type is settled on its own: its
 * regions stand where they fit within its row, and the row supplies the rest.
 */

#include "importers/apple/ballast-vmmap-ledger.h"

#include "importers/apple/ballast-vmmap-footprint.h"
#include "importers/apple/ballast-vmmap-types.h"

/* The four sizes and the number of regions, by BallastVmmapColumn. */
#define N_FIGURES (BALLAST_VMMAP_REGIONS + 1)

/* Older versions cut a type's name here in the list, but not in the table. */
#define CLIPPED_LENGTH 22

enum
{
  KIND,
  TYPE,
  REGION,
  ZONE,
  LIBRARY,
  N_ATTRIBUTES
};

typedef struct _Type
{
  BallastStringId name;
  BallastStringId kind;
  BallastAppleSize stated[N_FIGURES];
  BallastAppleSize listed[N_FIGURES];
  struct _Type *counted_as; /* NULL when its regions are in no total */
  gboolean has_row;
  gboolean is_short;    /* its regions add up to less than its row */
  gboolean is_overfull; /* or to more, so that only the row counts */
} Type;

typedef struct
{
  guint64 start;
  guint64 end;
  Type *type;
  BallastStringId detail;
  BallastStackId stack;
  BallastAppleSize figures[N_FIGURES];
} Region;

struct _BallastVmmapLedger
{
  BallastAppleReport *report;
  BallastBuilder *builder;
  BALLAST_ARRAY (Region) regions;
  GPtrArray *types;
  GHashTable *type_of_name;
  GHashTable *row_of_clipped_name;

  gboolean in_list[N_FIGURES];
  gboolean in_table[N_FIGURES];
  gboolean has_total;
  BallastAppleSize total[N_FIGURES];
  BallastAppleSize sum_of_rows[N_FIGURES];
  gint64 n_rows;
  gboolean list_disagrees;

  guint metrics[N_FIGURES]; /* BALLAST_NONE where unknown */
  guint dirty_swapped;
  gboolean has_attribute[N_ATTRIBUTES];
};

BallastVmmapLedger *
ballast_vmmap_ledger_new (BallastAppleReport *report)
{
  BallastVmmapLedger *self = g_new0 (BallastVmmapLedger, 1);

  self->report = report;
  self->builder = report->builder;
  self->types = g_ptr_array_new_with_free_func (g_free);
  self->type_of_name = g_hash_table_new (NULL, NULL);
  self->row_of_clipped_name = g_hash_table_new (NULL, NULL);
  return self;
}

void
ballast_vmmap_ledger_free (BallastVmmapLedger *self)
{
  g_free (self->regions.items);
  g_ptr_array_unref (self->types);
  g_hash_table_unref (self->type_of_name);
  g_hash_table_unref (self->row_of_clipped_name);
  g_free (self);
}

static BallastSpan
get_text (BallastVmmapLedger *self, BallastStringId id)
{
  return ballast_builder_get_span (self->builder, id);
}

static Type *
intern_type (BallastVmmapLedger *self, BallastSpan text)
{
  BallastStringId name = ballast_builder_intern (self->builder, text);
  Type *type = g_hash_table_lookup (self->type_of_name, GUINT_TO_POINTER (name));

  if (type == NULL)
    {
      type = g_new0 (Type, 1);
      type->name = name;
      type->kind = ballast_vmmap_classify (self->builder, name);
      g_ptr_array_add (self->types, type);
      g_hash_table_insert (self->type_of_name, GUINT_TO_POINTER (name), type);
    }

  return type;
}

void
ballast_vmmap_ledger_add_region (BallastVmmapLedger *self, const BallastVmmapRegion *region)
{
  Region kept = { region->start, region->end, intern_type (self, region->type),
                  ballast_builder_intern (self->builder, region->detail) };

  for (guint i = 0; i < BALLAST_VMMAP_N_SIZES; i++)
    {
      kept.figures[i] = region->sizes[i];
      self->in_list[i] = i < region->n_sizes && (self->regions.len == 0 || self->in_list[i]);
    }
  kept.figures[BALLAST_VMMAP_REGIONS].value = 1;
  self->in_list[BALLAST_VMMAP_REGIONS] = TRUE;

  ballast_check_memory (self->builder, ballast_array_append (&self->regions, kept));
}

void
ballast_vmmap_ledger_set_stack (BallastVmmapLedger *self, BallastStackId stack)
{
  if (self->regions.len > 0)
    self->regions.items[self->regions.len - 1].stack = stack;
}

void
ballast_vmmap_ledger_add_row (BallastVmmapLedger *self,
                              const BallastVmmapHeading *heading,
                              const BallastVmmapRow *row)
{
  BallastSpan clipped = ballast_span_trim_end (ballast_span_slice (row->name, 0, CLIPPED_LENGTH));
  Type *type;

  memcpy (self->in_table, heading->has, sizeof self->in_table);
  if (ballast_span_is (row->name, "TOTAL"))
    {
      self->has_total = TRUE;
      memcpy (self->total, row->figures, sizeof self->total);
      return;
    }

  type = intern_type (self, row->name);
  type->has_row = TRUE;
  self->n_rows++;
  for (guint i = 0; i < N_FIGURES; i++)
    {
      ballast_apple_size_add (&type->stated[i], row->figures[i]);
      ballast_apple_size_add (&self->sum_of_rows[i], row->figures[i]);
    }

  if (row->name.len > CLIPPED_LENGTH)
    g_hash_table_insert (self->row_of_clipped_name,
                         GUINT_TO_POINTER (ballast_builder_intern (self->builder, clipped)), type);
}

static Type *
find_row_named (BallastVmmapLedger *self, const char *text)
{
  BallastStringId name =
      ballast_strings_lookup (ballast_builder_get_strings (self->builder), ballast_span (text));
  Type *type = g_hash_table_lookup (self->type_of_name, GUINT_TO_POINTER (name));

  return type != NULL && type->has_row ? type : NULL;
}

/* The row that counts the regions of @type, which can have another name; or NULL. */
static Type *
find_row (BallastVmmapLedger *self, Type *type)
{
  BallastSpan name = get_text (self, type->name);
  Type *row = type->has_row
                  ? type
                  : g_hash_table_lookup (self->row_of_clipped_name, GUINT_TO_POINTER (type->name));

  if (row != NULL)
    return row;
  if (ballast_span_starts_with (name, "unused ") && ballast_span_contains (name, "__DATA"))
    return find_row_named (self, "unused but dirty shlib __DATA");
  if (!ballast_span_starts_with (name, "MALLOC"))
    return NULL;

  if (ballast_span_contains (name, "metadata") || ballast_span_contains (name, "guard"))
    row = find_row_named (self, "MALLOC (admin)");
  else if (ballast_span_contains (name, "(freed)"))
    row = find_row_named (self, "MALLOC freed, no zone");

  return row != NULL ? row : find_row_named (self, "MALLOC");
}

/* vmmap lists these and leaves them out of its own totals. */
static gboolean
is_only_listed (BallastSpan type)
{
  return ballast_span_starts_with (type, "GPU Carveout") ||
         ballast_span_starts_with (type, "commpage (reserved") ||
         (ballast_span_starts_with (type, "unused ") && !ballast_span_contains (type, "__DATA"));
}

static gboolean
table_is_whole (BallastVmmapLedger *self)
{
  for (guint i = 0; i < BALLAST_VMMAP_N_SIZES; i++)
    if (ballast_apple_size_exceeds (self->total[i], self->sum_of_rows[i]))
      return FALSE;

  return self->has_total;
}

static void
assign_regions (BallastVmmapLedger *self)
{
  gboolean is_whole = table_is_whole (self);

  for (guint i = 0; i < self->types->len; i++)
    {
      Type *type = self->types->pdata[i];
      BallastSpan name = get_text (self, type->name);

      type->counted_as = find_row (self, type);
      if (type->counted_as != NULL || is_only_listed (name))
        continue;

      if (!is_whole)
        type->counted_as = type;
      else if (!ballast_span_starts_with (name, "unused "))
        self->list_disagrees = TRUE;
    }

  for (guint32 i = 0; i < self->regions.len; i++)
    {
      const Region *region = &self->regions.items[i];

      for (guint j = 0; j < N_FIGURES && region->type->counted_as != NULL; j++)
        ballast_apple_size_add (&region->type->counted_as->listed[j], region->figures[j]);
    }
}

static void
compare_with_rows (BallastVmmapLedger *self)
{
  /* From 10.12 to 10.14.1 every row counts one region too many; TOTAL is right. */
  gboolean counts_are_high =
      self->has_total && self->sum_of_rows[BALLAST_VMMAP_REGIONS].value - self->n_rows ==
                             self->total[BALLAST_VMMAP_REGIONS].value;

  for (guint i = 0; i < self->types->len; i++)
    {
      Type *type = self->types->pdata[i];

      if (counts_are_high && type->stated[BALLAST_VMMAP_REGIONS].value > 0)
        type->stated[BALLAST_VMMAP_REGIONS].value--;

      for (guint j = 0; j < BALLAST_VMMAP_N_SIZES; j++)
        if (type->has_row && self->in_table[j] && self->in_list[j])
          {
            type->is_short |= ballast_apple_size_exceeds (type->stated[j], type->listed[j]);
            type->is_overfull |= ballast_apple_size_exceeds (type->listed[j], type->stated[j]);
          }

      /* -verbose also lists the clean parts of unused libraries, which the row leaves out. */
      if (!ballast_span_starts_with (get_text (self, type->name), "unused "))
        self->list_disagrees |= type->is_short || type->is_overfull;
      if (type->is_overfull)
        memset (type->listed, 0, sizeof type->listed);
    }
}

static guint
add_metric (BallastVmmapLedger *self, const char *name, const char *label, const char *meaning)
{
  gboolean is_count = g_str_equal (name, "count");
  guint metric = ballast_builder_add_metric (
      self->builder, name, label, is_count ? BALLAST_UNIT_COUNT : BALLAST_UNIT_BYTES, meaning);

  /* The sizes come in the order of their worth. */
  if (!is_count)
    ballast_builder_set_default_metric (self->builder, metric);
  return metric;
}

static void
add_metrics (BallastVmmapLedger *self)
{
  static const char *const texts[N_FIGURES][3] = {
    { "virtual", N_ ("Virtual"), N_ ("Address space, much of which is only reserved.") },
    { "resident", N_ ("Resident"),
      N_ ("Memory in RAM, including clean pages that are shared or can be dropped.") },
    { "dirty", N_ ("Dirty"), N_ ("Memory in RAM that the process has modified.") },
    { "swapped", N_ ("Swapped"),
      N_ ("Modified memory that is now compressed or on disk, at its uncompressed size.") },
    { "count", N_ ("Regions"), N_ ("Regions of the address space.") },
  };

  self->dirty_swapped = BALLAST_NONE;
  for (guint i = 0; i < N_FIGURES; i++)
    {
      self->metrics[i] = BALLAST_NONE;
      if (!self->in_table[i] && (!self->in_list[i] || self->list_disagrees))
        continue;

      self->metrics[i] = add_metric (self, texts[i][0], _ (texts[i][1]), _ (texts[i][2]));
      if (i == BALLAST_VMMAP_SWAPPED && self->metrics[BALLAST_VMMAP_DIRTY] != BALLAST_NONE)
        self->dirty_swapped = add_metric (self, "dirty_swapped", _ ("Dirty + swapped"),
                                          _ ("Memory that the process has modified, in RAM or "
                                             "swapped. It is close to the physical footprint."));
    }
}

static BallastRecordId
add_record (BallastVmmapLedger *self,
            BallastStackId stack,
            const BallastStringId *texts,
            const BallastAppleSize *figures)
{
  gint64 values[BALLAST_MAX_METRICS] = { 0 };

  for (guint i = 0; i < N_FIGURES; i++)
    if (self->metrics[i] != BALLAST_NONE)
      values[self->metrics[i]] = figures[i].value;
  if (self->dirty_swapped != BALLAST_NONE)
    values[self->dirty_swapped] = ballast_apple_sum (figures[BALLAST_VMMAP_DIRTY].value,
                                                     figures[BALLAST_VMMAP_SWAPPED].value);
  for (guint i = 0; i < N_ATTRIBUTES; i++)
    self->has_attribute[i] |= texts[i] != BALLAST_STRING_EMPTY;

  return ballast_builder_add_record (self->builder, stack, texts, values);
}

static BallastSpan
get_file_name (BallastSpan detail)
{
  return ballast_apple_base_name (ballast_vmmap_get_path (detail));
}

/* The part of a detail that tells a region from others of its type; it may be empty. */
static BallastSpan
get_telling_part (BallastSpan detail)
{
  BallastSpan word;

  if (ballast_vmmap_get_path (detail).len > 0)
    return get_file_name (detail);
  if (ballast_vmmap_get_zone (detail).len > 0 || ballast_span_starts_with (detail, "reserved VM") ||
      ballast_span_starts_with (detail, "unused ") || ballast_span_starts_with (detail, "see "))
    return ballast_span ("");

  if (ballast_span_eat (&detail, "SurfaceID:"))
    ballast_span_next_word (&detail, &word);
  ballast_span_eat (&detail, "stack guard for ");
  ballast_span_cut (detail, ", shared with", &detail, NULL);
  return detail;
}

static BallastStringId
name_region (BallastVmmapLedger *self, const Region *region)
{
  BallastSpan part = get_telling_part (get_text (self, region->detail)), word;
  g_autoptr (GString) name = g_string_new (NULL);

  if (region->end == 0)
    return BALLAST_STRING_EMPTY;

  while (ballast_span_next_word (&part, &word))
    g_string_append_c (g_string_append_len (name, word.data, (gssize) word.len), ' ');
  g_string_append_printf (name, "0x%" G_GINT64_MODIFIER "x", region->start);
  return ballast_builder_intern (self->builder, ballast_span (name->str));
}

static void
add_region (BallastVmmapLedger *self, const Region *region)
{
  const Type *type = region->type->counted_as;
  BallastRegion added = { region->start, region->end, region->type->name, region->detail,
                          BALLAST_NONE };

  if (type != NULL && !type->is_overfull)
    {
      BallastStringId texts[N_ATTRIBUTES] = { type->kind, type->name, name_region (self, region) };

      texts[ZONE] = ballast_builder_intern (
          self->builder, ballast_vmmap_get_zone (get_text (self, region->detail)));
      texts[LIBRARY] =
          ballast_builder_intern (self->builder, get_file_name (get_text (self, region->detail)));
      added.record = add_record (self, region->stack, texts, region->figures);
    }

  if (region->end > 0)
    ballast_builder_add_region (self->builder, added);
}

/* What the row of @type has beyond its regions. One line can stand for several regions. */
static void
add_rest_of_row (BallastVmmapLedger *self, const Type *type)
{
  BallastStringId texts[N_ATTRIBUTES] = { type->kind, type->name };
  gboolean has_regions = type->listed[BALLAST_VMMAP_REGIONS].value > 0;
  BallastAppleSize rest[N_FIGURES] = { 0 };
  gboolean has_rest = FALSE;

  for (guint i = 0; i < N_FIGURES; i++)
    if (type->is_short || !has_regions || !self->in_list[i] || i == BALLAST_VMMAP_REGIONS)
      {
        rest[i].value = MAX (0, type->stated[i].value - type->listed[i].value);
        has_rest |= rest[i].value > 0;
      }

  if (type->is_short && has_regions)
    texts[REGION] = ballast_builder_intern (self->builder, ballast_span (BALLAST_UNLISTED));
  if (has_rest)
    add_record (self, BALLAST_STACK_ROOT, texts, rest);
}

/* How far rounding may put the records' sum from the total of a column. */
static gint64
get_rounding (BallastVmmapLedger *self, guint column)
{
  gint64 rounding =
      ballast_apple_sum (self->total[column].rounding, self->sum_of_rows[column].rounding);

  for (guint i = 0; i < self->types->len; i++)
    rounding =
        ballast_apple_sum (rounding, ((Type *) self->types->pdata[i])->listed[column].rounding);

  return rounding;
}

static gint64
get_written_rounding (BallastVmmapLedger *self)
{
  return ballast_apple_sum (get_rounding (self, BALLAST_VMMAP_DIRTY),
                            get_rounding (self, BALLAST_VMMAP_SWAPPED));
}

static void
declare_totals (BallastVmmapLedger *self)
{
  BallastAppleSize written = self->total[BALLAST_VMMAP_DIRTY], footprint = self->report->footprint;

  for (guint i = 0; i < N_FIGURES; i++)
    if (self->in_table[i] && (i != BALLAST_VMMAP_REGIONS || !table_is_whole (self)))
      ballast_builder_declare_total (self->builder, self->metrics[i], self->total[i].value,
                                     get_rounding (self, i));

  if (!self->in_table[BALLAST_VMMAP_DIRTY] || !self->in_table[BALLAST_VMMAP_SWAPPED])
    return;

  ballast_apple_size_add (&written, self->total[BALLAST_VMMAP_SWAPPED]);
  ballast_builder_declare_total (self->builder, self->dirty_swapped, written.value,
                                 get_written_rounding (self));
  if (footprint.value > 0)
    ballast_builder_set_bytes (self->builder, BALLAST_FACT_FOOTPRINT_GAP,
                               ballast_apple_size_exceeds (footprint, written) ||
                                       ballast_apple_size_exceeds (written, footprint)
                                   ? footprint.value - written.value
                                   : 0);
}

static void
add_attributes (BallastBuilder *builder)
{
  ballast_builder_add_attribute (builder, "kind", _ ("Kind"), BALLAST_ATTRIBUTE_COLOUR);
  ballast_builder_add_attribute (builder, "type", _ ("Region type"), BALLAST_ATTRIBUTE_ROWS);
  ballast_builder_add_attribute (builder, "region", _ ("Region"), 0);
  ballast_builder_add_attribute (builder, "zone", _ ("Zone"), 0);
  ballast_builder_add_attribute (builder, "library", _ ("Library"), 0);
}

static void
add_groupings (BallastVmmapLedger *self)
{
  ballast_builder_add_grouping (self->builder, _ ("Kind"), "kind,type,region");
  ballast_builder_add_grouping (self->builder, _ ("Type"), "type,region");
  if (self->has_attribute[ZONE])
    ballast_builder_add_grouping (self->builder, _ ("Zone"), "zone,type,region");
  if (self->has_attribute[LIBRARY])
    ballast_builder_add_grouping (self->builder, _ ("Library"), "library,type,region");
  if (ballast_builder_get_stacks (self->builder)->stacks.len > 1)
    ballast_builder_add_grouping (self->builder, _ ("Stack"), "stack,type");
}

gboolean
ballast_vmmap_ledger_settle (BallastVmmapLedger *self, gboolean expects_total)
{
  if (self->types->len == 0 && !self->has_total)
    return FALSE;

  assign_regions (self);
  compare_with_rows (self);
  add_metrics (self);
  add_attributes (self->builder);
  for (guint32 i = 0; i < self->regions.len; i++)
    add_region (self, &self->regions.items[i]);
  for (guint i = 0; i < self->types->len; i++)
    add_rest_of_row (self, self->types->pdata[i]);
  add_groupings (self);

  if (self->list_disagrees)
    ballast_builder_warn (self->builder,
                          _ ("The list of regions is incomplete or differs from the table by type. "
                             "The values are the table's; some regions are not shown singly."));
  ballast_builder_set_never_prunes (self->builder);
  if (self->has_total)
    declare_totals (self);
  else if (expects_total)
    ballast_builder_warn_cut_off (self->builder,
                                  _ ("The report has no TOTAL row, so it was truncated or "
                                     "filtered. Totals cover only the lines that are present."));

  ballast_vmmap_add_footprint (self->builder, self->report->footprint, get_written_rounding (self));
  return TRUE;
}
