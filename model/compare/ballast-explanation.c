#include "model/compare/ballast-explanation.h"

#include <math.h>

#include "model/base/ballast-sort.h"
#include "model/compare/ballast-blame.h"

/* A cause is at least this part of all that moved. */
#define LEAST_CAUSE 0.01
#define FEW_MATCH 0.25
#define MAX_CALLERS_NAMED 2
#define MAX_CALLER_DISTANCE 8

gboolean
ballast_comparison_apply_stated_rows (const BallastComparison *comparison, BallastRows *rows)
{
  const BallastComparedRow *stated = (gconstpointer) comparison->stated_rows->data;
  g_autofree guint32 *n_spellings = NULL;

  for (guint i = 0; i < comparison->stated_rows->len; i++)
    ballast_rows_ensure (rows, stated[i].name);

  n_spellings = g_new0 (guint32, (gsize) rows->n_rows * comparison->runs.n_captures + 1);
  for (guint i = 0; i < comparison->stated_rows->len; i++)
    {
      guint32 row = rows->row_of_name[stated[i].name];
      gint64 *self = &rows->self[comparison->run_column + stated[i].run][row];
      gboolean is_first =
          n_spellings[(gsize) row * comparison->runs.n_captures + stated[i].run]++ == 0;

      if (stated[i].self != BALLAST_UNKNOWN)
        *self = (is_first ? 0 : *self) + stated[i].self;
    }

  /* The totals of names that were merged may overlap, so there the stacks' total stays. */
  for (guint i = 0; i < comparison->stated_rows->len; i++)
    {
      guint32 row = rows->row_of_name[stated[i].name];
      guint column = comparison->run_column + stated[i].run;

      if (stated[i].total != BALLAST_UNKNOWN &&
          n_spellings[(gsize) row * comparison->runs.n_captures + stated[i].run] == 1)
        rows->total[column][row] = stated[i].total;
      rows->total[column][row] = MAX (rows->total[column][row], rows->self[column][row]);
      ballast_comparison_average (comparison, rows->self, row);
      ballast_comparison_average (comparison, rows->total, row);
    }

  return comparison->stated_rows->len > 0;
}

static gint64
get_delta (gint64 *const *columns, guint32 index)
{
  return columns[BALLAST_COLUMN_B][index] - columns[BALLAST_COLUMN_A][index];
}

static BallastChange
judge (const BallastExplanation *self,
       const BallastComparison *comparison,
       gint64 *const *columns,
       guint32 row)
{
  BallastChange total = ballast_change_at (comparison, self->rows->total, row, TRUE);
  BallastChange own = ballast_change_at (comparison, columns, row, FALSE);

  if (own.delta == 0)
    return own;

  /* A name that a pruned report does list has the figure that it lists. */
  if (total.verdict >= BALLAST_VERDICT_NEW && own.verdict != BALLAST_VERDICT_NOISE)
    own.verdict = total.verdict;
  else if (own.verdict == BALLAST_VERDICT_UNLISTED && ABS (own.delta) <= own.noise)
    own.verdict = BALLAST_VERDICT_NOISE;

  return ballast_change_of_name (comparison, self->rows->names[row], own);
}

BallastChange
ballast_explanation_judge_row (const BallastExplanation *self,
                               const BallastComparison *comparison,
                               guint32 row)
{
  return judge (self, comparison, self->own, row);
}

static void
charge (BallastExplanation *self, const BallastTree *tree, const GArray *blames)
{
  for (guint column = 0; column < tree->schema.n_columns; column++)
    self->charged[column] =
        g_memdup2 (self->rows->self[column], (self->rows->n_rows + 1) * sizeof (gint64));

  for (guint i = 0; i < blames->len; i++)
    {
      BallastBlame blame = g_array_index (blames, BallastBlame, i);
      guint32 from = self->rows->row_of_name[tree->nodes[blame.node].label.name],
              to = self->rows->row_of_name[tree->nodes[blame.blamed].label.name];

      for (guint column = 0;
           column < tree->schema.n_columns && from != BALLAST_NONE && to != BALLAST_NONE; column++)
        {
          self->charged[column][from] -= tree->self[column][blame.node];
          self->charged[column][to] += tree->self[column][blame.node];
        }
    }
}

/* Ties go by name, so that swapping the sides changes no order. */
static gboolean
outranks (const BallastTree *tree, BallastCause a, BallastCause b)
{
  return ABS (a.delta) != ABS (b.delta)
             ? ABS (a.delta) > ABS (b.delta)
             : strcmp (ballast_tree_spell (tree, a.name), ballast_tree_spell (tree, b.name)) < 0;
}

