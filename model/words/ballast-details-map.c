/* What the inspector says about an address. */

#include <glib/gi18n.h>

#include "model/words/ballast-details-parts.h"

static void
add_fragmentation (BallastDetails *details, gint64 wasted, gint64 cost, gboolean is_of_pages)
{
  ballast_details_add_bytes (details, _ ("Fragmentation"), wasted);
  if (wasted == BALLAST_UNKNOWN || cost <= 0)
    return;

  ballast_details_add_figure (
      details, is_of_pages ? _ ("Share of used pages") : _ ("Share of dirty + swapped"),
      ballast_format_share (wasted, cost).text);
}

static const char *
get_bytes_label (const BallastMapArea *area)
{
  return area->has_holes ? _ ("In blocks") : _ ("In listed blocks");
}

static void
describe_page (const BallastMap *self,
               const BallastMapArea *area,
               guint64 address,
               BallastDetails *details)
{
  guint64 start = address - address % self->page_size;
  guint64 bytes = ballast_map_count_bytes (self, start, start + self->page_size);

  ballast_details_add (details, BALLAST_DETAIL_HEADING, _ ("Page"),
                       ballast_format_address (start).text);
  ballast_details_add_bytes (details, self->is_page_size_stated ? _ ("Size") : _ ("Size (assumed)"),
                             (gint64) self->page_size);
  ballast_details_add_bytes (details, get_bytes_label (area), (gint64) bytes);
  if (area->has_holes && (area->is_region || bytes > 0))
    ballast_details_add_bytes (details, _ ("Holes"), (gint64) (self->page_size - bytes));
  if (area->has_holes && ballast_map_is_pinned (self, bytes))
    ballast_details_add_note (details,
                              _ ("Sparse page: a few live bytes keep this whole page in memory."));
}

static void
describe_area (const BallastMapArea *area, BallastDetails *details)
{
  ballast_details_add (details, BALLAST_DETAIL_HEADING,
                       area->is_region ? _ ("Region") : _ ("Page range"),
                       ballast_format_address (area->start).text);
  if (area->is_region)
    ballast_details_add_figure (details, _ ("Type"), area->type);
  ballast_details_add_bytes (details, _ ("Size"), (gint64) (area->end - area->start));
  ballast_details_add_bytes (details, _ ("Resident"), area->resident);
  ballast_details_add_bytes (details, _ ("Dirty + swapped"), area->dirty_swapped);
  if (area->n_blocks == 0)
    return;

  ballast_details_add_count (details, _ ("Blocks"), area->n_blocks);
  ballast_details_add_bytes (details, get_bytes_label (area), area->in_blocks);
  ballast_details_add_count (details, _ ("Used pages"), area->n_used_pages);
  if (area->has_holes)
    {
      ballast_details_add_count (details, _ ("Sparse pages"), area->n_pinned_pages);
      ballast_details_add_bytes (details, _ ("Holes"), area->holes);
      ballast_details_add_bytes (details, _ ("Largest hole"), area->largest_hole);
      add_fragmentation (details, area->wasted, area->cost, area->dirty_swapped == BALLAST_UNKNOWN);
    }
  else if (area->in_blocks < (gint64) (area->end - area->start))
    ballast_details_add_note (
        details,
        _ ("This capture may not list every block, so the space between blocks may be in use."));
}

/* The allocator's own accounts where the capture has them; otherwise the sum of its regions. */
static BallastZone
find_zone (const BallastMap *self, BallastStringId name)
{
  BallastZone zone = { name, 0, 0, 0, BALLAST_UNKNOWN };
  gboolean is_all_known = FALSE;
  guint n;
  const BallastZone *zones = ballast_capture_get_zones (self->capture, &n);

  for (guint i = 0; i < n; i++)
    if (zones[i].name == name && zones[i].fragmentation != BALLAST_UNKNOWN)
      return zones[i];

  for (const BallastMapArea *area = self->areas; area < self->areas + self->n_areas; area++)
    if (area->zone == name)
      {
        if (zone.dirty_swapped != BALLAST_UNKNOWN &&
            (area->dirty_swapped == BALLAST_UNKNOWN ||
             __builtin_add_overflow (zone.dirty_swapped, area->dirty_swapped, &zone.dirty_swapped)))
          zone.dirty_swapped = BALLAST_UNKNOWN;
        is_all_known |= area->has_holes;
        zone.allocated += MIN (area->in_blocks, G_MAXINT64 - zone.allocated);
      }

  zone.n_allocations = BALLAST_UNKNOWN;
  if (!is_all_known)
    zone.allocated = BALLAST_UNKNOWN;
  else if (zone.dirty_swapped >= 0)
    zone.fragmentation = MAX (zone.dirty_swapped - zone.allocated, 0);

  return zone;
}

static void
describe_zone (const BallastMap *self, BallastStringId name, BallastDetails *details)
{
  BallastZone zone = find_zone (self, name);

  ballast_details_add (details, BALLAST_DETAIL_HEADING, _ ("Zone"), NULL);
  ballast_details_add_figure (details, _ ("Name"),
                              ballast_capture_get_string (self->capture, name));
  ballast_details_add_bytes (details, _ ("Dirty + swapped"), zone.dirty_swapped);
  ballast_details_add_count (details, _ ("Blocks"), zone.n_allocations);
  ballast_details_add_bytes (details, _ ("In blocks"), zone.allocated);
  add_fragmentation (details, zone.fragmentation, zone.dirty_swapped, FALSE);
}

void
ballast_map_describe (const BallastMap *self, guint64 address, BallastDetails *details)
{
  const BallastMapArea *area = ballast_map_find_area (self, address);

  if (area == NULL)
    {
      ballast_details_add_note (details, _ ("The capture lists nothing at this address."));
      return;
    }

  if (area->n_blocks > 0)
    describe_page (self, area, address, details);
  describe_area (area, details);
  if (area->zone != BALLAST_STRING_EMPTY)
    describe_zone (self, area->zone, details);
}
