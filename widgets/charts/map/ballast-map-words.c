/* What a tooltip says about a place on the map. */

#include <glib/gi18n.h>

#include "model/words/ballast-labels.h"
#include "widgets/charts/map/ballast-map-painter.h"

static void add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (g_string_append_c (text, '\n'), format, arguments);
  va_end (arguments);
}

static BallastFigure
format_size (guint64 bytes)
{
  return ballast_format_bytes ((gint64) MIN (bytes, G_MAXINT64));
}

static const char *
get_block_name (const BallastMap *map, const BallastMapBlock *block)
{
  const char *name = ballast_map_get_block_name (map, block);

  return name[0] != '\0' ? name : _ ("Block");
}

static char *
dup_title (const BallastMap *map, const BallastMapSpot *spot)
{
  const BallastMapArea *area = &map->areas[spot->card.first];

  if (spot->kind == BALLAST_SPOT_BLOCK)
    return g_strdup (get_block_name (map, ballast_map_find_block (map, spot->start)));
  if (spot->kind == BALLAST_SPOT_FOLD)
    return g_strdup_printf (
        _ ("%s skipped pages"),
        ballast_format_count ((gint64) ((spot->end - spot->start) / map->page_size)).text);
  if (spot->kind == BALLAST_SPOT_PAGE)
    return g_strdup (
        area->has_holes &&
                ballast_map_is_pinned (map, ballast_map_count_bytes (map, spot->start, spot->end))
            ? _ ("Sparse page")
            : _ ("Page"));
  if (spot->card.n_areas > 1)
    return g_strdup_printf (area->is_region ? _ ("%s regions") : _ ("%s page ranges"),
                            ballast_format_count (spot->card.n_areas).text);

  return g_strdup (ballast_map_get_area_label (map, area));
}

static void
describe_area (const BallastMap *map, const BallastMapArea *area, GString *text)
{
  if (area->detail[0] != '\0')
    add_line (text, "%s", area->detail);
  if (area->dirty_swapped != BALLAST_UNKNOWN)
    add_line (text, _ ("%s dirty + swapped"), ballast_format_bytes (area->dirty_swapped).text);
  if (area->n_blocks > 0)
    add_line (text, ngettext ("%s in %s block", "%s in %s blocks", area->n_blocks),
              ballast_format_bytes (area->in_blocks).text,
              ballast_format_count (area->n_blocks).text);
  if (area->has_holes && area->wasted > 0)
    add_line (text, _ ("%s of %s lost to holes; sparse pages: %s"),
              ballast_format_bytes (area->wasted).text, ballast_format_bytes (area->cost).text,
              ballast_format_count (area->n_pinned_pages).text);
  if (area > map->areas && area[-1].end < area->start)
    add_line (text, _ ("After a gap of %s"), format_size (area->start - area[-1].end).text);
}

static void
describe_page (const BallastMap *map, const BallastMapSpot *spot, GString *text)
{
  guint32 first = ballast_map_seek_block (map, spot->start), n = 0;
  BallastFigure used = format_size (ballast_map_count_bytes (map, spot->start, spot->end));

  while (first + n < map->n_blocks && map->blocks[first + n].start < spot->end)
    n++;

  if (n == 0)
    add_line (text, "%s",
              map->areas[spot->card.first].has_holes ? _ ("No blocks") : _ ("No listed blocks"));
  else if (n == 1)
    add_line (text, _ ("%s in %s"), used.text, get_block_name (map, &map->blocks[first]));
  else
    add_line (text, _ ("%s in %s blocks"), used.text, ballast_format_count (n).text);
}

static char *
dup_figures (const BallastMap *map, const BallastMapSpot *spot)
{
  const BallastMapArea *area = &map->areas[spot->card.first];
  GString *text = g_string_new (NULL);
  guint64 size = spot->kind == BALLAST_SPOT_BLOCK
                     ? (guint64) ballast_map_find_block (map, spot->start)->stated_size
                     : spot->end - spot->start;

  if (spot->card.n_areas > 1)
    g_string_printf (text, _ ("From %s to %s"), ballast_format_address (spot->start).text,
                     ballast_format_address (spot->end).text);
  else
    g_string_printf (text, _ ("%s at %s"), format_size (size).text,
                     ballast_format_address (spot->start).text);

  if (spot->kind == BALLAST_SPOT_CARD && spot->card.n_areas == 1)
    describe_area (map, area, text);
  if (spot->kind == BALLAST_SPOT_PAGE || spot->kind == BALLAST_SPOT_FOLD)
    describe_page (map, spot, text);
  if (spot->kind != BALLAST_SPOT_CARD && area->is_region)
    add_line (text, _ ("In %s"), area->type);

  return g_string_free (text, FALSE);
}

BallastTip
ballast_map_spot_describe (const BallastMap *map, const BallastMapSpot *spot)
{
  if (spot->kind == BALLAST_SPOT_NOTHING)
    return (BallastTip){ 0 };

  return (BallastTip){ dup_title (map, spot), dup_figures (map, spot) };
}