/* What only moved into or out of a pruned report's remainder did neither, so all that is one. */
static void
sum_apart (BallastExplanation *self, const BallastComparison *comparison, gint64 *const *columns)
{
  gboolean is_pruned =
      comparison->is_pruned[BALLAST_SIDE_A] || comparison->is_pruned[BALLAST_SIDE_B];
  gint64 unlisted = 0;

  for (guint32 row = 0; row < self->rows->n_rows; row++)
    if (is_pruned && judge (self, comparison, columns, row).verdict == BALLAST_VERDICT_UNLISTED)
      unlisted += get_delta (columns, row);
    else
      *(get_delta (columns, row) > 0 ? &self->grew : &self->shrank) += get_delta (columns, row);

  *(unlisted > 0 ? &self->grew : &self->shrank) += unlisted;
}

static void
find_causes (BallastExplanation *self,
             const BallastComparison *comparison,
             const BallastTree *tree,
             gint64 *const *columns)
{
  sum_apart (self, comparison, columns);
  for (guint32 row = 0; row < self->rows->n_rows; row++)
    {
      BallastCause cause = { self->rows->names[row], get_delta (columns, row) };
      guint place = self->n_causes;

      if (cause.delta == 0 ||
          fabs ((double) cause.delta) <
              LEAST_CAUSE * ((double) self->grew - (double) self->shrank) ||
          !ballast_change_is_real (judge (self, comparison, columns, row)))
        continue;

      for (; place > 0 && outranks (tree, cause, self->causes[place - 1]); place--)
        if (place < BALLAST_MAX_CAUSES)
          self->causes[place] = self->causes[place - 1];
      if (place < BALLAST_MAX_CAUSES)
        self->causes[place] = cause;
      self->n_causes = MIN (self->n_causes + 1, BALLAST_MAX_CAUSES);
    }

  self->rest = self->whole.delta;
  for (guint i = 0; i < self->n_causes; i++)
    self->rest -= self->causes[i].delta;
}

/* Moves each of @blames up to its caller, and gives whether those have different names. */
static gboolean
climb (const BallastTree *tree, GArray *blames)
{
  BallastBlame *all = (gpointer) blames->data;
  gboolean have_parted = FALSE;

  for (guint i = 0; i < blames->len; i++)
    {
      all[i].blamed = tree->nodes[all[i].blamed].parent;
      have_parted |= tree->nodes[all[i].blamed].label.name != tree->nodes[all[0].blamed].label.name;
    }

  return have_parted;
}

/* A caller that every stack shares tells nothing, so this looks at where the stacks first part. */
static BallastStringId
find_main_caller (const BallastTree *tree, const GArray *blames, BallastCause cause)
{
  guint32 n_names = ballast_strings_get_n (tree->schema.strings), n_main = 0;
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (BallastBlame));
  g_autofree gint64 *deltas = g_new0 (gint64, n_names);
  BallastStringId main_caller = BALLAST_STRING_EMPTY;

  for (guint i = 0; i < blames->len; i++)
    if (tree->nodes[g_array_index (blames, BallastBlame, i).blamed].label.name == cause.name)
      g_array_append_val (own, g_array_index (blames, BallastBlame, i));

  for (guint distance = 1; !climb (tree, own); distance++)
    if (distance == MAX_CALLER_DISTANCE)
      return BALLAST_STRING_EMPTY;

  for (guint i = 0; i < own->len; i++)
    deltas[tree->nodes[g_array_index (own, BallastBlame, i).blamed].label.name] +=
        get_delta (tree->self, g_array_index (own, BallastBlame, i).node);
  for (BallastStringId name = 0; name < n_names; name++)
    if (fabs ((double) deltas[name] / (double) cause.delta - 1) < 0.1)
      {
        main_caller = name;
        n_main++;
      }

  return n_main == 1 && main_caller != cause.name ? main_caller : BALLAST_STRING_EMPTY;
}

static void
measure_match (BallastExplanation *self, gboolean is_whole)
{
  double all[BALLAST_N_SIDES] = { 0 }, matched[BALLAST_N_SIDES] = { 0 }, sum;

  for (guint32 row = 0; row < self->rows->n_rows; row++)
    for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
      {
        double weight = fabs ((double) self->own[BALLAST_COLUMN_A + side][row]);

        all[side] += weight;
        if (self->rows->total[BALLAST_COLUMN_A][row] != 0 &&
            self->rows->total[BALLAST_COLUMN_B][row] != 0)
          matched[side] += weight;
      }

  sum = all[BALLAST_SIDE_A] + all[BALLAST_SIDE_B];
  self->matched = sum > 0 ? (matched[BALLAST_SIDE_A] + matched[BALLAST_SIDE_B]) / sum : 1;
  self->are_unlike = is_whole && matched[BALLAST_SIDE_A] < all[BALLAST_SIDE_A] * FEW_MATCH &&
                     matched[BALLAST_SIDE_B] < all[BALLAST_SIDE_B] * FEW_MATCH;
}

