/* Divides each of vmmap's records among the blocks in its region. Nothing tells which
 * pages of a region are dirty, so in each metric a block weighs its size, scaled down
 * where the blocks together exceed the region's figure, and it is dirty and swapped in the
 * region's proportion. What they leave is the rest.
 */

#include "importers/apple/ballast-memgraph-blocks.h"
#include "importers/apple/ballast-vmmap-footprint.h"
#include "model/base/ballast-sort.h"
#include "model/capture/ballast-metric-choice.h"
#include "model/code/ballast-code-signs.h"

/* What became of a block. */
enum
{
  OUTSIDE,
  PLACED,
  DROPPED,
};

typedef struct
{
  BallastMemgraphPart *vmmap;
  BallastBuilder *builder;
  const BallastMemgraphBlocks *blocks;

  guint sizes[BALLAST_MAX_METRICS]; /* vmmap's metric for each of ours; the count follows them */
  guint n_sizes;
  guint charged, dirty, swapped, resident; /* of ours; BALLAST_NONE if vmmap lacks one */
  guint class_attribute;                   /* after vmmap's own; "leaked" follows it */

  BallastStringId free;
  BallastStringId unattributed;
  BallastStringId untyped;
  BallastStringId leaked[2];

  guint8 *is_divided;  /* by vmmap's record */
  guint8 *fates;       /* by block */
  GHashTable *callers; /* a stack to the same without its allocators */
} Nest;

/* One of vmmap's records, while it is handed out. */
typedef struct
{
  BallastStringId texts[BALLAST_MAX_ATTRIBUTES];
  BallastStackId stack;
  gint64 whole[BALLAST_MAX_METRICS];
  gint64 given[BALLAST_MAX_METRICS];
  gboolean is_heap;
  gboolean is_all_known; /* what no block covers is free */
  BallastRecordId heaviest;
  gint64 heaviest_weight;
} Share;

static BallastStringId
add_name (Nest *self, const char *name, const char *sentence)
{
  BallastStringId id = ballast_builder_intern (self->builder, ballast_span (name));

  ballast_builder_describe (self->builder, id, sentence);
  return id;
}

static void
add_names (Nest *self)
{
  self->free = add_name (self, BALLAST_FREE,
                         _ ("The part of a malloc region that no live block uses: holes between "
                            "blocks, and pages that the allocator keeps for later."));
  self->unattributed = add_name (self, BALLAST_UNATTRIBUTED,
                                 _ ("Memory in a region with no listed block, or in the footprint "
                                    "with no listed region. It may be in use."));
  self->untyped = add_name (self, BALLAST_NO_CLASS,
                            _ ("Allocations that only malloc_history lists: pages taken straight "
                               "from the kernel, or blocks that no heap report names."));
  self->leaked[TRUE] =
      add_name (self, "Leaked", _ ("Malloc blocks that nothing points to any more."));
  self->leaked[FALSE] = add_name (self, "Not leaked",
                                  _ ("Everything that the leaks tool does not report as leaked."));
}

static guint
find_size (Nest *self, const char *name)
{
  for (guint i = 0; i < self->n_sizes; i++)
    if (self->sizes[i] == ballast_capture_find_metric (self->vmmap->capture, name))
      return i;

  return BALLAST_NONE;
}

