/* Rebuilds call stacks from a report's trees, which repeat every sample once for each function
 * on its stack: A;B;C is printed in the tree of A, again as B;C in the tree of B, and so on.
 *
 * So paths are taken longest first. The weight that a path has left is a real stack, and is
 * taken off its tails. What rounding could explain is doubtful, and only used where the
 * table's self, to which the stacks of each function are then fitted, asks for more.
 */

#include "importers/android/ballast-simpleperf-stacks.h"

#include <math.h>
#include <stdlib.h>

#include "importers/recording/ballast-android-names.h"

/* Rows and stacks that round to nothing keep their place, since samples are spread over them. */
#define LEAST_WEIGHT 1e-6

/* The bases of callee trees depend on the stacks, and settle in a few rounds. */
#define CALLEE_ROUNDS 4

typedef struct
{
  double printed;
  double copied; /* the weight of longer stacks that is in @printed too */
  double own_variance;
  double copied_variance;
} Tail;

typedef struct
{
  BallastStackId latest; /* the stack in which it was last met */
  guint32 n_met;         /* how often in that stack */
  double outermost;      /* the weight of longer stacks that have it only as their last frame */
} Visit;

typedef struct
{
  BallastSimpleperfBlock *block;
  Tail *tails;
  Visit *visits;
  double unrepeated; /* the weight of stacks that some tree should have repeated, and does not */
} Rebuild;

static gboolean
is_thread_start (const BallastSimpleperfBlock *block, BallastSimpleperfFunctionId function)
{
  return ballast_android_is_thread_start (
      ballast_builder_get_span (block->builder, block->functions.items[function].name));
}

gboolean
ballast_simpleperf_seems_callee (const BallastSimpleperfBlock *block)
{
  /* A leaf with no tree fits both, as its stacks may have one frame; so it counts for little. */
  const gint64 proof = 8, hint = 1;
  double rounding = block->self_rounding + block->total_rounding;
  gint64 for_callee = 0;

  for (guint32 i = 0; i < block->rows.len; i++)
    {
      const BallastSimpleperfRow *row = &block->rows.items[i];
      double below = (double) (row->total - row->self);

      /* The last row's tree may have been cut off. */
      if (row->tree == BALLAST_SIMPLEPERF_TREE_NONE && row->total > 0 && i + 1 < block->rows.len)
        for_callee += below > 1.5 * rounding ? proof : -hint;
      else if (row->tree == BALLAST_SIMPLEPERF_TREE_PRINTED && row->recursive_share == 0 &&
               !block->has_old_trees &&
               (row->branch_share - 0.1) * (double) row->total > below + rounding)
        for_callee += proof;
    }

  for (guint32 i = 0; i < block->functions.len; i++)
    {
      const BallastSimpleperfFunction *function = &block->functions.items[i];

      if (function->is_child != function->is_parent && is_thread_start (block, i))
        for_callee += function->is_child ? proof : -proof;
    }

  return for_callee > 0;
}

static double
get_noise (double variance)
{
  return 1.5 * sqrt (variance);
}

/* A sample of a recursive function is both in its tree and in its self. */
static double
get_caller_base (const BallastSimpleperfRow *row)
{
  double total = (double) row->total, most = total + (double) row->self;

  return total < most * (1 - row->recursive_share) ? total / (1 - row->recursive_share) : most;
}

/* Every sample is in the tree, and those of self count again; but not where it had no caller. */
static double
get_callee_base (const Rebuild *self, const BallastSimpleperfRow *row)
{
  const BallastSimpleperfBlock *block = self->block;
  double own = (double) row->self, base = (double) row->total + own;
  double own_share = 1 - row->branch_share;
  double least_own_share = own_share - row->n_branches * BALLAST_SIMPLEPERF_ROUNDING;

  if (block->is_pruned)
    return base;

  if (block->functions.items[row->function].n_rows == 1)
    base = MAX (base - self->visits[row->function].outermost, own);

  /* Stacks of one frame are in no tree, and only show in the share that is left for self. */
  if (least_own_share > 0 &&
      (own + block->self_rounding) / least_own_share < base - 2 * block->total_rounding)
    return own / own_share;

  return base;
}

static void
weigh_paths (Rebuild *self)
{
  const BallastSimpleperfBlock *block = self->block;

  memset (self->tails, 0, block->tails.stacks.len * sizeof (Tail));
  for (guint32 i = 0; i < block->paths.len; i++)
    {
      const BallastSimpleperfPath *path = &block->paths.items[i];
      const BallastSimpleperfRow *row = &block->rows.items[path->row];
      double base, error, rounding = block->total_rounding;

      /* A cut path of callers still has its leaf; one of callees does not. */
      if (path->is_cut && !block->is_callee)
        continue;

      if (block->has_old_trees)
        base = (double) (block->is_callee ? row->total : row->total - row->self);
      else
        base = block->is_callee ? get_callee_base (self, row) : get_caller_base (row);
      if (block->is_callee || row->recursive_share > 0)
        rounding += block->total_rounding;

      error = path->error * base + path->share * rounding;
      self->tails[path->tail].printed += path->share * MAX (base, LEAST_WEIGHT);
      self->tails[path->tail].own_variance += error * error;
    }

  memset (self->visits, 0, block->functions.len * sizeof (Visit));
}

