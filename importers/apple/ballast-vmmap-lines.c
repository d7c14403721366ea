/* The lines of a vmmap report. Columns move between versions and names end in
 * numbers ("Memory Tag 240"), so every line is read by its shape.
 */

#include "importers/apple/ballast-vmmap-lines.h"

static const struct
{
  const char *word;
  BallastVmmapColumn column;
} column_names[] = {
  { "VIRTUAL", BALLAST_VMMAP_VIRTUAL }, { "RESIDENT", BALLAST_VMMAP_RESIDENT },
  { "DIRTY", BALLAST_VMMAP_DIRTY },     { "SWAPPED", BALLAST_VMMAP_SWAPPED },
  { "REGION", BALLAST_VMMAP_REGIONS },  { "ALLOCATION", BALLAST_VMMAP_ALLOCATIONS },
  { "BYTES", BALLAST_VMMAP_ALLOCATED }, { "DIRTY+SWAP", BALLAST_VMMAP_FRAGMENTATION },
};

static const char usual_type_columns[] =
    "VIRTUAL RESIDENT DIRTY SWAPPED VOLATILE NONVOL EMPTY REGION";
static const char usual_zone_columns[] =
    "VIRTUAL RESIDENT DIRTY SWAPPED ALLOCATION BYTES DIRTY+SWAP REGION";

/* Lines that source code quotes in a string or a comment are no report. */
static gboolean
is_name (BallastSpan text)
{
  return text.len > 0 && strchr ("*/#\"'", text.data[0]) == NULL &&
         !ballast_span_contains (text, "\"");
}

/* "1000-2000", or one word twice, as in "kernel-kernel". */
static gboolean
parse_range (BallastSpan word, BallastVmmapRegion *region)
{
  BallastSpan start, end;

  if (!ballast_span_cut (word, "-", &start, &end))
    return FALSE;

  if (ballast_span_to_hex (start, &region->start) && ballast_span_to_hex (end, &region->end))
    return region->start <= region->end && region->end - region->start <= G_MAXINT64;

  region->start = region->end = 0;
  return start.len == end.len && memcmp (start.data, end.data, start.len) == 0;
}

static gboolean
parse_sizes (BallastSpan text, gint64 bare_unit, BallastVmmapRegion *region)
{
  BallastAppleSize size;

  region->n_sizes = 0;
  for (text = ballast_span_trim (text); ballast_apple_eat_size (&text, bare_unit, &size);
       text = ballast_span_trim_start (text))
    {
      if (region->n_sizes < BALLAST_VMMAP_N_SIZES)
        region->sizes[region->n_sizes++] = size;
      ballast_span_eat (&text, "/");
    }

  return text.len == 0 && region->n_sizes > 0;
}

/* Nothing above a list of regions says that it counts pages, but the range gives it away. */
static gboolean
parse_sizes_in_any_unit (BallastSpan text, gint64 *bare_unit, BallastVmmapRegion *region)
{
  const gint64 units[] = { *bare_unit, 16384, 4096 };
  gint64 length = (gint64) (region->end - region->start);

  for (guint i = 0; i < G_N_ELEMENTS (units) && length > 0; i++)
    if (parse_sizes (text, units[i], region) &&
        ABS (region->sizes[0].value - length) <= region->sizes[0].rounding)
      {
        *bare_unit = units[i];
        return TRUE;
      }

  return parse_sizes (text, *bare_unit, region);
}

static void
sharpen_sizes (BallastVmmapRegion *region)
{
  if (region->end == 0)
    return;

  region->sizes[BALLAST_VMMAP_VIRTUAL] =
      (BallastAppleSize){ (gint64) (region->end - region->start), 0 };

  /* Whole pages are whole kilobytes. */
  for (guint i = 0; i < region->n_sizes && (region->start | region->end) % 4096 == 0; i++)
    if (region->sizes[i].rounding <= 512 && region->sizes[i].value % 4096 == 0)
      region->sizes[i].rounding = 0;
}

gboolean
ballast_vmmap_parse_region (BallastSpan line, gint64 *bare_unit, BallastVmmapRegion *region)
{
  BallastSpan left, sizes, word, rest;

  *region = (BallastVmmapRegion){ 0 };
  if (!ballast_span_cut (line, "SM=", &left, &rest) ||
      !ballast_span_cut_last (left, "[", &left, &sizes) ||
      !ballast_span_cut (sizes, "]", &sizes, NULL) || !ballast_span_last_word (&left, &word) ||
      !parse_range (word, region) || !parse_sizes_in_any_unit (sizes, bare_unit, region))
    return FALSE;

  /* An arrow marks the region that was asked about. */
  left = ballast_span_trim (left);
  if (ballast_span_starts_with (left, "--"))
    ballast_span_next_word (&left, &word);

  ballast_span_next_word (&rest, &word);
  if (ballast_span_starts_with (ballast_span_trim_start (rest), "PURGE="))
    ballast_span_next_word (&rest, &word);

  region->type = ballast_span_trim (left);
  region->detail = ballast_span_trim (rest);
  sharpen_sizes (region);
  return is_name (region->type);
}

BallastSpan
ballast_vmmap_get_path (BallastSpan detail)
{
  gboolean is_path = ballast_span_starts_with (detail, "/") ||
                     ballast_span_starts_with (detail, "...") ||
                     ballast_span_starts_with (detail, "~/");

  return is_path ? detail : ballast_span ("");
}

