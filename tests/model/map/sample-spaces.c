#include "tests/model/map/sample-spaces.h"

#include "model/capture/ballast-builder.h"

static BallastBuilder *
begin (const char *format)
{
  BallastBuilder *builder = ballast_builder_new (format);

  ballast_builder_add_metric (builder, "dirty_swapped", "Dirty", BALLAST_UNIT_BYTES, NULL);
  ballast_builder_add_attribute (builder, "kind", "Kind", BALLAST_ATTRIBUTE_COLOUR);
  ballast_builder_add_attribute (builder, "region", "Region", 0);
  ballast_builder_add_attribute (builder, "class", "Class", BALLAST_ATTRIBUTE_ROWS);
  ballast_builder_add_grouping (builder, "Kind", "kind,region,class");
  return builder;
}

static BallastStringId
intern (BallastBuilder *builder, const char *text)
{
  return ballast_builder_intern (builder, ballast_span (text));
}

static void
add_region (BallastBuilder *builder, guint64 start, guint64 size, gint64 dirty)
{
  BallastStringId texts[] = { intern (builder, BALLAST_KIND_HEAP),
                              intern (builder, ballast_format_address (start).text),
                              intern (builder, BALLAST_FREE) };

  ballast_builder_add_region (
      builder, (BallastRegion){ start, start + size, intern (builder, "MALLOC_TINY"),
                                .record = ballast_builder_add_record (builder, BALLAST_STACK_ROOT,
                                                                      texts, &dirty) });
}

BallastCapture *
new_random_space (guint seed, gboolean with_regions)
{
  static const gint32 scales[] = { 1, 16, 300, 300, 4096, 9000, 60000, 700000 };
  g_autoptr (BallastBuilder) builder = begin (with_regions ? "memgraph" : "heap");
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  gint32 n_scales = 3 + (gint32) (seed % 6);

  for (guint64 offset = 0;;)
    {
      gint32 size =
          1 + g_rand_int_range (rand, 0, scales[g_rand_int_range (rand, 0, MIN (n_scales, 6))]);

      offset += g_rand_int_range (rand, 0, scales[g_rand_int_range (rand, 0, n_scales)]);
      if (g_rand_int_range (rand, 0, 8) == 0)
        offset += SAMPLE_PAGE - offset % SAMPLE_PAGE;
      if (offset + size > SAMPLE_SIZE)
        break;

      ballast_builder_add_block (
          builder, (BallastBlock){ SAMPLE_BASE + offset, size, intern (builder, "Pip") });
      offset += size;
    }

  for (guint64 offset = 0, size; with_regions && offset < SAMPLE_SIZE; offset += size)
    {
      gint32 n_pages = g_rand_int_range (rand, 1, seed % 2 == 0 ? 12 : 200);

      size = MIN ((guint64) n_pages * SAMPLE_PAGE, SAMPLE_SIZE - offset);
      add_region (builder, SAMPLE_BASE + offset, size, g_rand_int_range (rand, 0, (gint32) size));
    }

  return ballast_builder_finish (builder, NULL);
}

BallastCapture *
new_even_space (guint n_regions, guint64 pages_each, guint blocks_each)
{
  g_autoptr (BallastBuilder) builder = begin ("memgraph");
  BallastStringId name = intern (builder, "Pip");
  guint64 size = pages_each * SAMPLE_PAGE;

  for (guint region = 0; region < n_regions; region++)
    {
      guint64 start = SAMPLE_BASE + region * (size + SAMPLE_PAGE);

      add_region (builder, start, size, (gint64) size);
      for (guint block = 0; block < blocks_each; block++)
        ballast_builder_add_block (builder,
                                   (BallastBlock){ start + size / blocks_each * block, 16, name });
    }

  return ballast_builder_finish (builder, NULL);
}