/* Whether the tree of the function at @tail repeats the stack being walked. A tree starts at
 * its function's first occurrence; but a name in several libraries has a tree for each.
 */
static gboolean
is_copy (Rebuild *self, BallastStackId stack, BallastStackId tail, double weight)
{
  BallastSimpleperfFunctionId id = self->block->tails.stacks.items[tail].frame;
  Visit *visit = &self->visits[id];

  if (visit->latest != stack)
    {
      visit->latest = stack;
      visit->n_met = 1;
      return TRUE;
    }

  if (visit->n_met >= self->block->functions.items[id].n_rows ||
      self->tails[tail].printed - self->tails[tail].copied <= fabs (weight) / 2)
    return FALSE;

  visit->n_met++;
  return TRUE;
}

/* Takes @weight off the tails of @stack, and gives the last function of its path. */
static BallastSimpleperfFunctionId
subtract_from_tails (Rebuild *self, BallastStackId stack, double weight)
{
  const BallastStack *links = self->block->tails.stacks.items;
  BallastStackId tail = stack;
  gboolean lacks_copy = FALSE;

  is_copy (self, stack, stack, weight);
  while (links[tail].parent != BALLAST_STACK_ROOT)
    {
      const BallastSimpleperfFunction *function;

      tail = links[tail].parent;
      if (weight == 0 || !is_copy (self, stack, tail, weight))
        continue;

      function = &self->block->functions.items[links[tail].frame];
      self->tails[tail].copied += weight;
      self->tails[tail].copied_variance += self->tails[stack].own_variance;
      if (links[tail].parent == BALLAST_STACK_ROOT)
        self->visits[links[tail].frame].outermost += weight;
      else if (self->tails[tail].printed == 0 && function->n_trees > 0)
        lacks_copy |= function->n_trees == function->n_rows;
    }

  self->unrepeated += lacks_copy ? weight : 0;
  return links[tail].frame;
}

static void
add_stack (BallastSimpleperfBlock *block, BallastSimpleperfStack stack)
{
  ballast_check_memory (block->builder, ballast_array_append (&block->stacks, stack));
}

static void
peel (Rebuild *self)
{
  BallastSimpleperfBlock *block = self->block;

  /* A tail has a lower id than every path that ends in it. */
  block->stacks.len = 0;
  self->unrepeated = 0;
  for (BallastStackId id = block->tails.stacks.len - 1; id > 0; id--)
    {
      const Tail *tail = &self->tails[id];
      BallastSimpleperfStack stack = { .tail = id,
                                       .weight = tail->printed - tail->copied,
                                       .variance = tail->own_variance + tail->copied_variance };
      double noise = get_noise (stack.variance) + tail->printed * 1e-9;
      BallastSimpleperfFunctionId last;

      if (tail->printed == 0 || stack.weight < -noise ||
          (block->has_old_trees && tail->copied > 0 && !block->is_callee))
        continue;

      /* Among callers a doubtful rest is mostly noise. Among callees it is often a small self
       * below much else, and taking it off keeps the noise of all that from moving on.
       */
      stack.is_doubtful = tail->copied != 0 && stack.weight <= noise;
      last =
          subtract_from_tails (self, id, stack.is_doubtful && !block->is_callee ? 0 : stack.weight);
      stack.leaf = block->is_callee ? block->tails.stacks.items[id].frame : last;
      if (stack.is_doubtful)
        stack.weight = MAX (stack.weight, noise * 1e-3);
      add_stack (block, stack);
    }
}

static int
compare_stacks (const void *a, const void *b)
{
  const BallastSimpleperfStack *first = a, *second = b;

  if (first->leaf != second->leaf)
    return first->leaf < second->leaf ? -1 : 1;
  return (first->tail < second->tail) - (first->tail > second->tail);
}

static void
sort_stacks (BallastSimpleperfBlock *block)
{
  if (block->stacks.len > 0)
    qsort (block->stacks.items, block->stacks.len, sizeof (BallastSimpleperfStack), compare_stacks);
}

static gboolean
is_root (const BallastSimpleperfBlock *block, BallastSimpleperfFunctionId id)
{
  const BallastSimpleperfFunction *function = &block->functions.items[id];

  return is_thread_start (block, id) ||
         (block->is_callee ? function->is_child && !function->is_parent
                           : function->is_parent && !function->is_child);
}

static void
add_lone_frame (BallastSimpleperfBlock *block, BallastSimpleperfFunctionId id, double weight)
{
  add_stack (block, (BallastSimpleperfStack){
                        .tail = ballast_simpleperf_block_push (block, BALLAST_STACK_ROOT, id),
                        .leaf = id,
                        .weight = MAX (weight, LEAST_WEIGHT),
                        .lacks_callers = !is_root (block, id),
                    });
}

/* Fits the stacks from @start to @end, which all end in one function, to its self.
 * Gives the weight that they cannot account for.
 */
