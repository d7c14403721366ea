#include "model/series/ballast-site-blame.h"

#include <stdlib.h>

#include "model/code/ballast-code-signs.h"
#include "model/series/ballast-site-adoption.h"

#define MAX_WRAPPERS 16
#define MAX_INSIDE 2
#define MAX_MERGES 2

/* What a wrapper holds for callers that do not grow, as a share of the others' growth. */
#define SHARED 0.25

/* A caller with less than this share of the fastest one's growth does not leak. */
#define IDLE 0.1
#define MANY_CALLERS 4

enum
{
  UNDECIDED,
  KEEPS,
  SOUNDS_LIKE_ALLOCATOR,
  PASSES,
};

typedef struct
{
  const BallastSites *sites;
  double least;
  guint8 *roles;    /* by name */
  guint32 *answers; /* by site: the nearest at or above it that keeps the blame, or the root */
  guint32 *callers; /* by site: the next such frame above it with another name, or the root */
  GArray *charges;

  /* Both are NULL unless the user's own code is known. */
  guint8 *owners;      /* by site, from the enum below */
  guint32 *callers_of; /* by name: its only caller, BALLAST_NONE for several, or else empty */
} Blamer;

enum
{
  FOREIGN,
  OWN,
  RUN_LOOP, /* foreign, and called by main to run the program, so main is not its cause */
};

gboolean
ballast_account_next (BallastAccount *account, const GArray *charges)
{
  const BallastCharge *all = (gconstpointer) charges->data;
  guint first = account->charges != NULL ? account->charges - all + account->n_charges : 0;
  guint end = first;

  if (first == charges->len)
    return FALSE;

  while (end < charges->len && all[end].name == all[first].name)
    end++;

  *account = (BallastAccount){ all + first, end - first };
  return TRUE;
}

void
ballast_account_add_up (BallastAccount account, const GArray *histories, guint n, gint64 *values)
{
  memset (values, 0, n * sizeof *values);
  for (guint i = 0; i < account.n_charges; i++)
    ballast_history_add_changes (
        &g_array_index (histories, BallastHistory, account.charges[i].site), values);

  ballast_changes_to_values (values, n);
}

static guint8
read_role (const BallastSites *sites, BallastLabel label)
{
  const char *name = ballast_strings_get (sites->names, label.name);
  BallastAllocatorSign sign;

  if (label.level != BALLAST_LEVEL_STACK)
    return KEEPS;

  sign = ballast_read_allocator_sign (name, ballast_strings_get (sites->names, label.detail));
  return sign == BALLAST_IS_ALLOCATOR       ? PASSES
         : sign == BALLAST_MAY_BE_ALLOCATOR ? SOUNDS_LIKE_ALLOCATOR
                                            : KEEPS;
}

static int
compare_charges (gconstpointer a, gconstpointer b)
{
  const BallastCharge *first = a, *second = b;

  return first->name != second->name ? BALLAST_COMPARE (first->name, second->name)
                                     : BALLAST_COMPARE (first->caller, second->caller);
}

/* As an allocation site, all of a library's code at addresses of the process is one. */
static BallastStringId
get_name (const Blamer *self, guint32 site)
{
  BallastLabel label = self->sites->tree.nodes[site].label;

  return self->owners == NULL && label.level == BALLAST_LEVEL_STACK &&
                 label.detail != BALLAST_STRING_EMPTY &&
                 strstr (ballast_strings_get (self->sites->names, label.name), "@0x") != NULL
             ? label.detail
             : label.name;
}

static void
note_caller (Blamer *self, BallastStringId name, BallastStringId caller)
{
  guint32 *known = &self->callers_of[name];

  if (caller != BALLAST_STRING_EMPTY)
    *known = *known == BALLAST_STRING_EMPTY || *known == caller ? caller : BALLAST_NONE;
}

/* A foreign frame answers only where the user has none above it. */
static void
find_answers (Blamer *self)
{
  const BallastDraftNode *nodes = self->sites->tree.nodes;

  for (guint32 site = 1; site < self->sites->tree.n_nodes; site++)
    {
      BallastStringId name = get_name (self, site);
      guint owner = self->owners != NULL ? self->owners[site] : OWN;
      guint32 above = self->answers[nodes[site].parent];
      gboolean is_below_own = self->owners == NULL || self->owners[above] == OWN;

      if (self->roles[name] == UNDECIDED)
        self->roles[name] = read_role (self->sites, nodes[site].label);

      self->answers[site] = self->roles[name] == PASSES || name == BALLAST_STRING_EMPTY ||
                                    (owner == FOREIGN && is_below_own)
                                ? above
                                : site;
      if (owner == RUN_LOOP || (owner == OWN && !is_below_own))
        above = BALLAST_NODE_ROOT;
      self->callers[site] = get_name (self, above) == name                    ? self->callers[above]
                            : nodes[above].label.level == BALLAST_LEVEL_STACK ? above
                                                                              : BALLAST_NODE_ROOT;
      if (self->callers_of != NULL)
        note_caller (self, name, get_name (self, self->callers[site]));
    }
}