BallastSpan
ballast_vmmap_get_zone (BallastSpan detail)
{
  BallastSpan rest;
  guint64 address;

  if (ballast_vmmap_get_path (detail).len > 0 ||
      !ballast_span_cut_last (detail, "_0x", NULL, &rest) ||
      !ballast_span_eat_hex (&rest, &address))
    return ballast_span ("");

  return ballast_span_slice (detail, 0, detail.len - rest.len);
}

/* The oldest tables put their one column in brackets, which a number can touch. */
static BallastSpan
strip_brackets (BallastSpan word)
{
  ballast_span_eat (&word, "[");
  word.len -= ballast_span_ends_with (word, "]");
  return word;
}

static BallastVmmapColumn
find_column (BallastSpan word)
{
  for (guint i = 0; i < G_N_ELEMENTS (column_names); i++)
    if (ballast_span_is (word, column_names[i].word))
      return column_names[i].column;

  return BALLAST_VMMAP_IGNORED;
}

gboolean
ballast_vmmap_parse_upper_heading (BallastSpan line, BallastVmmapHeading *heading)
{
  BallastVmmapHeading found = { 0 };
  BallastSpan word;

  while (found.n_columns < BALLAST_VMMAP_MAX_COLUMNS && ballast_span_next_word (&line, &word))
    {
      word = strip_brackets (word);
      if (word.len > 0)
        found.columns[found.n_columns++] = find_column (word);
      if (found.columns[0] != BALLAST_VMMAP_VIRTUAL)
        return FALSE;
    }

  for (guint i = 0; i < found.n_columns; i++)
    found.has[found.columns[i]] = TRUE;
  if (found.n_columns > 0)
    *heading = found;
  return found.n_columns > 0;
}

/* With the upper line lost, the number of sizes tells the layout. */
static const char *
guess_columns (BallastSpan lower_line, gboolean is_zones)
{
  BallastSpan word;
  guint n_sizes = 0;

  while (ballast_span_next_word (&lower_line, &word))
    n_sizes += ballast_span_is (word, "SIZE") || ballast_span_is (word, "PAGES");

  if (is_zones)
    return n_sizes == 5 ? usual_zone_columns : "";
  if (n_sizes == 1)
    return "VIRTUAL REGION";

  return n_sizes == 7 ? usual_type_columns : "";
}

gboolean
ballast_vmmap_parse_heading (BallastSpan line, BallastVmmapHeading *heading)
{
  gboolean is_zones = ballast_span_eat (&line, "MALLOC ZONE ");

  if ((!is_zones && !ballast_span_eat (&line, "REGION TYPE ")) ||
      ballast_span_contains (line, "START"))
    return FALSE;

  if (!ballast_vmmap_parse_upper_heading (line, heading) && heading->n_columns == 0)
    ballast_vmmap_parse_upper_heading (ballast_span (guess_columns (line, is_zones)), heading);

  heading->is_zones = is_zones;
  heading->in_pages = ballast_span_contains (line, "PAGES");
  return heading->n_columns > 0;
}

/* Takes the last word that could be a figure: brackets and percentages are not. */
static gboolean
take_cell (BallastSpan *line, BallastSpan *cell)
{
  while (ballast_span_last_word (line, cell))
    {
      *cell = strip_brackets (*cell);
      if (cell->len > 0 && !ballast_span_ends_with (*cell, "%"))
        return TRUE;
    }

  return FALSE;
}

static BallastSpan
drop_remark (BallastSpan line)
{
  BallastSpan rest = line, cell;

  while (take_cell (&rest, &cell) && !g_ascii_isdigit (cell.data[0]))
    line = rest;

  return line;
}

gboolean
ballast_vmmap_parse_row (BallastSpan line,
                         const BallastVmmapHeading *heading,
                         gint64 page_size,
                         BallastVmmapRow *row)
{
  BallastSpan cell;

  *row = (BallastVmmapRow){ 0 };
  line = drop_remark (line);
  for (guint i = heading->n_columns; i-- > 0;)
    {
      BallastVmmapColumn column = heading->columns[i];
      gboolean is_count = column == BALLAST_VMMAP_REGIONS || column == BALLAST_VMMAP_ALLOCATIONS;
      gint64 unit = heading->in_pages && column < BALLAST_VMMAP_N_SIZES ? page_size : 1;

      if (!take_cell (&line, &cell) ||
          !(is_count ? ballast_span_to_count (cell, &row->figures[column].value)
                     : ballast_apple_to_size (cell, unit, &row->figures[column])))
        return FALSE;
    }

  line.len -= ballast_span_ends_with (line, "[");
  row->name = ballast_span_trim (line);
  return is_name (row->name);
}

gboolean
ballast_vmmap_guess_heading (BallastSpan line, BallastVmmapHeading *heading)
{
  BallastVmmapHeading usual;
  BallastVmmapRow row;

  if (!ballast_span_contains (line, " 0K ") || ballast_span_contains (line, "%") ||
      !ballast_vmmap_parse_upper_heading (ballast_span (usual_type_columns), &usual) ||
      !ballast_vmmap_parse_row (line, &usual, 1, &row))
    return FALSE;

  *heading = usual;
  return TRUE;
}
