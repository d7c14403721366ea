/* Puts the blocks in order, and then in areas: the regions, and clusters of those outside them. */

#include "model/map/ballast-map.h"

#include "model/base/ballast-sort.h"
#include "model/map/ballast-indices.h"
#include "model/map/ballast-map-pages.h"

#define MAX_GAP_IN_CLUSTER ((guint64) 512 * 1024)
#define MIN_WEIGHT 1024
#define MAX_RESERVED_WEIGHT ((guint64) 64 * 1024)
#define MAX_WEIGHT (G_GUINT64_CONSTANT (1) << 36)

gboolean
ballast_capture_has_addresses (BallastCapture *capture)
{
  guint n_regions, n_blocks;

  ballast_capture_get_regions (capture, &n_regions);
  ballast_capture_get_blocks (capture, &n_blocks);
  return n_regions > 0 || n_blocks > 0 || ballast_indexing_read (&(BallastIndexing){ 0 }, capture);
}

static BallastMapListing
find_listing (BallastCapture *capture)
{
  const char *format = ballast_capture_get_format (capture);
  guint n_warnings;

  if (ballast_capture_lists_leaks (capture))
    return BALLAST_MAP_LISTS_LEAKED;
  if (ballast_capture_get_text (capture, BALLAST_FACT_PATTERN) != NULL)
    return BALLAST_MAP_LISTS_SOME;

  /* A warning may mean that lines, and so blocks, are missing. */
  ballast_capture_get_warnings (capture, &n_warnings);
  return g_str_equal (format, "heap") && n_warnings == 0 ? BALLAST_MAP_LISTS_ALL
                                                         : BALLAST_MAP_LISTS_SOME;
}

static void
find_page_size (BallastMap *self)
{
  gint64 stated = ballast_capture_get_number (self->capture, BALLAST_FACT_PAGE_SIZE);
  const char *processor = ballast_capture_get_text (self->capture, BALLAST_FACT_CODE_TYPE);

  self->page_size =
      processor != NULL && g_ascii_strncasecmp (processor, "arm64", 5) == 0 ? 16384 : 4096;
  for (gint64 size = 4096; size <= 65536; size *= 2)
    if (stated == size)
      {
        self->page_size = size;
        self->is_page_size_stated = TRUE;
      }
}

/* In order of address. Of two blocks at one address the smaller stays: it lies in the other. */
static void
append_block (BallastMap *self,
              guint64 start,
              gint64 size,
              BallastStringId name,
              BallastStackId stack)
{
  BallastMapBlock block = { .start = start, .stated_size = size, .name = name, .stack = stack };

  if (size <= 0 || start >= BALLAST_MAP_END)
    return;

  block.end = start + MIN (MIN ((guint64) size, BALLAST_MAP_MAX_SIZE), BALLAST_MAP_END - start);
  if (self->n_blocks > 0 && self->blocks[self->n_blocks - 1].start == start)
    {
      if (self->blocks[self->n_blocks - 1].end <= block.end)
        return;
      self->n_blocks--;
    }
  if (self->n_blocks > 0)
    {
      BallastMapBlock *last = &self->blocks[self->n_blocks - 1];

      last->end = MIN (last->end, start);
      block.bytes_before = last->bytes_before + (last->end - last->start);
    }

  self->blocks[self->n_blocks++] = block;
}

static void
gather_objects (BallastMap *self, const BallastIndexing *indexing)
{
  BallastGraph *graph = ballast_capture_get_graph (self->capture);
  guint32 n = 0;
  g_autofree guint32 *order = g_new0 (guint32, graph->n_objects);
  g_autofree gint64 *keys = g_new0 (gint64, graph->n_objects);
  guint64 address;

  for (BallastObjectId id = 0; id < graph->n_objects; id++)
    if (!(graph->objects[id].flags & BALLAST_OBJECT_UNCOUNTED) &&
        graph->objects[id].id <= G_MAXINT64)
      {
        keys[id] = (gint64) graph->objects[id].id;
        order[n++] = id;
      }

  ballast_sort_descending (order, n, keys);
  self->blocks = g_new0 (BallastMapBlock, n + 1);
  while (n > 0)
    {
      const BallastObject *object = &graph->objects[order[--n]];

      if (ballast_indexing_get_address (indexing, object, &address))
        append_block (self, address, object->size, object->class_name, BALLAST_STACK_ROOT);
    }
}

