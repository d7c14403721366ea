#include "model/compare/ballast-blame.h"

#include <math.h>

#include "model/code/ballast-code-signs.h"

#define MAX_WRAPPERS 8

/* A function that holds this much of everything, on behalf of so many callers, is a wrapper. */
#define NEARLY_ALL 0.9
#define MOST 0.5
#define MANY_CALLERS 3

/* One with a single caller may be the inside of a wrapper, but only if nothing bypasses it. */
#define ALL 0.99

typedef struct
{
  const BallastTree *tree;
  BallastNodeId top;
  gboolean are_owners;
  gboolean is_memory;
  guint8 *passes;         /* by name, from the enum below */
  BallastNodeId *answers; /* by node, once worked out; 0 before */
  GArray *blames;
  BallastNodeId *lifts; /* by node: the nearest at or above it that is the user's, or 0 */
} Blamer;

enum
{
  KEEPS = BALLAST_IS_NO_ALLOCATOR,
  SUSPECTED = BALLAST_MAY_BE_ALLOCATOR,
  PASSES = BALLAST_IS_ALLOCATOR,
};

static gboolean
passes_blame (const Blamer *self, BallastNodeId node)
{
  return self->passes[self->tree->nodes[node].label.name] == PASSES;
}

/* In the order in which the texts are stored, which is far quicker than the tree's. */
static void
read_names (Blamer *self)
{
  const BallastTree *tree = self->tree;
  guint32 n_strings = ballast_strings_get_n (tree->schema.strings);
  g_autofree BallastStringId *libraries = g_new0 (BallastStringId, n_strings);

  for (BallastNodeId node = tree->n_nodes - 1; node > 0; node--)
    if (ballast_level_is_frame (tree->nodes[node].label.level))
      libraries[tree->nodes[node].label.name] = tree->nodes[node].label.detail;

  for (BallastStringId name = 0; name < n_strings; name++)
    if (self->are_owners)
      self->passes[name] = ballast_is_container (ballast_tree_spell (tree, name)) ? PASSES : KEEPS;
    else
      self->passes[name] =
          ballast_read_allocator_sign (ballast_tree_spell (tree, name),
                                       ballast_strings_get (tree->schema.strings, libraries[name]));
}

/* A name that only sounds like an allocator is one if several functions call it, or an allocator
 * does. */
static void
confirm_suspects (Blamer *self)
{
  const BallastTree *tree = self->tree;
  g_autofree BallastNodeId *callers =
      g_new0 (BallastNodeId, ballast_strings_get_n (tree->schema.strings));

  for (BallastNodeId node = tree->n_nodes - 1; node > 0; node--)
    callers[tree->nodes[node].label.name] = tree->nodes[node].parent;

  for (guint round = 0; round < 2; round++)
    for (BallastNodeId node = 1; node < tree->n_nodes; node++)
      {
        BallastStringId name = tree->nodes[node].label.name,
                        caller = tree->nodes[tree->nodes[node].parent].label.name;

        if (self->passes[name] == SUSPECTED && caller != name &&
            (caller != tree->nodes[callers[name]].label.name || self->passes[caller] == PASSES))
          self->passes[name] = PASSES;
      }
}

/* Folded stacks do not say what they weigh. Where allocators are only a part, it is time. */
static void
forget_allocators_unless_they_dominate (Blamer *self)
{
  double all = 0, allocated = 0;

  for (guint i = 0; i < self->blames->len; i++)
    {
      BallastNodeId node = g_array_index (self->blames, BallastBlame, i).node;
      double weight = fabs ((double) self->tree->self[BALLAST_COLUMN_A][node]) +
                      fabs ((double) self->tree->self[BALLAST_COLUMN_B][node]);

      all += weight;
      allocated += passes_blame (self, node) ? weight : 0;
    }

  if (allocated < all * MOST)
    memset (self->passes, KEEPS, ballast_strings_get_n (self->tree->schema.strings));
}

static gboolean
can_answer (const Blamer *self, BallastNodeId node)
{
  guint level = self->tree->nodes[node].label.level;

  return node >= self->top && (level == BALLAST_LEVEL_STACK || level == BALLAST_LEVEL_OWNER) &&
         ballast_tree_get_name (self->tree, node)[0] != '(';
}

