#include "model/view/ballast-details.h"

#include <glib/gi18n.h>

#include "model/ballast-sort.h"

#define MAX_NEIGHBOURS 6

static void
add_value (BallastDetails *self, const char *label, const BallastMetric *metric, gint64 value)
{
  ballast_details_add (self, BALLAST_DETAIL_FIGURE, label,
                       ballast_format_value (metric, value).text);
}

static void
set_headline (BallastDetails *self, const BallastView *view, gint64 value, const char *what)
{
  self->headline = g_strdup (ballast_format_value (view->metric, value).text);
  self->share = g_strdup_printf (_ ("%s · %s of all %s"), what,
                                 ballast_format_share (value, view->metric->total).text,
                                 ballast_format_value (view->metric, view->metric->total).text);
}

/* A byte for each node of the base tree: whether its self is part of the selection. */
static guint8 *
dup_membership (const BallastView *view, BallastSelection selection)
{
  const BallastFiltered *filtered = view->filtered;
  guint8 *is_member = g_new0 (guint8, filtered->base->n_nodes);

  for (BallastNodeId node = 1; node < filtered->base->n_nodes; node++)
    {
      BallastNodeId shown = filtered->shaped_nodes != NULL ? filtered->shaped_nodes[node] : node;

      if (selection.node != BALLAST_NONE)
        is_member[node] = ballast_tree_contains (selection.tree, selection.node, shown);
      else
        is_member[node] = is_member[filtered->base->nodes[node].parent] ||
                          filtered->base->nodes[node].label.name == selection.name;
    }

  /* A row of the table counts only what is in view. */
  for (BallastNodeId node = 1; node < filtered->base->n_nodes && selection.node == BALLAST_NONE;
       node++)
    if (!ballast_tree_contains (filtered->shaped, view->pane.top,
                                filtered->shaped_nodes != NULL ? filtered->shaped_nodes[node]
                                                               : node))
      is_member[node] = FALSE;

  return is_member;
}

static void
add_region (BallastDetails *self, BallastCapture *capture, BallastRecordId record)
{
  guint n_regions;
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n_regions);

  for (const BallastRegion *region = regions; n_regions-- > 0; region++)
    if (region->record == record)
      {
        g_autofree char *range = g_strdup_printf (
            "0x%" G_GINT64_MODIFIER "x–0x%" G_GINT64_MODIFIER "x", region->start, region->end);

        ballast_details_add (self, BALLAST_DETAIL_FIGURE, _ ("Addresses"), range);
        if (region->detail != BALLAST_STRING_EMPTY)
          ballast_details_add (self, BALLAST_DETAIL_FIGURE, _ ("Detail"),
                               ballast_capture_get_string (capture, region->detail));
        return;
      }
}

static void
add_other_metrics (BallastDetails *self, const BallastView *view, BallastSelection selection)
{
  const BallastNodeId *record_nodes = view->filtered->item_nodes;
  g_autofree guint8 *is_member = dup_membership (view, selection);
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (BallastRecordId));

  for (BallastRecordId record = 0; record < view->filtered->n_items; record++)
    if (record_nodes[record] != BALLAST_NONE && is_member[record_nodes[record]])
      g_array_append_val (records, record);

  for (guint i = 0; i < ballast_capture_get_n_metrics (view->capture); i++)
    {
      const BallastMetric *metric = ballast_capture_get_metric (view->capture, i);
      const gint64 *values = ballast_capture_get_record_values (view->capture, i);
      gint64 sum = 0;

      for (guint j = 0; j < records->len; j++)
        sum += values[g_array_index (records, BallastRecordId, j)];
      if (metric != view->metric && !metric->total_only)
        add_value (self, metric->label, metric, sum);
    }

  if (records->len == 1)
    add_region (self, view->capture, g_array_index (records, BallastRecordId, 0));
}

static void
add_source (BallastDetails *self, BallastCapture *capture, BallastStringId name)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);

  for (const BallastFrame *frame = stacks->frames.items;
       frame < stacks->frames.items + stacks->frames.len; frame++)
    if (frame->name == name && frame->file != BALLAST_STRING_EMPTY)
      {
        ballast_details_add (self, BALLAST_DETAIL_FIGURE, _ ("Source file"),
                             ballast_capture_get_string (capture, frame->file));
        return;
      }
}

static void
add_ranked_names (BallastDetails *self,
                  const BallastView *view,
                  const char *heading,
                  const gint64 *by_name)
{
  const BallastTree *tree = view->filtered->base;
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (BallastStringId));

  for (BallastStringId name = 0; name < ballast_strings_get_n (tree->schema.strings); name++)
    if (by_name[name] != 0 &&
        (names->len < MAX_NEIGHBOURS ||
         by_name[name] > by_name[g_array_index (names, BallastStringId, names->len - 1)]))
      {
        g_array_append_val (names, name);
        ballast_sort_descending ((gpointer) names->data, names->len, by_name);
        g_array_set_size (names, MIN (names->len, MAX_NEIGHBOURS));
      }

  if (names->len > 0)
    ballast_details_add (self, BALLAST_DETAIL_HEADING, heading, NULL);
  for (guint i = 0; i < names->len; i++)
    {
      BallastStringId name = g_array_index (names, BallastStringId, i);

      ballast_details_add (self, BALLAST_DETAIL_NAME, ballast_tree_spell (tree, name),
                           ballast_format_value (view->metric, by_name[name]).text);
    }
}