static void
gather_blocks (BallastMap *self)
{
  guint n;
  const BallastBlock *blocks = ballast_capture_get_blocks (self->capture, &n);
  BallastIndexing indexing;

  if (n == 0 && ballast_indexing_read (&indexing, self->capture))
    {
      gather_objects (self, &indexing);
      return;
    }

  self->blocks = g_new0 (BallastMapBlock, n + 1);
  for (guint i = 0; i < n; i++)
    append_block (self, blocks[i].address, blocks[i].size, blocks[i].class_name, blocks[i].stack);
}

static BallastStringId
get_text (BallastCapture *capture, guint attribute, BallastRecordId record)
{
  return attribute != BALLAST_NONE && record != BALLAST_NONE
             ? ballast_capture_get_record_texts (capture, attribute)[record]
             : BALLAST_STRING_EMPTY;
}

/* By the name of a region, whose memory may be spread over many records. NULL if not known. */
static gint64 *
dup_region_sums (BallastCapture *capture, const char *metric_name)
{
  guint metric = ballast_capture_find_metric (capture, metric_name);
  guint attribute = ballast_capture_find_attribute (capture, "region");
  gint64 *sums;

  if (metric == BALLAST_NONE || attribute == BALLAST_NONE ||
      ballast_capture_get_metric (capture, metric)->total_only ||
      ballast_capture_get_metric (capture, metric)->unit != BALLAST_UNIT_BYTES)
    return NULL;

  sums = g_new0 (gint64, ballast_strings_get_n (ballast_capture_get_strings (capture)));
  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    sums[get_text (capture, attribute, record)] +=
        ballast_capture_get_record_values (capture, metric)[record];

  return sums;
}

/* By the name of a region: whether the capture says that its rest is free. */
static guint8 *
dup_free_regions (BallastCapture *capture)
{
  BallastStrings *strings = ballast_capture_get_strings (capture);
  BallastStringId free_class = ballast_strings_lookup (strings, ballast_span (BALLAST_FREE));
  guint names = ballast_capture_find_attribute (capture, "region");
  guint classes = ballast_capture_find_attribute (capture, "class");
  guint8 *is_free = g_new0 (guint8, ballast_strings_get_n (strings));

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (capture); record++)
    if (get_text (capture, classes, record) == free_class)
      is_free[get_text (capture, names, record)] = TRUE;

  return is_free;
}

static BallastTint
find_tint (const BallastLegend *legend, BallastStringId kind)
{
  for (guint i = 0; i < legend->n_entries; i++)
    if (legend->entries[i].key == kind)
      return legend->entries[i].tint;

  return BALLAST_TINT_UNKNOWN;
}

static GArray *
list_regions (const BallastMap *self)
{
  BallastCapture *capture = self->capture;
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (BallastMapArea));
  g_autofree gint64 *resident = dup_region_sums (capture, "resident");
  g_autofree gint64 *dirty_swapped = dup_region_sums (capture, "dirty_swapped");
  g_autofree guint8 *is_free = dup_free_regions (capture);
  guint names = ballast_capture_find_attribute (capture, "region");
  guint kinds = ballast_capture_find_attribute (capture, "kind");
  guint zones = ballast_capture_find_attribute (capture, "zone");
  guint n;
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n);

  for (guint i = 0; i < n; i++)
    {
      const BallastRegion *region = &regions[i];
      BallastStringId name = get_text (capture, names, region->record);
      BallastStringId kind = get_text (capture, kinds, region->record);
      gboolean is_named = name != BALLAST_STRING_EMPTY;
      BallastMapArea area = {
        .start = region->start,
        .end = MIN (MIN (region->end, BALLAST_MAP_END), i + 1 < n ? region[1].start : G_MAXUINT64),
        .is_region = TRUE,
        .type = ballast_capture_get_string (capture, region->type),
        .detail = ballast_capture_get_string (capture, region->detail),
        .zone = get_text (capture, zones, region->record),
        .tint = find_tint (&self->legend, kind),
        .resident = is_named && resident != NULL ? resident[name] : BALLAST_UNKNOWN,
        .dirty_swapped = is_named && dirty_swapped != NULL ? dirty_swapped[name] : BALLAST_UNKNOWN,
        .has_holes = is_named && is_free[name],
      };

      if (area.end <= area.start)
        continue;

      area.end = area.start + MIN (area.end - area.start, BALLAST_MAP_MAX_SIZE);
      g_array_append_val (areas, area);
    }

  return areas;
}

