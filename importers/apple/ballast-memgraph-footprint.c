/* Hands what footprint charges for each category to the records of the matching region types.
 * A record gets its dirty + swapped, scaled down where the type has more than is charged. What is
 * charged beyond that, such as GPU memory that is not mapped, is unattributed.
 */

#include "importers/apple/ballast-memgraph-footprint.h"

#include "importers/apple/ballast-vmmap-footprint.h"
#include "importers/apple/ballast-vmmap-types.h"
#include "model/capture/ballast-builder-rewrite.h"
#include "model/capture/ballast-gauges.h"

#define MAX_DRIFT 0.05

typedef struct
{
  BallastStringId name; /* the builder's */
  gint64 charged;
  gint64 written; /* by the records of its types */
  gint64 seen;    /* of that, so far */
  gint64 given;
} Category;

/* The same for a category of footprint and the types of vmmap that it stands for. */
static char *
dup_key (const char *name)
{
  static const char *const aliases[][2] = {
    { "untagged", "vm allocate" },
    { "page table", "page table" },
    { "os alloc once", "kernel alloc once" },
    { "deferred reclaim", "tag 22" },
    { "unused", "unused" },
    { "owned", "owned" },
  };
  g_autofree char *lower = g_strdelimit (g_ascii_strdown (name, -1), "_", ' ');
  BallastSpan key = ballast_span (lower);
  gint64 tag;

  for (guint i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (ballast_span_starts_with (key, aliases[i][0]))
      return g_strdup (aliases[i][1]);

  if (ballast_span_eat (&key, "app-specific tag ") && ballast_span_to_count (key, &tag))
    return g_strdup_printf ("tag %" G_GUINT64_FORMAT, (guint64) tag + 239);
  if (ballast_span_starts_with (key, "memory tag "))
    ballast_span_eat (&key, "memory ");

  ballast_span_cut (key, " (empty)", &key, NULL);
  return g_strndup (key.data, key.len);
}

/* Gives them in the report's order, and fills @by_key. */
static GPtrArray *
list_categories (BallastMemgraphPart *footprint, GHashTable *by_key)
{
  BallastCapture *capture = footprint->capture;
  const BallastStringId *names =
      ballast_capture_get_record_texts (capture, ballast_capture_find_attribute (capture, "type"));
  GPtrArray *categories = g_ptr_array_new_with_free_func (g_free);

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    {
      g_autofree char *key = dup_key (ballast_capture_get_string (capture, names[record]));
      Category *category = g_hash_table_lookup (by_key, key);

      if (category == NULL)
        {
          category = g_new0 (Category, 1);
          category->name = ballast_memgraph_part_copy_string (footprint, names[record]);
          g_hash_table_insert (by_key, g_steal_pointer (&key), category);
          g_ptr_array_add (categories, category);
        }

      category->charged += ballast_capture_get_record_values (capture, 0)[record];
    }

  return categories;
}

static void
divide (BallastBuilder *builder, GHashTable *by_key, guint written_metric, guint metric)
{
  BallastCapture *joined = ballast_builder_get_unfinished (builder);
  guint32 n_records = ballast_capture_get_n_records (joined);
  guint type = ballast_capture_find_attribute (joined, "type");
  g_autoptr (GHashTable) by_type = g_hash_table_new (NULL, NULL);
  g_autofree Category **of_record = g_new0 (Category *, n_records + 1);

  for (BallastRecordId record = 0; record < n_records; record++)
    {
      BallastStringId name = ballast_capture_get_record_texts (joined, type)[record];

      if (!g_hash_table_contains (by_type, GUINT_TO_POINTER (name)))
        {
          g_autofree char *key = dup_key (ballast_capture_get_string (joined, name));

          g_hash_table_insert (by_type, GUINT_TO_POINTER (name), g_hash_table_lookup (by_key, key));
        }

      of_record[record] = g_hash_table_lookup (by_type, GUINT_TO_POINTER (name));
      if (of_record[record] != NULL)
        of_record[record]->written +=
            ballast_capture_get_record_values (joined, written_metric)[record];
    }

  for (BallastRecordId record = 0; record < n_records; record++)
    {
      Category *category = of_record[record];
      gint64 due;

      if (category == NULL || category->written <= 0)
        continue;

      /* Rounding the running sum leaves nothing over. */
      category->seen += ballast_capture_get_record_values (joined, written_metric)[record];
      due = (gint64) ((__int128) category->seen * MIN (category->charged, category->written) /
                      category->written);
      ballast_apple_charge_record (builder, record, metric, due - category->given);
      category->given = due;
    }
}

static void
add_rest (BallastBuilder *builder, const Category *category, guint metric)
{
  BallastCapture *joined = ballast_builder_get_unfinished (builder);
  BallastStringId texts[BALLAST_MAX_ATTRIBUTES] = { 0 };
  gint64 values[BALLAST_MAX_METRICS] = { 0 };

  values[metric] = category->charged - category->given;
  if (values[metric] <= 0)
    return;

  texts[ballast_capture_find_attribute (joined, "kind")] =
      ballast_vmmap_classify (builder, category->name);
  texts[ballast_capture_find_attribute (joined, "type")] = category->name;
  texts[ballast_capture_find_attribute (joined, "class")] =
      ballast_builder_intern (builder, ballast_span (BALLAST_UNATTRIBUTED));
  ballast_builder_add_record (builder, BALLAST_STACK_ROOT, texts, values);
}

/* footprint prints no time, so only its figure can show that it is of another moment. */
static void
warn_of_drift (BallastMemgraphPart *footprint, BallastMemgraphPart *vmmap)
{
  const BallastGauge *stated = ballast_capture_find_gauge (vmmap->capture, "physical_footprint");
  gint64 total = ballast_capture_get_metric (footprint->capture, 0)->total;

  if (stated != NULL &&
      ABS ((double) stated->value - (double) total) > (double) stated->value * MAX_DRIFT)
    ballast_builder_warn (footprint->builder,
                          _ ("%s has a footprint of %s, and %s one of %s. They may be of different "
                             "moments."),
                          footprint->name, ballast_format_bytes (total).text, vmmap->name,
                          ballast_format_bytes (stated->value).text);
}

void
ballast_memgraph_add_footprint (BallastMemgraphPart *footprint, BallastMemgraphPart *vmmap)
{
  BallastBuilder *builder = footprint->builder;
  guint written =
      ballast_capture_find_metric (ballast_builder_get_unfinished (builder), "dirty_swapped");
  guint metric = ballast_apple_add_footprint_metric (builder);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) categories = list_categories (footprint, by_key);

  if (written != BALLAST_NONE && !ballast_builder_has_failed (builder))
    divide (builder, by_key, written, metric);
  for (guint i = 0; i < categories->len; i++)
    add_rest (builder, categories->pdata[i], metric);

  /* Any gap is rounding that the report's own importer has accepted. */
  ballast_builder_declare_total (
      builder, metric, ballast_capture_get_metric (footprint->capture, 0)->total, G_MAXINT64);
  warn_of_drift (footprint, vmmap);
}
