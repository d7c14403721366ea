#include "app/workspace/ballast-outline.h"

#include <math.h>

#include "model/capture/ballast-moments.h"

#define N_SAMPLED 512
#define LEAST_SHARE_CUT 0.1
#define GREATEST_CHANCE 1e-6

typedef struct
{
  guint32 key;
  guint32 n_shared; /* frames that it has in common with the mark before it */
} Mark;

struct _BallastOutline
{
  guint64 fingerprint;
  gboolean may_hide_cut;
  guint32 highest_key; /* every record with a key up to this is a mark */
  GArray *marks;
};

static guint64
mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

static guint64 *
hash_stacks (BallastCapture *capture, const guint32 *text_hashes)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  guint64 *hashes = g_new0 (guint64, stacks->stacks.len);

  for (BallastStackId id = 1; id < stacks->stacks.len; id++)
    {
      BallastStack stack = stacks->stacks.items[id];

      hashes[id] = mix (hashes[stack.parent], text_hashes[stacks->frames.items[stack.frame].name]);
    }

  return hashes;
}

static guint32
count_shared (const BallastStacks *stacks, BallastStackId a, BallastStackId b)
{
  guint32 depth = 0;

  while (a != b)
    if (a > b)
      a = stacks->stacks.items[a].parent;
    else
      b = stacks->stacks.items[b].parent;

  for (; a != BALLAST_STACK_ROOT; a = stacks->stacks.items[a].parent)
    depth++;
  return depth;
}

static void
add_marks (BallastOutline *self, BallastCapture *capture)
{
  const BallastStrings *strings = ballast_capture_get_strings (capture);
  const BallastStackId *stacks = ballast_capture_get_record_stacks (capture);
  const gint64 *values =
      ballast_capture_get_record_values (capture, ballast_capture_get_default_metric (capture));
  guint32 n_records = ballast_capture_get_n_records (capture);
  g_autofree guint32 *text_hashes = g_new (guint32, ballast_strings_get_n (strings));
  g_autofree guint64 *stack_hashes = NULL;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  BallastStackId last = BALLAST_STACK_ROOT;

  for (BallastStringId id = 0; id < ballast_strings_get_n (strings); id++)
    text_hashes[id] = g_str_hash (ballast_strings_get (strings, id));
  stack_hashes = hash_stacks (capture, text_hashes);

  self->highest_key = (guint32) (G_MAXUINT32 * MIN (1, (double) N_SAMPLED / MAX (n_records, 1)));
  for (BallastRecordId record = 0; record < n_records; record++)
    {
      guint64 hash = stack_hashes[stacks[record]];
      Mark mark;

      for (guint i = 0; i < ballast_capture_get_n_attributes (capture); i++)
        if (ballast_capture_get_attribute (capture, i)->flags & BALLAST_ATTRIBUTE_ROWS)
          hash = mix (hash, text_hashes[ballast_capture_get_record_texts (capture, i)[record]]);

      self->fingerprint += mix (hash, (guint64) values[record]);
      mark.key = (guint32) (hash >> 32);
      if (mark.key > self->highest_key || !g_hash_table_add (seen, GUINT_TO_POINTER (mark.key)))
        continue;

      mark.n_shared = count_shared (ballast_capture_get_stacks (capture), last, stacks[record]);
      g_array_append_val (self->marks, mark);
      last = stacks[record];
    }
}

/* A file that adds up to its own total is whole. A recording's end is known by its length, and a
 * graph's by the references that lead there.
 */
static gboolean
may_hide_cut (BallastCapture *capture)
{
  guint metric = ballast_capture_get_default_metric (capture);

  return (!ballast_capture_states_total (capture) || ballast_capture_is_pruned (capture, metric)) &&
         ballast_capture_get_graph (capture) == NULL && !ballast_capture_is_of_moments (capture) &&
         ballast_capture_get_origin (capture)->duration == BALLAST_UNKNOWN;
}

BallastOutline *
ballast_outline_new (BallastCapture *capture)
{
  BallastOutline *self = g_new0 (BallastOutline, 1);

  self->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  self->may_hide_cut = may_hide_cut (capture);
  self->fingerprint = ballast_capture_get_n_records (capture);
  for (guint i = 0; i < ballast_capture_get_n_metrics (capture); i++)
    self->fingerprint =
        mix (self->fingerprint, (guint64) ballast_capture_get_metric (capture, i)->total);

  if (ballast_capture_get_graph (capture) == NULL)
    add_marks (self, capture);
  return self;
}

void
ballast_outline_free (BallastOutline *self)
{
  g_array_unref (self->marks);
  g_free (self);
}

gboolean
ballast_outline_equal (const BallastOutline *a, const BallastOutline *b)
{
  return a->fingerprint == b->fingerprint;
}

/* Stacks in alphabetical order also lose their end when the last function is optimised away. */
static gboolean
is_one_subtree (const GArray *marks, guint first)
{
  for (guint i = first + 1; i < marks->len; i++)
    if (g_array_index (marks, Mark, i).n_shared <= g_array_index (marks, Mark, first).n_shared)
      return FALSE;

  return TRUE;
}

BallastCutSign
ballast_outline_find_cut (const BallastOutline *self, const BallastOutline *whole)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);
  guint n_compared = 0, n_found = 0, n_in_tail = 0, tail = 0;
  double log_chance = 0;

  for (guint i = 0; i < self->marks->len && self->may_hide_cut; i++)
    g_hash_table_add (keys, GUINT_TO_POINTER (g_array_index (self->marks, Mark, i).key));

  for (guint i = 0; i < whole->marks->len; i++)
    {
      guint32 key = g_array_index (whole->marks, Mark, i).key;
      gboolean is_found = g_hash_table_contains (keys, GUINT_TO_POINTER (key));

      n_compared += key <= self->highest_key;
      n_found += is_found;
      n_in_tail = is_found ? 0 : n_in_tail + (key <= self->highest_key);
      tail = is_found ? i + 1 : tail;
    }

  if (n_found == 0 || n_found < n_compared - n_in_tail - n_found ||
      n_in_tail < LEAST_SHARE_CUT * n_compared || is_one_subtree (whole->marks, tail))
    return BALLAST_CUT_NONE;

  /* That so many of those that are gone would be the last, if their places were random. */
  for (guint i = 0; i < n_in_tail; i++)
    log_chance += log ((double) (n_compared - n_found - i) / (n_compared - i));
  if (log_chance < log (GREATEST_CHANCE))
    return BALLAST_CUT_CLEAR;

  return n_found == self->marks->len && n_found + n_in_tail == n_compared ? BALLAST_CUT_POSSIBLE
                                                                          : BALLAST_CUT_NONE;
}