static double
fit_stacks (BallastSimpleperfBlock *block,
            BallastSimpleperfFunction *function,
            guint32 start,
            guint32 end)
{
  BallastSimpleperfStack *stacks = block->stacks.items;
  double rounding = block->self_rounding * function->n_rows;
  double sure = 0, error = 0, doubtful = 0, doubtful_error = 0, missing, filled = 0;

  for (guint32 i = start; i < end; i++)
    {
      *(stacks[i].is_doubtful ? &doubtful : &sure) += stacks[i].weight;
      *(stacks[i].is_doubtful ? &doubtful_error : &error) += get_noise (stacks[i].variance);
    }

  missing = (double) function->self - sure;
  if (sure == 0 || missing > error + rounding)
    filled = MAX (MIN (missing, doubtful + doubtful_error), doubtful * LEAST_WEIGHT);
  for (guint32 i = start; i < end; i++)
    if (stacks[i].is_doubtful)
      stacks[i].weight *= filled / doubtful;

  /* A share of a share has more digits than the row of a small function. */
  if (function->n_rows == 1 && sure > 0 && error < rounding / 2 &&
      fabs (missing) <= rounding + error)
    {
      function->self =
          ballast_simpleperf_take_share (block->n_events, sure / (double) block->n_events);
      block->rows.items[function->first_row].self = function->self;
    }

  missing -= filled;
  return missing > error + rounding + 0.5 && !block->has_old_trees ? missing : 0;
}

static gboolean
was_sampled (const BallastSimpleperfBlock *block, const BallastSimpleperfFunction *function)
{
  for (guint32 i = function->first_row; i != BALLAST_NONE; i = block->rows.items[i].next)
    if (block->rows.items[i].self > 0 || block->rows.items[i].samples > 0)
      return TRUE;

  return FALSE;
}

static void
fit_to_rows (BallastSimpleperfBlock *block)
{
  guint32 n_stacks = block->stacks.len, end = 0;

  for (BallastSimpleperfFunctionId id = 0; id < block->functions.len; id++)
    {
      BallastSimpleperfFunction *function = &block->functions.items[id];
      guint32 start = end;
      double missing;

      while (end < n_stacks && block->stacks.items[end].leaf == id)
        end++;
      if (function->n_rows == 0)
        continue;

      missing = fit_stacks (block, function, start, end);
      if (missing > 0 || (start == end && was_sampled (block, function)))
        add_lone_frame (block, id, missing);
    }
}

/* A limit or a cut removes rows whose functions the trees still show. They
 * keep the trees' weights, as far as the rows leave room in the total.
 */
static void
weigh_functions_without_rows (BallastSimpleperfBlock *block)
{
  gint64 room = MAX (block->n_events, 0);
  double wanted = 0;

  for (guint32 i = 0; i < block->functions.len; i++)
    room -= MIN (room, block->functions.items[i].self);

  for (guint32 i = 0; i < block->stacks.len; i++)
    {
      BallastSimpleperfStack *stack = &block->stacks.items[i];

      if (block->functions.items[stack->leaf].n_rows > 0)
        continue;
      if (stack->is_doubtful)
        stack->weight = 0;
      wanted += stack->weight;
    }

  wanted = MAX (wanted, (double) room);
  for (guint32 i = 0; i < block->stacks.len && room > 0; i++)
    {
      const BallastSimpleperfStack *stack = &block->stacks.items[i];
      BallastSimpleperfFunction *function = &block->functions.items[stack->leaf];

      if (function->n_rows == 0)
        function->self += MIN (ballast_simpleperf_take_share (room, stack->weight / wanted),
                               room - function->self);
    }
}

/* In a pruned report, a stack that starts at a function with callers has most likely lost them. */
static void
mark_cut_stacks (BallastSimpleperfBlock *block)
{
  const BallastStack *links = block->tails.stacks.items;

  for (guint32 i = 0; i < block->stacks.len; i++)
    {
      BallastSimpleperfStack *stack = &block->stacks.items[i];
      BallastStackId outermost = stack->tail;

      while (block->is_callee && links[outermost].parent != BALLAST_STACK_ROOT)
        outermost = links[outermost].parent;
      stack->lacks_callers = !is_root (block, links[outermost].frame);
    }
}

void
ballast_simpleperf_rebuild_stacks (BallastSimpleperfBlock *block)
{
  g_autofree Tail *tails = ballast_try_new (Tail, block->tails.stacks.len);
  g_autofree Visit *visits = ballast_try_new0 (Visit, block->functions.len);
  Rebuild rebuild = { block, tails, visits };

  if (!ballast_check_memory (block->builder, tails != NULL && visits != NULL))
    return;

  for (guint i = 0; i < (block->is_callee ? CALLEE_ROUNDS : 1); i++)
    {
      weigh_paths (&rebuild);
      peel (&rebuild);
    }

  /* --max-stack may leave no other trace. */
  block->is_pruned |= rebuild.unrepeated > 0.01 * (double) block->listed;
  if (block->is_pruned)
    mark_cut_stacks (block);
  sort_stacks (block);
  fit_to_rows (block);
  weigh_functions_without_rows (block);
  sort_stacks (block);
}