/* For the blocks from @start to before @end, where there is no region. */
static void
add_clusters (const BallastMap *self, GArray *areas, guint64 start, guint64 end)
{
  guint64 page = self->page_size;
  BallastMapArea *last = NULL;

  for (guint32 i = ballast_map_seek_block (self, start);
       start < end && i < self->n_blocks && self->blocks[i].start < end; i++)
    {
      BallastMapArea area = {
        .start = MAX (self->blocks[i].start / page * page, start),
        .end = MIN ((self->blocks[i].end + page - 1) / page * page, end),
        .type = "",
        .detail = "",
        .tint = BALLAST_TINT_BLUE,
        .resident = BALLAST_UNKNOWN,
        .dirty_swapped = BALLAST_UNKNOWN,
        .has_holes = self->listing == BALLAST_MAP_LISTS_ALL,
      };

      if (last != NULL &&
          (area.start < last->end || (area.start - last->end <= MAX_GAP_IN_CLUSTER &&
                                      area.end - last->start <= BALLAST_MAP_MAX_SIZE)))
        last->end = area.end;
      else
        {
          g_array_append_val (areas, area);
          last = &g_array_index (areas, BallastMapArea, areas->len - 1);
        }
    }
}

/* Memory in use earns room; clean pages earn little, and a reservation next to none. */
static guint64
weigh (const BallastMap *self, const BallastMapArea *area)
{
  guint64 size = area->end - area->start;
  guint64 weight = (guint64) area->n_used_pages * self->page_size;

  if (area->is_region && area->resident == BALLAST_UNKNOWN &&
      area->dirty_swapped == BALLAST_UNKNOWN)
    weight = MAX (weight, MIN (size, MAX_RESERVED_WEIGHT * 16));

  weight = MAX (weight, (guint64) MAX (area->dirty_swapped, 0));
  weight = MAX (weight, (guint64) MAX (area->resident, 0) / 8);
  weight = MAX (weight, MIN (size / 256, MAX_RESERVED_WEIGHT));
  return CLAMP (weight, MIN_WEIGHT, MAX_WEIGHT);
}

static void
gather_areas (BallastMap *self)
{
  g_autoptr (GArray) regions = list_regions (self);
  GArray *areas = g_array_new (FALSE, FALSE, sizeof (BallastMapArea));
  guint64 position = 0, weight = 0;

  for (guint i = 0; i < regions->len; i++)
    {
      const BallastMapArea *region = &g_array_index (regions, BallastMapArea, i);

      add_clusters (self, areas, position, region->start);
      g_array_append_vals (areas, region, 1);
      position = region->end;
    }
  add_clusters (self, areas, position, BALLAST_MAP_END);

  self->n_areas = areas->len;
  self->areas = (gpointer) g_array_free (areas, FALSE);
  for (guint32 i = 0; i < self->n_areas; i++)
    {
      BallastMapArea *area = &self->areas[i];

      ballast_map_measure_area (self, area);
      area->weight = weigh (self, area);
      area->weight_before = weight;
      weight += area->weight;
    }
}

BallastMap *
ballast_map_new (BallastCapture *capture)
{
  BallastMap *self = g_atomic_rc_box_new0 (BallastMap);

  self->capture = g_object_ref (capture);
  self->listing = find_listing (capture);
  self->runs = g_array_new (FALSE, FALSE, sizeof (BallastMapRun));
  ballast_legend_init (&self->legend, capture);
  find_page_size (self);
  gather_blocks (self);
  gather_areas (self);
  return self;
}
