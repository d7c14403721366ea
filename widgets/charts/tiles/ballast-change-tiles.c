#include "widgets/charts/tiles/ballast-change-tiles.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/words/ballast-change-words.h"
#include "model/words/ballast-time-words.h"

#define HATCH_STEP 7.0

BallastChange
ballast_tile_get_change (const BallastTile *tile, const BallastView *view)
{
  const BallastTree *tree = tile->pane->tree;
  gint64 *sums = g_newa0 (gint64, tree->schema.n_columns);
  BallastNodeId node = tile->first_smaller;

  if (tile->kind == BALLAST_TILE_SELF)
    return ballast_change_of_name (
        view->comparison, tree->nodes[tile->node].label.name,
        ballast_change_at (view->comparison, tree->self, tile->node, FALSE));
  if (tile->kind != BALLAST_TILE_SMALLER)
    return ballast_view_get_change (view, tree, tile->node);

  for (guint32 i = 0; i < tile->n_smaller; i++, node = tree->nodes[node].end)
    for (guint column = 0; column < tree->schema.n_columns; column++)
      sums[column] += tree->total[column][node];

  return ballast_change_judge (view->comparison, sums, FALSE);
}

static BallastChangeFill
choose_fill (BallastChange change, gboolean is_growth)
{
  if (change.verdict == BALLAST_VERDICT_NOISE || change.verdict == BALLAST_VERDICT_UNLISTED)
    return BALLAST_FILL_UNSURE;

  return is_growth ? BALLAST_FILL_GREW : BALLAST_FILL_SHRANK;
}

/* In a flame graph a change shows in every caller. Those are pale, so that its source stands out.
 */
static gboolean
only_passes_on (const BallastTile *tile, const BallastView *view, BallastChange change)
{
  BallastStringId name = tile->pane->tree->nodes[tile->node].label.name;
  guint32 row;

  if (tile->kind != BALLAST_TILE_BAR || view->explanation == NULL ||
      !ballast_change_is_real (change) || change.verdict == BALLAST_VERDICT_GONE)
    return FALSE;

  for (guint i = 0; i < view->explanation->n_causes; i++)
    if (view->explanation->causes[i].name == name)
      return FALSE;

  row = tile->node != BALLAST_NODE_ROOT ? view->rows->row_of_name[name] : BALLAST_NONE;
  if (row == BALLAST_NONE)
    return tile->pane->tree->nodes[tile->node].end > tile->node + 1;

  return ballast_change_get_trend (ballast_explanation_judge_row (
             view->explanation, view->comparison, row)) != ballast_change_get_trend (change);
}

static guint
list_bands (const BallastTile *tile,
            const BallastView *view,
            BallastChange change,
            BallastSide side,
            BallastBand *bands)
{
  const BallastTree *tree = tile->pane->tree;
  double slot = (double) MAX (tile->kind == BALLAST_TILE_SELF || tile->kind == BALLAST_TILE_SMALLER
                                  ? tile->weight
                                  : tree->total[0][tile->node],
                              1);
  double common = CLAMP (
      (double) MIN (change.values[BALLAST_SIDE_A], change.values[BALLAST_SIDE_B]) / slot, 0, 1);
  double changed = MIN (fabs ((double) change.delta) / slot, 1 - common);
  gboolean is_growth = change.delta > 0, is_gone = change.verdict == BALLAST_VERDICT_GONE;

  /* The slot is all that grew and all that shrank inside, and the change is their difference. */
  if (view->comparison->mode == BALLAST_MODE_CHANGES)
    {
      double grew = CLAMP ((1 + (double) change.delta / slot) / 2, 0, 1);
      gboolean is_mixed = grew > 0.001 && grew < 0.999 &&
                          view->comparison->sample_weights[BALLAST_SIDE_B] == 0 &&
                          !ballast_comparison_has_runs (view->comparison);

      bands[0] = (BallastBand){ is_mixed ? BALLAST_FILL_GREW : choose_fill (change, TRUE), grew };
      bands[1] = (BallastBand){ is_gone    ? BALLAST_FILL_GONE
                                : is_mixed ? BALLAST_FILL_SHRANK
                                           : choose_fill (change, FALSE),
                                1 - grew };
      if (change.verdict == BALLAST_VERDICT_SAME && !is_mixed)
        bands[0].fill = bands[1].fill = BALLAST_FILL_UNSURE;
      return 2;
    }

  bands[0] = (BallastBand){ BALLAST_FILL_SAME, common };
  bands[1] = (BallastBand){ is_gone && side != BALLAST_SIDE_A ? BALLAST_FILL_GONE
                                                              : choose_fill (change, is_growth),
                            changed };
  return side == BALLAST_BOTH_SIDES || is_gone || (side == BALLAST_SIDE_B) == is_growth ? 2 : 1;
}