static void
order_rows (BallastExplanation *self, const BallastComparison *comparison)
{
  const BallastRows *rows = self->rows;
  g_autofree gint64 *own_sizes = g_new0 (gint64, rows->n_rows + 1);
  g_autofree gint64 *total_sizes = g_new0 (gint64, rows->n_rows + 1);
  g_autoptr (GArray) unchanged = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint count = comparison->count_column;

  for (guint32 row = 0; row < rows->n_rows; row++)
    {
      own_sizes[row] = ABS (get_delta (self->own, row));
      total_sizes[row] = ABS (get_delta (rows->total, row));
      if (own_sizes[row] != 0 || total_sizes[row] != 0 || get_delta (rows->self, row) != 0 ||
          (count != BALLAST_NONE && self->own[count][row] != self->own[count + 1][row]))
        g_array_append_val (self->order, row);
      else if (rows->total[BALLAST_COLUMN_B][row] != 0)
        g_array_append_val (unchanged, row);
    }

  self->n_changed = self->order->len;
  ballast_sort_descending ((gpointer) self->order->data, self->order->len, total_sizes);
  ballast_sort_descending ((gpointer) self->order->data, self->order->len, own_sizes);
  ballast_sort_descending ((gpointer) unchanged->data, unchanged->len, self->own[BALLAST_COLUMN_B]);
  g_array_append_vals (self->order, unchanged->data, unchanged->len);
}

/* By each run's share of its total, so that the whole comes out as the files have it. */
static BallastChange
measure_recorded (const BallastComparison *comparison, const gint64 *whole)
{
  BallastChange change = { .spreads = { BALLAST_UNKNOWN, BALLAST_UNKNOWN } };
  double means[BALLAST_N_SIDES] = { 0 };

  for (guint run = 0; run < comparison->runs.n_captures; run++)
    {
      BallastSide side = ballast_runs_get_side (&comparison->runs, run);
      guint column = comparison->run_column + run;

      if (comparison->totals[column] != 0)
        means[side] += (double) whole[column] / (double) comparison->totals[column] *
                       comparison->recorded_totals[run] /
                       ballast_runs_count (&comparison->runs, side);
    }

  for (BallastSide side = 0; side < BALLAST_N_SIDES; side++)
    change.values[side] = llround (CLAMP (means[side], -4e18, 4e18));
  change.delta = change.values[BALLAST_SIDE_B] - change.values[BALLAST_SIDE_A];
  change.verdict = change.delta == 0  ? BALLAST_VERDICT_SAME
                   : change.delta > 0 ? BALLAST_VERDICT_GREW
                                      : BALLAST_VERDICT_SHRANK;
  return change;
}

BallastExplanation *
ballast_explanation_new (const BallastComparison *comparison,
                         const BallastTree *tree,
                         BallastNodeId top,
                         const guint8 *included,
                         BallastRows *rows,
                         const gint64 *whole,
                         gboolean are_owners)
{
  BallastExplanation *self = g_atomic_rc_box_new0 (BallastExplanation);
  g_autoptr (GArray) blames = ballast_assign_blame (comparison, tree, top, included, are_owners);

  self->rows = ballast_rows_ref (rows);
  self->order = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->whole = ballast_change_judge (comparison, whole, top != BALLAST_NODE_ROOT);
  self->recorded = measure_recorded (comparison, whole);
  self->recorded_metric.unit = comparison->metric.unit;
  if (blames != NULL)
    charge (self, tree, blames);

  /* A table of classes keeps each class's own bytes and count. */
  self->charges_callers = blames != NULL && !are_owners;
  memcpy (self->own, self->charges_callers ? self->charged : rows->self, sizeof self->own);

  find_causes (self, comparison, tree, blames != NULL ? self->charged : rows->self);
  for (guint i = 0; i < MIN (self->n_causes, MAX_CALLERS_NAMED) && blames != NULL; i++)
    self->causes[i].caller = find_main_caller (tree, blames, self->causes[i]);
  measure_match (self, top == BALLAST_NODE_ROOT && included == NULL);
  order_rows (self, comparison);
  return self;
}

BallastExplanation *
ballast_explanation_ref (BallastExplanation *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_explanation (gpointer data)
{
  BallastExplanation *self = data;

  for (guint column = 0; column < BALLAST_MAX_COLUMNS; column++)
    g_free (self->charged[column]);

  g_array_unref (self->order);
  ballast_rows_unref (self->rows);
}

void
ballast_explanation_unref (BallastExplanation *self)
{
  g_atomic_rc_box_release_full (self, clear_explanation);
}