static void
assign (Blamer *self)
{
  if (self->callers_of != NULL)
    memset (self->callers_of, 0, ballast_strings_get_n (self->sites->names) * sizeof (guint32));
  find_answers (self);

  for (guint i = 0; i < self->charges->len; i++)
    {
      BallastCharge *charge = &g_array_index (self->charges, BallastCharge, i);
      guint32 answer = self->answers[charge->site];

      charge->blamed = answer != BALLAST_NODE_ROOT ? answer : charge->site;
      charge->name = get_name (self, charge->blamed);
      charge->caller = get_name (self, self->callers[charge->blamed]);
      charge->is_own = self->owners == NULL || self->owners[charge->blamed] == OWN;
    }

  g_array_sort (self->charges, compare_charges);
}

/* The start of @account that has one caller. */
static BallastAccount
take_caller (BallastAccount *account)
{
  BallastAccount part = { account->charges, 0 };

  for (; account->n_charges > 0 && account->charges->caller == part.charges->caller;
       account->n_charges--, account->charges++)
    part.n_charges++;

  return part;
}

/* Whether it grows for some callers, and holds a fair amount for others without growing. */
static gboolean
is_shared_wrapper (const Blamer *self, BallastAccount account, guint n_callers)
{
  guint n_points = self->sites->n_points;
  g_autofree gint64 *values = g_new (gint64, n_points);
  g_autofree gint64 *rest = g_new0 (gint64, n_points);
  double growth = 0, rest_peak = 0;

  while (account.n_charges > 0)
    {
      BallastAccount part = take_caller (&account);
      BallastJudgement judgement;

      ballast_account_get_values (part, self->sites, values);
      judgement = ballast_sites_judge (self->sites, values, self->least);
      if (part.charges->caller != BALLAST_STRING_EMPTY &&
          ballast_judgement_weigh (&judgement, n_callers - 2))
        growth += (double) (values[n_points - 1] - values[0]);
      else
        for (guint i = 0; i < n_points; i++)
          rest[i] += values[i];
    }

  for (guint i = 0; i < n_points; i++)
    rest_peak = MAX (rest_peak, (double) rest[i]);

  return growth > 0 && rest_peak >= growth * SHARED &&
         ballast_sites_judge (self->sites, rest, growth * SHARED).shape != BALLAST_SHAPE_GROWING;
}

static guint
count_callers (BallastAccount account)
{
  guint n_callers = 0;

  while (account.n_charges > 0)
    n_callers += take_caller (&account).charges->caller != BALLAST_STRING_EMPTY;

  return n_callers;
}

/* With a single caller, it is the inside of a wrapper if its stacks part further up. */
static gboolean
is_inside_wrapper (const Blamer *self, BallastAccount account)
{
  g_autofree BallastCharge *charges =
      g_memdup2 (account.charges, account.n_charges * sizeof *charges);
  guint n_callers = 1;

  account.charges = charges;
  for (guint depth = 0; depth < MAX_INSIDE && n_callers == 1; depth++)
    {
      for (BallastCharge *charge = charges; charge < charges + account.n_charges; charge++)
        {
          charge->blamed = self->callers[charge->blamed];
          charge->caller = get_name (self, self->callers[charge->blamed]);
        }

      qsort (charges, account.n_charges, sizeof *charges, compare_charges);
      n_callers = count_callers (account);
    }

  return n_callers > 1 && is_shared_wrapper (self, account, n_callers);
}

static gboolean
is_wrapper (const Blamer *self, BallastAccount account)
{
  gboolean sounds_so = self->roles[account.charges->name] == SOUNDS_LIKE_ALLOCATOR;
  guint n_callers = count_callers (account);

  if (n_callers != 1)
    return n_callers > 1 && (sounds_so || is_shared_wrapper (self, account, n_callers));
  if (sounds_so &&
      self->roles[account.charges[account.n_charges - 1].caller] == SOUNDS_LIKE_ALLOCATOR)
    return TRUE;

  return account.n_charges > 1 && is_inside_wrapper (self, account);
}