static void
add_columns (Nest *self, gboolean with_footprint)
{
  BallastCapture *from = self->vmmap->capture;

  for (guint i = 0; i < ballast_capture_get_n_metrics (from); i++)
    {
      const BallastMetric *metric = ballast_capture_get_metric (from, i);
      gboolean is_footprint = g_str_equal (metric->name, BALLAST_FOOTPRINT_METRIC);

      if (metric->unit != BALLAST_UNIT_BYTES || (is_footprint && !with_footprint))
        continue;

      ballast_builder_add_metric (self->builder, metric->name, metric->label, metric->unit,
                                  metric->meaning);
      if (i == ballast_capture_get_default_metric (from))
        ballast_builder_set_default_metric (self->builder, self->n_sizes);
      if (is_footprint)
        ballast_builder_set_charged_metric (self->builder, self->n_sizes);
      self->sizes[self->n_sizes++] = i;
    }

  self->charged = find_size (self, "dirty_swapped");
  self->dirty = find_size (self, "dirty");
  self->swapped = find_size (self, "swapped");
  self->resident = find_size (self, "resident");

  ballast_builder_add_metric (self->builder, "count", _ ("Blocks"), BALLAST_UNIT_COUNT,
                              _ ("Live blocks with a known address."));

  for (guint i = 0; i < ballast_capture_get_n_attributes (from); i++)
    {
      const BallastAttribute *attribute = ballast_capture_get_attribute (from, i);

      ballast_builder_add_attribute (self->builder, attribute->name, attribute->label,
                                     attribute->flags);
    }

  self->class_attribute =
      ballast_builder_add_attribute (self->builder, "class", _ ("Class"), BALLAST_ATTRIBUTE_ROWS);
  if (self->blocks->knows_leaks)
    ballast_builder_add_attribute (self->builder, "leaked", _ ("Leaked"), 0);
}

static const char *
get_text (Nest *self, const char *attribute, BallastRecordId record)
{
  BallastCapture *from = self->vmmap->capture;

  return ballast_capture_get_string (
      from, ballast_capture_get_record_texts (
                from, ballast_capture_find_attribute (from, attribute))[record]);
}

static Share
begin_share (Nest *self, BallastRecordId record)
{
  BallastCapture *from = self->vmmap->capture;
  g_autofree char *type = g_ascii_strdown (get_text (self, "type", record), -1);
  Share share = { .heaviest = BALLAST_NONE, .heaviest_weight = -1 };

  for (guint i = 0; i < self->class_attribute; i++)
    share.texts[i] = ballast_memgraph_part_copy_string (
        self->vmmap, ballast_capture_get_record_texts (from, i)[record]);
  for (guint i = 0; i < self->n_sizes; i++)
    share.whole[i] = ballast_capture_get_record_values (from, self->sizes[i])[record];

  share.stack = ballast_memgraph_part_copy_stack (self->vmmap,
                                                  ballast_capture_get_record_stacks (from)[record]);
  share.is_heap = g_str_equal (get_text (self, "kind", record), BALLAST_KIND_HEAP) &&
                  strstr (type, "metadata") == NULL && strstr (type, "guard") == NULL &&
                  strstr (type, "admin") == NULL;

  /* Other allocators' regions are of the same kind, and heap does not see into them. */
  share.is_all_known =
      share.is_heap && self->blocks->is_whole_heap && g_str_has_prefix (type, "malloc");
  self->is_divided[record] = TRUE;
  return share;
}

/* The stack up to the function that asked for the memory, which "function" then groups by. */
static BallastStackId
find_caller (Nest *self, BallastStackId stack)
{
  const BallastStacks *stacks = ballast_builder_get_stacks (self->builder);
  const BallastStrings *strings = ballast_builder_get_strings (self->builder);
  BallastStackId caller =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->callers, GUINT_TO_POINTER (stack)));

  if (caller != BALLAST_STACK_ROOT)
    return caller;

  for (caller = stack; stacks->stacks.items[caller].parent != BALLAST_STACK_ROOT;
       caller = stacks->stacks.items[caller].parent)
    {
      const BallastFrame *frame = &stacks->frames.items[stacks->stacks.items[caller].frame];

      if (ballast_read_allocator_sign (ballast_strings_get (strings, frame->name),
                                       ballast_strings_get (strings, frame->module)) !=
          BALLAST_IS_ALLOCATOR)
        break;
    }

  g_hash_table_insert (self->callers, GUINT_TO_POINTER (stack), GUINT_TO_POINTER (caller));
  return caller;
}

static void
give (Nest *self, Share *share, const BallastMemgraphBlock *to, const gint64 *values)
{
  BallastRecordId record;
  gint64 weight = 0;

  share->texts[self->class_attribute] = to->block.class_name;
  share->texts[self->class_attribute + 1] = self->leaked[to->is_leaked];
  record = ballast_builder_add_record (self->builder, find_caller (self, to->block.stack),
                                       share->texts, values);

  for (guint i = 0; i < self->n_sizes; i++)
    {
      share->given[i] += values[i];
      weight = MAX (weight, values[i]);
    }
  if (weight > share->heaviest_weight)
    {
      share->heaviest = record;
      share->heaviest_weight = weight;
    }
}

