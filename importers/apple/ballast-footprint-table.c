/* Turns footprint's tables into a capture. */

#include "importers/apple/ballast-footprint-table.h"

#include "importers/apple/ballast-vmmap-types.h"

static const struct
{
  const char *name;
  const char *label;
  const char *meaning;
} columns[BALLAST_FOOTPRINT_N_COLUMNS] = {
  { "dirty", N_ ("Dirty"),
    N_ ("Modified memory, in RAM or swapped. This is the footprint that counts toward the memory "
        "limit.") },
  { "clean", N_ ("Clean"), N_ ("Memory in RAM that can be dropped and read again.") },
  { "reclaimable", N_ ("Reclaimable"),
    N_ ("Memory that the process has marked as reclaimable. It does not count toward the "
        "footprint.") },
  { "swapped", N_ ("Swapped"), N_ ("The part of Dirty that is compressed or on disk.") },
  { "wired", N_ ("Wired"), N_ ("The part that cannot be paged out.") },
  { "count", N_ ("Regions"), N_ ("Regions of the address space.") },
};

guint
ballast_footprint_find_column (BallastSpan name)
{
  if (ballast_span_eat (&name, "("))
    ballast_span_cut (name, ")", &name, NULL);
  if (ballast_span_is_caseless (name, "compressed"))
    return BALLAST_FOOTPRINT_SWAPPED;
  if (ballast_span_is_caseless (name, "regions"))
    return BALLAST_FOOTPRINT_REGIONS;

  for (guint i = 0; i < BALLAST_FOOTPRINT_REGIONS; i++)
    if (ballast_span_is_caseless (name, columns[i].name))
      return i;

  return BALLAST_NONE;
}

void
ballast_footprint_add_total (BallastFootprintTable *table, guint column, BallastAppleSize size)
{
  table->has_total[column] = TRUE;
  ballast_apple_size_add (&table->totals[column], size);
}

void
ballast_footprint_add_lump (BallastFootprint *self,
                            BallastFootprintTable *table,
                            BallastStringId process,
                            BallastAppleSize size)
{
  BallastBuilder *builder = self->report.builder;
  BallastFootprintRow row = { process,
                              ballast_builder_intern (builder, ballast_span (BALLAST_UNLISTED)),
                              { size } };

  ballast_builder_describe (builder, row.category,
                            _ ("The whole footprint: the report has no table of categories."));
  ballast_check_memory (builder, ballast_array_append (&table->rows, row));
}

gint64 *
ballast_footprint_find_auxiliary (BallastFootprint *self, BallastSpan key)
{
  if (ballast_span_is (key, "phys_footprint"))
    return &self->physical[0];

  return ballast_span_is (key, "phys_footprint_peak") ? &self->physical[1] : NULL;
}

static const BallastFootprintTable *
choose_table (BallastFootprint *self)
{
  static const char *const names[] = { "summary", "processes", NULL };
  gboolean wants_processes =
      g_strcmp0 (ballast_input_get_choice (self->report.input, "table"), "processes") == 0;

  if (self->n_processes == 1 || !self->summary.has_total[BALLAST_FOOTPRINT_DIRTY])
    {
      if (self->n_processes > 1)
        ballast_builder_warn_cut_off (
            self->report.builder,
            _ ("The report has several processes and no summary, so memory that "
               "they share may be counted twice or not at all."));
      return &self->processes;
    }

  if (self->n_processes == 0)
    return &self->summary;

  ballast_builder_add_choice (self->report.builder, "table", _ ("Table"), names,
                              names[wants_processes]);
  return wants_processes ? &self->processes : &self->summary;
}

static gint64
to_base_units (const BallastFootprint *self, guint column, gint64 figure)
{
  if (column != BALLAST_FOOTPRINT_REGIONS &&
      __builtin_mul_overflow (figure, MAX (self->bytes_per_unit, 1), &figure))
    ballast_builder_fail (self->report.builder, BALLAST_ERROR_LIMIT,
                          _ ("A size is over 2^63 bytes. Check the file for a damaged number."));

  return figure;
}