static double
sum_growth (BallastAccount account)
{
  double growth = 0;

  for (guint i = 0; i < account.n_charges; i++)
    growth += ballast_charge_get_own_growth (&account.charges[i]);

  return growth;
}

/* @is_steady gets whether it rose in most intervals. */
static gboolean
is_growing (const Blamer *self, BallastAccount account, gboolean *is_steady)
{
  guint n_points = self->sites->n_points;
  BallastJudgement judgement;
  g_autofree gint64 *values = NULL;

  if (sum_growth (account) < self->least / 4)
    return FALSE;

  values = g_new0 (gint64, n_points);
  for (guint i = 0; i < account.n_charges; i++)
    if (!account.charges[i].is_pooled)
      ballast_history_add_changes (ballast_sites_get_history (self->sites, account.charges[i].site),
                                   values);
  ballast_changes_to_values (values, n_points);
  judgement = ballast_sites_judge (self->sites, values, self->least);
  *is_steady = 3 * judgement.n_rises > 2 * (n_points - 1);
  return judgement.shape == BALLAST_SHAPE_GROWING;
}

typedef struct
{
  guint n_leaking, n_idle;
  gboolean leaks_uncalled;
} Callers;

static Callers
sort_callers (BallastAccount account)
{
  Callers callers = { 0 };
  double fastest = 0;

  for (BallastAccount rest = account; rest.n_charges > 0;)
    {
      double growth = sum_growth (take_caller (&rest));

      fastest = MAX (fastest, growth);
    }

  while (account.n_charges > 0)
    {
      BallastAccount part = take_caller (&account);
      gboolean leaks = fastest > 0 && sum_growth (part) >= IDLE * fastest;

      callers.leaks_uncalled |= leaks && part.charges->caller == BALLAST_STRING_EMPTY;
      callers.n_leaking += leaks;
      callers.n_idle += !leaks;
    }

  return callers;
}

/* In C such a name is a wrapper's, even with one caller. A closure's says nothing at all. */
static gboolean
is_named_as_wrapper (const char *name)
{
  if (name[0] == '{' || g_str_has_prefix (name, "operator()"))
    return TRUE;

  return strchr (name, ':') == NULL &&
         (g_str_has_suffix (name, "alloc") || strstr (name, "malloc") != NULL ||
          strstr (name, "realloc") != NULL || g_str_has_suffix (name, "strdup") ||
          g_str_has_suffix (name, "strndup"));
}

/* A function that leaks for most of many callers is itself the leak, and one that leaks for only a
 * few is their helper. A container that doubles belongs to whichever caller made it grow last, so
 * its callers tell nothing.
 */
static gboolean
passes_among_own (const Blamer *self, BallastAccount account)
{
  BallastStringId name = account.charges->name;
  Callers callers = sort_callers (account);
  gboolean is_steady = FALSE;

  if (self->callers_of[name] != BALLAST_STRING_EMPTY &&
      is_named_as_wrapper (ballast_strings_get (self->sites->names, name)))
    return TRUE;
  if (callers.n_leaking >= MANY_CALLERS && callers.n_leaking > 2 * callers.n_idle &&
      self->roles[name] != SOUNDS_LIKE_ALLOCATOR && is_growing (self, account, &is_steady))
    return FALSE;

  return is_wrapper (self, account) ||
         (self->callers_of[name] == BALLAST_NONE && !callers.leaks_uncalled &&
          (callers.n_leaking == 1 || callers.n_idle >= callers.n_leaking) &&
          is_growing (self, account, &is_steady) && is_steady);
}

static gboolean
pass_wrappers (Blamer *self)
{
  gboolean has_passed = FALSE;

  for (BallastAccount account = { 0 }; ballast_account_next (&account, self->charges);)
    if (self->roles[account.charges->name] != PASSES &&
        (self->owners != NULL ? passes_among_own (self, account) : is_wrapper (self, account)))
      {
        self->roles[account.charges->name] = PASSES;
        has_passed = TRUE;
      }

  return has_passed;
}