static void
give_rest (Nest *self, Share *share, BallastStringId name)
{
  const BallastMemgraphBlock rest = { { .class_name = name, .stack = share->stack } };
  gint64 values[BALLAST_MAX_METRICS] = { 0 };
  gboolean is_needed = share->heaviest == BALLAST_NONE;

  for (guint i = 0; i < self->n_sizes; i++)
    {
      values[i] = share->whole[i] - share->given[i];
      is_needed |= values[i] != 0;
    }

  if (is_needed)
    give (self, share, &rest, values);
}

/* The first block that ends after @address. */
static guint32
find_block (Nest *self, guint64 address)
{
  const BallastMemgraphBlock *blocks = self->blocks->list.items;
  guint32 n = ballast_count_keys_up_to (blocks, self->blocks->list.len, sizeof *blocks, address);

  return n > 0 && ballast_block_get_end (&blocks[n - 1].block) > address ? n - 1 : n;
}

/* A large block can span regions. Where heap lists every block, what it lacks is malloc's
 * own allocation of the region.
 */
static guint64
get_overlap (const Share *share, const BallastRegion *region, const BallastMemgraphBlock *block)
{
  if (share->is_all_known && block->is_only_logged)
    return 0;

  return MIN (ballast_block_get_end (&block->block), region->end) -
         MAX (block->block.address, region->start);
}

static guint64
scale (guint64 value, guint64 part, guint64 whole)
{
  return (guint64) ((unsigned __int128) value * part / MAX (whole, 1));
}

/* What the first @bytes of the @covered bytes of a region's blocks weigh in each metric. */
static void
weigh (Nest *self, const Share *share, guint64 bytes, guint64 covered, guint64 *sums)
{
  for (guint i = 0; i < self->n_sizes; i++)
    sums[i] = scale (bytes, MIN ((guint64) share->whole[i], covered), covered);

  if (self->charged == BALLAST_NONE || self->dirty == BALLAST_NONE || self->swapped == BALLAST_NONE)
    return;

  sums[self->dirty] =
      scale (sums[self->charged], MIN (share->whole[self->dirty], share->whole[self->charged]),
             share->whole[self->charged]);
  sums[self->swapped] = sums[self->charged] - sums[self->dirty];
  if (self->resident != BALLAST_NONE)
    sums[self->resident] = MIN (sums[self->resident], bytes - sums[self->swapped]);
}

static BallastRecordId
divide_region (Nest *self, const BallastRegion *region)
{
  const BallastMemgraphBlock *blocks = self->blocks->list.items;
  Share share = begin_share (self, region->record);
  guint32 first = find_block (self, region->start), end = first;
  guint64 covered = 0, so_far = 0;

  for (; end < self->blocks->list.len && blocks[end].block.address < region->end; end++)
    covered += get_overlap (&share, region, &blocks[end]);

  for (guint32 i = first; i < end; i++)
    {
      BallastMemgraphBlock block = blocks[i];
      guint64 overlap = get_overlap (&share, region, &block);
      gint64 values[BALLAST_MAX_METRICS] = { 0 };
      guint64 sums[BALLAST_MAX_METRICS];

      if (overlap == 0)
        {
          self->fates[i] = self->fates[i] == PLACED ? PLACED : DROPPED;
          continue;
        }

      /* Rounding the running sum, and not each value, leaves nothing over. */
      so_far += overlap;
      weigh (self, &share, so_far, covered, sums);
      for (guint j = 0; j < self->n_sizes; j++)
        values[j] = (gint64) sums[j] - share.given[j];
      values[self->n_sizes] = self->fates[i] != PLACED;
      self->fates[i] = PLACED;
      if (block.block.class_name == BALLAST_STRING_EMPTY)
        block.block.class_name = self->untyped;
      give (self, &share, &block, values);
    }

  give_rest (self, &share,
             share.is_all_known             ? self->free
             : share.is_heap || covered > 0 ? self->unattributed
                                            : BALLAST_STRING_EMPTY);
  return share.heaviest;
}