/* The nearest node at or above @node that keeps the blame, or BALLAST_NONE. */
static BallastNodeId
find_answer (Blamer *self, BallastNodeId node)
{
  BallastNodeId above = node, answer;

  while (above >= self->top && above != BALLAST_NODE_ROOT && self->answers[above] == 0 &&
         passes_blame (self, above))
    above = self->tree->nodes[above].parent;

  answer = self->answers[above] != 0  ? self->answers[above]
           : can_answer (self, above) ? above
                                      : BALLAST_NONE;
  for (; node != above; node = self->tree->nodes[node].parent)
    self->answers[node] = answer;

  return answer;
}

static gboolean
has_any_name (const Blamer *self, guint8 state)
{
  return memchr (self->passes, state, ballast_strings_get_n (self->tree->schema.strings)) != NULL;
}

static gboolean
is_own (const Blamer *self, BallastOwnCode *const *own_code, BallastLabel label)
{
  const char *name = ballast_tree_spell (self->tree, label.name);
  const char *library = ballast_strings_get (self->tree->schema.strings, label.detail);

  return !ballast_function_is_entry (name) &&
         ballast_own_code_has (own_code[BALLAST_SIDE_A], name, library) &&
         ballast_own_code_has (own_code[BALLAST_SIDE_B], name, library);
}

/* Growth in a library is that of the user's code that called it, unless that is only main. */
static BallastNodeId *
dup_lifts (const Blamer *self, BallastOwnCode *const *own_code)
{
  const BallastTree *tree = self->tree;
  BallastNodeId *lifts = g_new0 (BallastNodeId, tree->n_nodes);
  g_autofree BallastNodeId *latest =
      g_new0 (BallastNodeId, ballast_strings_get_n (tree->schema.strings));

  for (BallastNodeId node = MAX (self->top, 1); node < tree->nodes[self->top].end; node++)
    {
      BallastLabel label = tree->nodes[node].label;
      BallastNodeId like = latest[label.name];
      gboolean answers = label.level == BALLAST_LEVEL_STACK &&
                         (like != 0 && tree->nodes[like].label.detail == label.detail
                              ? lifts[like] == like
                              : is_own (self, own_code, label));

      latest[label.name] = label.level == BALLAST_LEVEL_STACK ? node : like;
      lifts[node] = answers ? node : lifts[tree->nodes[node].parent];
    }

  return lifts;
}

static BallastNodeId
lift (const Blamer *self, BallastNodeId node)
{
  BallastNodeId own = self->lifts != NULL ? self->lifts[node] : 0;

  while (own != 0 && passes_blame (self, own))
    own = self->lifts[self->tree->nodes[own].parent];

  return own != 0 && can_answer (self, own) ? own : node;
}

static void
reassign (Blamer *self)
{
  memset (self->answers, 0, self->tree->n_nodes * sizeof (BallastNodeId));
  for (guint i = 0; i < self->blames->len; i++)
    {
      BallastBlame *blame = &g_array_index (self->blames, BallastBlame, i);
      BallastNodeId answer = find_answer (self, blame->node);

      blame->blamed = lift (self, answer != BALLAST_NONE ? answer : blame->node);
    }
}

typedef struct
{
  double a, b;
} Weights;

typedef struct
{
  BallastStringId heaviest;
  double share;
  guint n_names;
  gboolean is_uneven; /* the names did not all change in one proportion */
} Spread;

/* By the name of the blamed node. With @only, just the blames that were on that name before. */
static Spread
measure_spread (const Blamer *self, const guint8 *only)
{
  guint32 n_strings = ballast_strings_get_n (self->tree->schema.strings);
  g_autofree Weights *weights = g_new0 (Weights, n_strings);
  Weights sum = { 0 };
  Spread spread = { 0 };
  double moved = 0, off_proportion = 0;

  for (guint i = 0; i < self->blames->len; i++)
    if (only == NULL || only[i])
      {
        BallastBlame blame = g_array_index (self->blames, BallastBlame, i);
        Weights *weight = &weights[self->tree->nodes[blame.blamed].label.name];

        weight->a += fabs ((double) self->tree->self[BALLAST_COLUMN_A][blame.node]);
        weight->b += fabs ((double) self->tree->self[BALLAST_COLUMN_B][blame.node]);
      }

  for (BallastStringId name = 0; name < n_strings; name++)
    {
      sum = (Weights){ sum.a + weights[name].a, sum.b + weights[name].b };
      spread.n_names += weights[name].a + weights[name].b > 0;
      if (weights[name].a + weights[name].b >
          weights[spread.heaviest].a + weights[spread.heaviest].b)
        spread.heaviest = name;
    }
  if (sum.a + sum.b == 0)
    return spread;

  for (BallastStringId name = 0; name < n_strings; name++)
    {
      double delta = weights[name].b - weights[name].a;

      moved += fabs (delta);
      off_proportion +=
          fabs (delta - (sum.b - sum.a) * (weights[name].a + weights[name].b) / (sum.a + sum.b));
    }

  spread.share = (weights[spread.heaviest].a + weights[spread.heaviest].b) / (sum.a + sum.b);
  spread.is_uneven = off_proportion > moved / 4;
  return spread;
}