guint
ballast_tile_list_bands (const BallastTile *tile,
                         const BallastView *view,
                         BallastChange change,
                         BallastSide side,
                         BallastBand *bands)
{
  guint n_bands = list_bands (tile, view, change, side, bands);

  for (guint i = 0; i < n_bands && only_passes_on (tile, view, change); i++)
    if (bands[i].fill == BALLAST_FILL_GREW || bands[i].fill == BALLAST_FILL_SHRANK)
      bands[i].fill =
          bands[i].fill == BALLAST_FILL_GREW ? BALLAST_FILL_GREW_BELOW : BALLAST_FILL_SHRANK_BELOW;

  return n_bands;
}

BallastFigure
ballast_tile_format_change (const BallastView *view,
                            BallastChange change,
                            BallastSide side,
                            gboolean is_brief)
{
  BallastFigure value = ballast_format_brief (
      view->metric, change.values[side == BALLAST_SIDE_A ? BALLAST_SIDE_A : BALLAST_SIDE_B]);
  BallastFigure delta = ballast_format_brief_delta (view->metric, change.delta), figure;
  const char *first = value.text, *second = "";

  if (change.verdict == BALLAST_VERDICT_UNLISTED)
    first = side == BALLAST_BOTH_SIDES || change.values[side] == 0 ? _ ("not listed") : first;
  else if (side == BALLAST_SIDE_A)
    first = change.verdict == BALLAST_VERDICT_NEW ? _ ("absent") : first;
  else if (change.verdict == BALLAST_VERDICT_NEW || change.verdict == BALLAST_VERDICT_GONE)
    {
      first = change.verdict == BALLAST_VERDICT_NEW ? _ ("new") : _ ("gone");
      second = delta.text;
    }
  else if (view->comparison->mode == BALLAST_MODE_CHANGES)
    first = delta.text;
  else if (ballast_change_is_real (change))
    second = delta.text;

  if (is_brief && second[0] != '\0')
    return delta;

  g_snprintf (figure.text, sizeof figure.text, "%s%s%s", first, second[0] != '\0' ? "  " : "",
              second);
  return figure;
}

void
ballast_paint_band (cairo_t *cr,
                    const BallastPalette *palette,
                    BallastChangeFill fill,
                    BallastRect rect)
{
  int first_stripe = (int) floor ((rect.x + rect.y) / HATCH_STEP);
  int last_stripe = (int) ceil ((rect.x + rect.width + rect.y + rect.height) / HATCH_STEP);

  ballast_colour_use (cr, palette->changes[fill == BALLAST_FILL_GONE ? BALLAST_FILL_EMPTY : fill]);
  cairo_rectangle (cr, rect.x, rect.y, rect.width, rect.height);
  if (fill != BALLAST_FILL_GONE)
    {
      cairo_fill (cr);
      return;
    }

  cairo_save (cr);
  cairo_fill_preserve (cr);
  cairo_clip (cr);
  for (int stripe = first_stripe; stripe <= last_stripe; stripe++)
    {
      cairo_move_to (cr, stripe * HATCH_STEP - rect.y + 1, rect.y - 1);
      cairo_rel_line_to (cr, -rect.height - 2, rect.height + 2);
    }
  ballast_colour_use (cr, palette->changes[BALLAST_FILL_GONE]);
  cairo_set_line_width (cr, 1.6);
  cairo_stroke (cr);
  cairo_restore (cr);
}

char *
ballast_view_dup_side_title (const BallastView *view, BallastSide side, const char *name)
{
  guint n_runs = ballast_runs_count (&view->comparison->runs, side);
  BallastTimes duration = view->comparison->basis.durations[side];
  GString *title = g_string_new (NULL);
  const char *letter = side == BALLAST_SIDE_A ? "A" : "B";
  g_autofree char *part = view->cut->compares ? ballast_cut_dup_side_label (view->cut, side) : NULL;

  if (n_runs > 1)
    g_string_printf (title, _ ("%s  %s, mean of %u runs"), letter, name, n_runs);
  else
    g_string_printf (title, "%s  %s", letter, part != NULL ? part : name);
  if (duration.mean != BALLAST_UNKNOWN)
    g_string_append_printf (title, _ (" · %s long"), ballast_times_format (duration).text);

  return g_string_free (title, FALSE);
}