static guint8 *
dup_owners (const BallastSites *sites, const BallastOwnCode *own_code)
{
  const BallastDraftNode *nodes = sites->tree.nodes;
  guint8 *owners = g_new0 (guint8, sites->tree.n_nodes);
  g_autofree guint8 *calls_own = g_new0 (guint8, sites->tree.n_nodes);
  g_autofree guint32 *first_of_name = g_new0 (guint32, ballast_strings_get_n (sites->names));

  for (guint32 site = 1; site < sites->tree.n_nodes; site++)
    {
      BallastLabel label = nodes[site].label;
      guint32 like = first_of_name[label.name];

      first_of_name[label.name] = site;
      if (label.level == BALLAST_LEVEL_STACK)
        owners[site] =
            like != 0 && nodes[like].label.detail == label.detail &&
                    nodes[like].label.level == label.level
                ? owners[like]
                : ballast_own_code_has (own_code, ballast_sites_get_last_name (sites, label.name),
                                        ballast_strings_get (sites->names, label.detail));
    }

  for (guint32 site = sites->tree.n_nodes - 1; site > 0; site--)
    {
      guint32 parent = nodes[site].parent;

      calls_own[parent] |= calls_own[site] || owners[site] == OWN;
      if (owners[site] == FOREIGN && calls_own[site] && owners[parent] == OWN &&
          ballast_function_is_entry (ballast_sites_get_name (sites, nodes[parent].label.name)))
        owners[site] = RUN_LOOP;
    }

  return owners;
}

static void
find_growing (Blamer *self)
{
  for (BallastAccount account = { 0 }; ballast_account_next (&account, self->charges);)
    {
      gboolean is_steady, grows = is_growing (self, account, &is_steady);

      for (guint i = 0; i < account.n_charges; i++)
        ((BallastCharge *) account.charges)[i].grows = grows;
    }
}

static void
merge_growth (Blamer *self, const BallastOwnCode *own_code)
{
  find_growing (self);
  for (guint i = 0;
       i < MAX_MERGES && ballast_sites_merge_growth (self->sites, own_code, self->callers,
                                                     self->callers_of, self->charges);
       i++)
    {
      g_array_sort (self->charges, compare_charges);
      find_growing (self);
    }

  if (ballast_sites_adopt_strays (self->sites, self->charges))
    g_array_sort (self->charges, compare_charges);
}

static void
measure_charges (const Blamer *self)
{
  const BallastDraftNode *nodes = self->sites->tree.nodes;
  guint n_points = self->sites->n_points, third = MAX (n_points / 3, 1);
  g_autofree gint64 *values = g_new (gint64, n_points);
  g_autofree guint8 *is_pool = g_new (guint8, ballast_strings_get_n (self->sites->names));
  g_autofree guint8 *is_pooled = g_new0 (guint8, self->sites->tree.n_nodes);

  for (BallastStringId name = 0; name < ballast_strings_get_n (self->sites->names); name++)
    is_pool[name] = ballast_function_is_pool (ballast_strings_get (self->sites->names, name));
  for (guint32 site = 1; site < self->sites->tree.n_nodes; site++)
    is_pooled[site] = is_pooled[nodes[site].parent] || is_pool[nodes[site].label.name];

  for (guint i = 0; i < self->charges->len; i++)
    {
      BallastCharge *charge = &g_array_index (self->charges, BallastCharge, i);

      charge->is_pooled = is_pooled[charge->site];
      ballast_account_get_values ((BallastAccount){ charge, 1 }, self->sites, values);
      for (guint point = 0; point < third; point++)
        charge->growth += (values[n_points - 1 - point] - values[point]) / third;
    }
}

GArray *
ballast_sites_assign_blame (const BallastSites *self, const BallastOwnCode *own_code, double least)
{
  guint32 n_names = ballast_strings_get_n (self->names);
  g_autofree guint8 *roles = g_new0 (guint8, n_names);
  g_autofree guint32 *answers = g_new0 (guint32, self->tree.n_nodes);
  g_autofree guint32 *callers = g_new0 (guint32, self->tree.n_nodes);
  g_autofree guint8 *owners = own_code != NULL ? dup_owners (self, own_code) : NULL;
  g_autofree guint32 *callers_of = own_code != NULL ? g_new (guint32, n_names) : NULL;
  Blamer blamer = { self,    least,     roles,
                    answers, callers,   g_array_new (FALSE, FALSE, sizeof (BallastCharge)),
                    owners,  callers_of };

  for (guint32 site = 0; site < self->tree.n_nodes; site++)
    if (ballast_sites_get_history (self, site)->len > 0)
      g_array_append_vals (blamer.charges, &(BallastCharge){ site }, 1);

  if (own_code != NULL)
    measure_charges (&blamer);
  assign (&blamer);
  for (guint i = 0; i < MAX_WRAPPERS && pass_wrappers (&blamer); i++)
    assign (&blamer);
  if (own_code != NULL)
    merge_growth (&blamer, own_code);

  return blamer.charges;
}