static void
set_properties (BallastFootprint *self)
{
  static const char *const keys[] = { BALLAST_FACT_FOOTPRINT, BALLAST_FACT_FOOTPRINT_PEAK };
  BallastBuilder *builder = self->report.builder;

  if (self->n_processes > 1)
    ballast_builder_set_count (builder, "processes", self->n_processes);
  if (self->n_processes != 1)
    return;

  ballast_builder_set_text (builder, BALLAST_FACT_PROCESS,
                            ballast_builder_get_span (builder, self->process));
  ballast_builder_set_pid (builder, self->pid);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (self->physical[i] > 0)
      ballast_builder_set_bytes (builder, keys[i], self->physical[i]);
  if (self->physical[0] > 0)
    ballast_apple_report_set_footprint (&self->report, (BallastAppleSize){ self->physical[0] });
}

/* Gives how many, and in @column_of the column of each. */
static guint
add_metrics (const BallastFootprint *self, guint *column_of)
{
  BallastBuilder *builder = self->report.builder;
  guint n_metrics = 0;

  for (guint i = 0; i < BALLAST_FOOTPRINT_N_COLUMNS; i++)
    if (self->has_column[i] || i == BALLAST_FOOTPRINT_DIRTY)
      {
        ballast_builder_add_metric (builder, columns[i].name, _ (columns[i].label),
                                    i == BALLAST_FOOTPRINT_REGIONS ? BALLAST_UNIT_COUNT
                                                                   : BALLAST_UNIT_BYTES,
                                    _ (columns[i].meaning));
        column_of[n_metrics++] = i;
      }

  return n_metrics;
}

gboolean
ballast_footprint_settle (BallastFootprint *self)
{
  BallastBuilder *builder = self->report.builder;
  const BallastFootprintTable *table = choose_table (self);
  guint column_of[BALLAST_FOOTPRINT_N_COLUMNS], n_metrics;
  BallastAppleSize sums[BALLAST_FOOTPRINT_N_COLUMNS] = { 0 };

  if (table->rows.len == 0 && !table->has_total[BALLAST_FOOTPRINT_DIRTY])
    return FALSE;

  if (table == &self->summary && table->rows.len == 0 && !self->has_column[BALLAST_FOOTPRINT_DIRTY])
    ballast_footprint_add_lump (self, &self->summary, BALLAST_STRING_EMPTY,
                                table->totals[BALLAST_FOOTPRINT_DIRTY]);

  ballast_builder_set_never_prunes (builder);
  n_metrics = add_metrics (self, column_of);
  ballast_builder_add_attribute (builder, "kind", _ ("Kind"), BALLAST_ATTRIBUTE_COLOUR);
  ballast_builder_add_attribute (builder, "type", _ ("Category"), BALLAST_ATTRIBUTE_ROWS);
  ballast_builder_add_attribute (builder, "process", _ ("Process"), 0);
  for (guint32 i = 0; i < table->rows.len; i++)
    {
      const BallastFootprintRow *row = &table->rows.items[i];
      const BallastStringId texts[] = { ballast_vmmap_classify (builder, row->category),
                                        row->category, row->process };
      gint64 values[BALLAST_FOOTPRINT_N_COLUMNS];

      for (guint metric = 0; metric < n_metrics; metric++)
        {
          BallastAppleSize figure = row->figures[column_of[metric]];

          values[metric] = to_base_units (self, column_of[metric], figure.value);
          ballast_apple_size_add (&sums[metric], figure);
        }
      ballast_builder_add_record (builder, BALLAST_STACK_ROOT, texts, values);
    }

  for (guint metric = 0; metric < n_metrics; metric++)
    {
      guint column = column_of[metric];
      BallastAppleSize total = table->totals[column];

      /* A whole report's TOTAL can count regions that no row has. */
      if (table->has_total[column] && column != BALLAST_FOOTPRINT_REGIONS)
        ballast_builder_declare_total (builder, metric, to_base_units (self, column, total.value),
                                       ballast_apple_sum (total.rounding, sums[metric].rounding));
    }

  if (table == &self->processes && self->n_processes > 1)
    ballast_builder_add_grouping (builder, _ ("Process"), "process,kind,type");
  ballast_builder_add_grouping (builder, _ ("Kind"), "kind,type");
  ballast_builder_add_grouping (builder, _ ("Category"), "type");
  set_properties (self);
  return TRUE;
}
