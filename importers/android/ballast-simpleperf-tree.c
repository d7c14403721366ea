/* The tree under a row of "simpleperf report -g":
 *
 *        |
 *        -- Update
 *           |
 *           |--70.00%-- Animate
 *           |           Blend
 *           |    |--20.00%-- [hit in function]
 *           |    |
 *           |     --80.00%-- Lerp
 *           |
 *            --10.00%-- Cull
 *
 * A percentage is of the parent, and a bare "-- " is all of it. Blend is not beside Animate but
 * below it, with the same weight. Limits remove branches without a word, but leave traces: shares
 * that do not add up, and a bar that leads to no sibling.
 */

#include "importers/android/ballast-simpleperf-tree.h"

#include <glib/gi18n.h>

#define ROOT_COLUMN 7
#define COLUMNS_PER_LEVEL 5

/* Twice the addresses that fit in a sample record. */
#define MAX_FRAMES 16384

/* A branch printed as 0.00% has samples all the same. */
#define LEAST_SHARE 1e-9

/* Old trees leave out what ends in an inner node. The table's self corrects this guess. */
#define OLD_ENDING_SHARE 0.1

typedef struct
{
  gsize column;
  guint32 n_frames; /* in the path down to its own last one */
  double share;     /* of the tree's base */
  double error;

  /* Shares of this node. */
  double ending;
  double branching;
  guint32 n_branches;
  gboolean has_ending;
  gboolean awaits_branch;
} Node;

struct _BallastSimpleperfTree
{
  BallastSimpleperfBlock *block;
  guint32 row;
  gboolean may_continue; /* the latest line was a frame of the innermost node */
  GArray *nodes;         /* from the root to the latest */
  GArray *frames;        /* their functions */
};

BallastSimpleperfTree *
ballast_simpleperf_tree_new (BallastSimpleperfBlock *block)
{
  BallastSimpleperfTree *self = g_new0 (BallastSimpleperfTree, 1);

  self->block = block;
  self->row = BALLAST_NONE;
  self->nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  self->frames = g_array_new (FALSE, FALSE, sizeof (BallastSimpleperfFunctionId));
  return self;
}

void
ballast_simpleperf_tree_free (BallastSimpleperfTree *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->frames);
  g_free (self);
}

static Node *
get_innermost (BallastSimpleperfTree *self)
{
  return &g_array_index (self->nodes, Node, self->nodes->len - 1);
}

static BallastSimpleperfFunctionId
get_frame (BallastSimpleperfTree *self, guint index)
{
  return g_array_index (self->frames, BallastSimpleperfFunctionId, index);
}

static BallastSimpleperfFunction *
get_last_function (BallastSimpleperfTree *self)
{
  return &self->block->functions.items[get_frame (self, self->frames->len - 1)];
}

/* Adds the path to the innermost node, with @part of that node's weight. */
static void
add_path (BallastSimpleperfTree *self, double part, double rounding, gboolean is_cut)
{
  const Node *node = get_innermost (self);
  BallastSimpleperfPath path = {
    .row = self->row,
    .share = node->share * part,
    .error = node->error * part + node->share * rounding,
    .is_cut = is_cut,
  };

  for (guint i = node->n_frames; i > 0; i--)
    path.tail = ballast_simpleperf_block_push (self->block, path.tail, get_frame (self, i - 1));

  if (!is_cut && get_frame (self, node->n_frames - 1) == get_frame (self, 0))
    self->block->rows.items[self->row].recursive_share += path.share;
  ballast_check_memory (self->block->builder, ballast_array_append (&self->block->paths, path));
}

static void
add_paths_of_branch (BallastSimpleperfTree *self, const Node *node)
{
  double rest = 1 - node->ending - node->branching;
  double rounding = (node->n_branches + 1) * BALLAST_SIMPLEPERF_ROUNDING * 1.001;

  if (node->n_branches == 0 && !node->has_ending)
    {
      add_path (self, 1, 0, FALSE);
      return;
    }

  if (node->has_ending)
    add_path (self, node->ending, BALLAST_SIMPLEPERF_ROUNDING, FALSE);
  else if (self->block->has_old_trees)
    add_path (self, OLD_ENDING_SHARE, 0, FALSE);

  if (rest > rounding)
    add_path (self, rest, rounding, TRUE);
  self->block->is_pruned |= ABS (rest) > rounding || node->n_branches == 0;
}

static void
close_node (BallastSimpleperfTree *self)
{
  BallastSimpleperfRow *row = &self->block->rows.items[self->row];
  const Node *node = get_innermost (self);

  self->block->is_pruned |= node->awaits_branch;
  if (self->nodes->len > 1)
    add_paths_of_branch (self, node);
  else
    {
      row->branch_share = node->branching;
      row->n_branches = node->n_branches;
    }

  g_array_set_size (self->nodes, self->nodes->len - 1);
  g_array_set_size (self->frames, self->nodes->len > 0 ? get_innermost (self)->n_frames : 0);
}