static void
add_regions (Nest *self)
{
  guint n_regions;
  const BallastRegion *regions = ballast_capture_get_regions (self->vmmap->capture, &n_regions);
  guint64 divided_until = 0;

  for (guint i = 0; i < n_regions; i++)
    {
      BallastRegion region = regions[i];

      /* A region that repeats or overlaps another gets no blocks, which would count twice. */
      if (region.record != BALLAST_NONE && !self->is_divided[region.record])
        {
          BallastRegion open = region;

          open.start = MAX (region.start, divided_until);
          divided_until = MAX (divided_until, region.end);
          if (open.start >= open.end)
            open.start = open.end = 0;
          region.record = divide_region (self, &open);
        }
      else
        region.record = BALLAST_NONE;

      region.type = ballast_memgraph_part_copy_string (self->vmmap, region.type);
      region.detail = ballast_memgraph_part_copy_string (self->vmmap, region.detail);
      ballast_builder_add_region (self->builder, region);
    }
}

static void
add_blocks (Nest *self)
{
  gint64 n_outside = 0;

  for (guint32 i = 0; i < self->blocks->list.len; i++)
    {
      BallastBlock block = self->blocks->list.items[i].block;

      if (block.class_name == BALLAST_STRING_EMPTY)
        block.class_name = self->untyped;
      if (self->fates[i] != DROPPED)
        ballast_builder_add_block (self->builder, block);
      n_outside += self->fates[i] == OUTSIDE && block.size > 0;
    }

  if (n_outside > 0)
    ballast_builder_warn (self->builder,
                          _ ("Blocks that lie in none of vmmap's regions are not shown in the "
                             "charts (%s). Save the whole of “vmmap -wide”, without --summary, and "
                             "make all the reports from one .memgraph."),
                          ballast_format_count (n_outside).text);
}

static void
add_groupings (Nest *self)
{
  gboolean has_stacks = ballast_builder_get_stacks (self->builder)->stacks.len > 1;

  ballast_builder_add_grouping (self->builder, _ ("Kind"),
                                has_stacks ? "kind,type,region,class,function,stack"
                                           : "kind,type,region,class");
  ballast_builder_add_grouping (self->builder, _ ("Class"),
                                has_stacks ? "kind,class,function,stack" : "kind,class");
  if (self->blocks->knows_leaks)
    ballast_builder_add_grouping (self->builder, _ ("Leaked"),
                                  has_stacks ? "leaked,class,function,stack" : "leaked,class");

  ballast_builder_add_grouping (self->builder, _ ("Zone"), "zone,type,class");
  if (has_stacks)
    {
      ballast_builder_add_grouping (self->builder, _ ("Function"), "function,class");
      ballast_builder_add_grouping (self->builder, _ ("Stack"), "stack");
    }
}

void
ballast_memgraph_nest (BallastMemgraphPart *vmmap,
                       const BallastMemgraphBlocks *blocks,
                       gboolean with_footprint)
{
  guint32 n_records = ballast_capture_get_n_records (vmmap->capture);
  g_autofree guint8 *is_divided = g_new0 (guint8, n_records + 1);
  g_autofree guint8 *fates = g_new0 (guint8, blocks->list.len + 1);
  g_autoptr (GHashTable) callers = g_hash_table_new (NULL, NULL);
  Nest self = { vmmap,          vmmap->builder,    blocks, .is_divided = is_divided,
                .fates = fates, .callers = callers };

  add_names (&self);
  add_columns (&self, with_footprint);
  add_regions (&self);
  for (BallastRecordId record = 0; record < n_records; record++)
    if (!is_divided[record])
      {
        Share share = begin_share (&self, record);

        give_rest (&self, &share, share.is_heap ? self.unattributed : BALLAST_STRING_EMPTY);
      }

  /* The records add up as vmmap's did, so any gap is rounding that it has accepted. */
  for (guint i = 0; i < self.n_sizes; i++)
    ballast_builder_declare_total (
        self.builder, i, ballast_capture_get_metric (vmmap->capture, self.sizes[i])->total,
        G_MAXINT64);

  add_blocks (&self);
  add_groupings (&self);
}