/* Tries whether the name with the most blame only passes on what its callers ask of it.
 * Weights that may be CPU time must also have changed unevenly: a hot function that got
 * slower does so for all its callers alike, and is itself the answer.
 */
static gboolean
pass_shared_wrapper (Blamer *self)
{
  Spread all = measure_spread (self, NULL), callers = all;
  g_autofree guint8 *was_on_it = g_new0 (guint8, self->blames->len + 1);
  BallastStringId tried[MAX_WRAPPERS];
  guint n_tried = 0;

  if (all.share < MOST || self->passes[all.heaviest] == PASSES)
    return FALSE;

  for (guint i = 0; i < self->blames->len; i++)
    was_on_it[i] =
        self->tree->nodes[g_array_index (self->blames, BallastBlame, i).blamed].label.name ==
        all.heaviest;

  do
    {
      self->passes[tried[n_tried++] = callers.heaviest] = PASSES;
      reassign (self);
      callers = measure_spread (self, was_on_it);
    }
  while (callers.n_names == 1 && all.share >= ALL && n_tried < MAX_WRAPPERS &&
         self->passes[callers.heaviest] != PASSES);

  if (all.share >= NEARLY_ALL ? callers.n_names > 1 && (self->is_memory || callers.is_uneven)
                              : callers.n_names >= MANY_CALLERS && callers.is_uneven)
    return TRUE;

  while (n_tried > 0)
    self->passes[tried[--n_tried]] = KEEPS;
  reassign (self);
  return FALSE;
}

GArray *
ballast_assign_blame (const BallastComparison *comparison,
                      const BallastTree *tree,
                      BallastNodeId top,
                      const guint8 *included,
                      gboolean are_owners)
{
  g_autoptr (GArray) blames = g_array_new (FALSE, FALSE, sizeof (BallastBlame));
  guint n_blames = 0;
  g_autofree guint8 *passes = g_new0 (guint8, ballast_strings_get_n (tree->schema.strings));
  g_autofree BallastNodeId *answers = g_new0 (BallastNodeId, tree->n_nodes);
  g_autofree BallastNodeId *lifts = NULL;
  Blamer self = { tree,   top,     are_owners, comparison->metric.unit == BALLAST_UNIT_BYTES,
                  passes, answers, blames };

  if (!comparison->measures_allocation || !ballast_levels_nest (&comparison->levels))
    return NULL;

  g_array_set_size (blames, tree->nodes[top].end - top);
  for (BallastNodeId node = MAX (top, 1); node < tree->nodes[top].end; node++)
    if ((included == NULL || included[node]) && ballast_tree_has_self (tree, node))
      g_array_index (blames, BallastBlame, n_blames++) = (BallastBlame){ node, node };
  g_array_set_size (blames, n_blames);

  read_names (&self);
  if (has_any_name (&self, SUSPECTED))
    confirm_suspects (&self);
  if (has_any_name (&self, PASSES) && !are_owners &&
      g_str_equal (comparison->metric.name, "samples"))
    forget_allocators_unless_they_dominate (&self);
  if (ballast_levels_has (&comparison->levels, BALLAST_LEVEL_STACK) &&
      (self.is_memory || has_any_name (&self, PASSES)))
    self.lifts = lifts = dup_lifts (&self, ballast_comparison_get_own_code (comparison));
  if (has_any_name (&self, PASSES) || lifts != NULL)
    reassign (&self);
  for (guint i = 0; i < MAX_WRAPPERS && !are_owners && pass_shared_wrapper (&self); i++)
    continue;

  for (guint i = 0; i < blames->len; i++)
    if (g_array_index (blames, BallastBlame, i).blamed !=
        g_array_index (blames, BallastBlame, i).node)
      return g_steal_pointer (&blames);

  return NULL;
}