/* Around the outermost occurrences of @name, as in the callers chart. */
static void
add_neighbours (BallastDetails *self, const BallastView *view, BallastStringId name)
{
  const BallastTree *tree = view->filtered->base;
  g_autofree gint64 *callers = g_new0 (gint64, ballast_strings_get_n (tree->schema.strings));
  g_autofree gint64 *callees = g_new0 (gint64, ballast_strings_get_n (tree->schema.strings));
  gboolean are_owners = ballast_view_shows_owners (view);

  for (BallastNodeId node = 1; node < tree->n_nodes; node++)
    if (tree->nodes[node].label.name == name)
      {
        if (tree->nodes[node].parent != BALLAST_NODE_ROOT)
          callers[tree->nodes[tree->nodes[node].parent].label.name] += tree->total[0][node];
        BALLAST_FOR_EACH_CHILD (child, tree, node)
          callees[tree->nodes[child].label.name] += tree->total[0][child];
        node = tree->nodes[node].end - 1;
      }

  add_ranked_names (
      self, view, are_owners ? _ ("Owned by, everywhere") : _ ("Callers, in all stacks"), callers);
  add_ranked_names (self, view, are_owners ? _ ("Owns, everywhere") : _ ("Callees, in all stacks"),
                    callees);
}

/* Gives a node of the base tree that has the name, or BALLAST_NONE. */
static BallastNodeId
add_row_figures (BallastDetails *self, const BallastView *view, BallastStringId name)
{
  guint32 row = view->rows->row_of_name[name];
  const BallastTree *base = view->filtered->base;
  BallastNodeId example = BALLAST_NONE;
  gint64 total = 0;

  if (row != BALLAST_NONE)
    {
      set_headline (self, view, view->rows->total[0][row],
                    ballast_view_shows_owners (view) ? ballast_view_get_total_label (view)
                                                     : view->metric->label);
      if (view->rows->self[0][row] != view->rows->total[0][row])
        add_value (self, _ ("Self"), view->metric, view->rows->self[0][row]);
      return view->rows->nodes[row];
    }

  for (BallastNodeId node = 1; node < base->n_nodes; node++)
    if (base->nodes[node].label.name == name)
      {
        total += base->total[0][node];
        example = node;
        node = base->nodes[node].end - 1;
      }

  set_headline (self, view, total, view->metric->label);
  return example;
}

static void
describe_selection (BallastDetails *self, const BallastView *view, BallastSelection selection)
{
  gboolean is_name = selection.node == BALLAST_NONE;
  const BallastTree *tree = is_name ? view->filtered->base : selection.tree;
  BallastNodeId node = is_name ? add_row_figures (self, view, selection.name) : selection.node;

  self->title = g_strdup (ballast_selection_get_name (selection));
  if (node == BALLAST_NONE)
    return;

  self->subtitle = g_strdup (ballast_tree_get_library (tree, node));
  if (!is_name)
    set_headline (self, view, tree->total[0][node],
                  tree->overlaps                                            ? _ ("Usage")
                  : ballast_levels_has (&view->levels, BALLAST_LEVEL_BLOCK) ? _ ("Retained")
                                                                            : view->metric->label);
  if (!is_name && ballast_tree_get_object (tree, node) != BALLAST_NONE)
    {
      ballast_details_describe_block (self, view->capture, ballast_tree_get_object (tree, node));
      return;
    }

  if (!is_name && ballast_view_has_selves (view, tree) &&
      tree->self[0][node] != tree->total[0][node])
    add_value (self, _ ("Self"), view->metric, tree->self[0][node]);
  if (view->filtered->item_nodes != NULL &&
      (is_name ? view->rows->row_of_name[selection.name] != BALLAST_NONE
               : tree == view->filtered->shaped))
    add_other_metrics (self, view, selection);
  add_source (self, view->capture, selection.name);
  ballast_details_add_meaning (self, view->capture, tree, node);

  if (ballast_levels_nest (&view->levels))
    add_neighbours (self, view, selection.name);
  if (ballast_capture_get_graph (view->capture) != NULL)
    ballast_details_list_instances (self, view->capture, selection.name);
  if (!is_name && ballast_levels_nest (&view->levels) && tree == view->pane.tree)
    ballast_details_add_ancestors (self,
                                   view->state->inverted || ballast_view_shows_owners (view)
                                       ? _ ("This path, upwards")
                                       : _ ("This stack, innermost first"),
                                   tree, node);
}

gboolean
ballast_details_are_of_capture (const BallastView *view, BallastSelection selection)
{
  return view->comparison == NULL && view->chart != BALLAST_CHART_TREND &&
         ballast_selection_get_name (selection) == NULL && view->spot.why.class_name == NULL &&
         !view->spot.has_address;
}

BallastDetails *
ballast_details_new (const BallastView *view, BallastSelection selection)
{
  BallastDetails *self = ballast_details_new_empty ();
  const char *process = ballast_capture_get_property (view->capture, "process");

  if (ballast_details_are_of_capture (view, selection))
    {
      self->title = g_strdup (process != NULL ? process : _ ("The whole capture"));
      self->headline = g_strdup (ballast_format_value (view->metric, view->metric->total).text);
      self->share = g_strdup (view->metric->label);
      ballast_details_describe_capture (self, view->capture, view->metric);
    }
  else if (view->comparison != NULL)
    ballast_details_describe_change (self, view, selection);
  else if (view->chart == BALLAST_CHART_TREND)
    ballast_details_describe_series (self, view);
  else if (ballast_selection_get_name (selection) != NULL)
    describe_selection (self, view, selection);
  else
    ballast_details_describe_spot (self, view);

  return self;
}