void
ballast_simpleperf_tree_move_to (BallastSimpleperfTree *self, guint32 row)
{
  while (self->nodes->len > 0)
    close_node (self);

  self->row = row;
  self->may_continue = FALSE;
}

void
ballast_simpleperf_tree_end_file (BallastSimpleperfTree *self)
{
  /* Without a row to bear it out, the last frame may be a leaf only because the file stops. */
  if (self->nodes->len > 1 && get_last_function (self)->n_rows == 0 &&
      !get_innermost (self)->has_ending)
    get_innermost (self)->n_branches++;

  ballast_simpleperf_tree_move_to (self, BALLAST_NONE);
}

static void
add_frame (BallastSimpleperfTree *self, BallastSpan name)
{
  BallastSimpleperfFunctionId function;

  if (self->frames->len == MAX_FRAMES)
    {
      ballast_builder_fail (self->block->builder, BALLAST_ERROR_LIMIT,
                            _ ("A call graph is more than 16,384 frames deep, which no simpleperf "
                               "sample can be. Run “simpleperf report” again."));
      return;
    }

  function = ballast_simpleperf_block_intern_function (self->block,
                                                       get_last_function (self)->thread, name);
  get_last_function (self)->is_parent = TRUE;
  g_array_append_val (self->frames, function);
  get_last_function (self)->is_child = TRUE;
  get_innermost (self)->n_frames = self->frames->len;
  self->may_continue = TRUE;
}

static gboolean
open_root (BallastSimpleperfTree *self, BallastSpan text, gsize column)
{
  BallastSimpleperfRow *row = &self->block->rows.items[self->row];
  Node root = { .column = column, .n_frames = 1, .share = 1, .awaits_branch = TRUE };

  if (ballast_span_is (text, "[skipped in brief callgraph mode]"))
    {
      row->tree = BALLAST_SIMPLEPERF_TREE_SKIPPED;
      self->block->is_brief = TRUE;
      self->block->has_trees = TRUE;
      return TRUE;
    }

  if (column != ROOT_COLUMN || !ballast_span_starts_with (text, "-- "))
    return FALSE;

  row->tree = BALLAST_SIMPLEPERF_TREE_PRINTED;
  self->block->has_trees = TRUE;
  g_array_append_val (self->nodes, root);
  g_array_append_val (self->frames, row->function);
  return TRUE;
}

static gboolean
open_branch (BallastSimpleperfTree *self, BallastSpan text, gsize column, gboolean has_sibling)
{
  double part = 1, rounding = 0;
  Node *parent, node;

  if (!ballast_span_eat (&text, " "))
    {
      if (!ballast_simpleperf_eat_share (&text, &part) || !ballast_span_eat (&text, "-- "))
        return FALSE;
      part = MAX (part, LEAST_SHARE);
      rounding = BALLAST_SIMPLEPERF_ROUNDING;
    }

  while (get_innermost (self)->column >= column)
    close_node (self);

  parent = get_innermost (self);
  parent->awaits_branch = has_sibling;
  if (ballast_span_is (text, "[hit in function]"))
    {
      parent->ending = part;
      parent->has_ending = TRUE;
      return TRUE;
    }

  /* Old trees put a branch under its parent's name. */
  self->block->has_old_trees |=
      self->nodes->len > 1 && column - parent->column != COLUMNS_PER_LEVEL;
  parent->branching += part;
  parent->n_branches++;
  node = (Node){
    .column = column,
    .n_frames = parent->n_frames,
    .share = parent->share * part,
    .error = parent->error * part + parent->share * rounding,
  };
  g_array_append_val (self->nodes, node);
  add_frame (self, text);
  return TRUE;
}

gboolean
ballast_simpleperf_tree_read_line (BallastSimpleperfTree *self, BallastSpan line)
{
  gboolean may_continue = self->may_continue;
  BallastSpan text;
  gsize column = 0;

  while (column < line.len && (line.data[column] == ' ' || line.data[column] == '|'))
    column++;

  text = ballast_span_from (line, column);
  self->may_continue = FALSE;
  if (text.len == 0 || self->row == BALLAST_NONE)
    return TRUE;
  if (self->nodes->len == 0)
    return open_root (self, text, column);
  if (column <= ROOT_COLUMN)
    return FALSE;
  if (ballast_span_eat (&text, "--"))
    return open_branch (self, text, column, line.data[column - 1] == '|');

  if (may_continue)
    add_frame (self, text);
  return may_continue;
}
