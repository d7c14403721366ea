#include "model/series/ballast-growth.h"

#include <glib/gi18n.h>

#include "model/capture/ballast-builder.h"
#include "model/series/ballast-site-owners.h"

/* Above its frames, a site has at most a class and its owner, or a region type and a mapping. */
#define N_GROUPS 2

typedef struct
{
  guint32 parent;
  gboolean is_frame;
  gboolean is_field; /* of a graph, and there once: it replaces the owner above it */
  const char *name;
  const char *library; /* may be NULL */
  gint64 gain;
} Site;

struct _BallastGrowth
{
  Site *sites; /* parents first */
  guint32 n_sites;
  BallastStrings *spellings; /* has the sites' texts */
  gboolean are_owners;
};

/* Where a site's record goes in a capture. */
typedef struct
{
  gboolean is_wanted; /* it grew, or one below it did */
  BallastStackId stack;
  guint n_groups;
  BallastStringId groups[N_GROUPS];
} Seat;

BallastGrowth *
ballast_growth_new (const BallastSites *sites)
{
  BallastGrowth *self = g_new (BallastGrowth, 1);
  g_autofree gint64 *changes = g_new0 (gint64, sites->n_points);

  *self = (BallastGrowth){ g_new0 (Site, sites->tree.n_nodes), sites->tree.n_nodes,
                           ballast_strings_ref (sites->spellings), sites->are_owners };
  for (guint32 id = 0; id < self->n_sites; id++)
    {
      const BallastHistory *history = ballast_sites_get_history (sites, id);
      BallastDraftNode node = sites->tree.nodes[id];
      Site *site = &self->sites[id];

      changes[0] = 0;
      ballast_history_add_changes (history, changes);
      site->gain = history->latest - changes[0];
      if (id == BALLAST_NODE_ROOT)
        continue;

      site->parent = node.parent;
      site->is_frame = ballast_level_is_frame (node.label.level);
      site->is_field = sites->are_owners &&
                       ballast_sites_get_kind (sites, id) == BALLAST_SITE_FIELD &&
                       g_array_index (sites->counts, BallastHistory, id).latest == 1;
      site->name = ballast_sites_get_last_name (sites, node.label.name);
      if (site->is_frame && node.label.detail != BALLAST_STRING_EMPTY)
        site->library = ballast_sites_get_last_name (sites, node.label.detail);
    }

  return self;
}

void
ballast_growth_free (BallastGrowth *self)
{
  ballast_strings_unref (self->spellings);
  g_free (self->sites);
  g_free (self);
}

GArray *
ballast_account_dup_sites (BallastAccount account)
{
  GArray *sites = g_array_sized_new (FALSE, FALSE, sizeof (guint32), account.n_charges);

  for (guint i = 0; i < account.n_charges; i++)
    g_array_append_val (sites, account.charges[i].site);

  return sites;
}

/* By site; 0 for one that did not grow, or is not of @trend. */
static gint64 *
dup_gains (const BallastGrowth *self, const BallastTrend *trend)
{
  gint64 *gains = g_new0 (gint64, self->n_sites);

  for (guint i = 0; i < (trend != NULL ? trend->sites->len : self->n_sites); i++)
    {
      guint32 id = trend != NULL ? g_array_index (trend->sites, guint32, i) : i;

      gains[id] = MAX (self->sites[id].gain, 0);
    }

  return gains;
}

static Seat
seat_below (Seat seat, const Site *site, BallastBuilder *builder)
{
  BallastFrame frame = { ballast_builder_intern (builder, ballast_span (site->name)) };

  if (site->library != NULL)
    frame.module = ballast_builder_intern (builder, ballast_span (site->library));

  if (site->is_frame)
    seat.stack =
        ballast_builder_push (builder, seat.stack, ballast_builder_intern_frame (builder, frame));
  else
    {
      seat.n_groups = site->is_field ? 1 : MIN (seat.n_groups + 1, N_GROUPS);
      seat.groups[seat.n_groups - 1] = frame.name;
    }

  return seat;
}

/* The names of the levels become attributes, in the order of a Seat's groups. */
static void
add_grouping (const BallastGrowth *self,
              BallastBuilder *builder,
              guint n_groups,
              gboolean has_frames)
{
  static const char *const names[N_GROUPS] = { "name", "part" };
  g_autoptr (GString) levels = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_groups, N_GROUPS); i++)
    {
      ballast_builder_add_attribute (builder, names[i], self->are_owners ? _ ("Class") : _ ("Name"),
                                     BALLAST_ATTRIBUTE_ROWS |
                                         (i == 0 && !has_frames ? BALLAST_ATTRIBUTE_COLOUR : 0));
      g_string_append_printf (levels, "%s%s", i > 0 ? "," : "", names[i]);
    }

  if (n_groups > 0)
    ballast_builder_add_grouping (builder, self->are_owners ? _ ("Class") : _ ("Name"),
                                  g_string_append (levels, has_frames ? ",stack" : "")->str);
  if (has_frames)
    ballast_builder_add_stack_groupings (builder);
}

static void
add_records (const BallastGrowth *self, const gint64 *gains, BallastBuilder *builder)
{
  g_autofree Seat *seats = g_new0 (Seat, self->n_sites);
  gboolean has_frames = FALSE;
  guint n_groups = 0;

  for (guint32 id = self->n_sites; id-- > 0;)
    if (gains[id] > 0 || seats[id].is_wanted)
      seats[id].is_wanted = seats[self->sites[id].parent].is_wanted = TRUE;

  for (guint32 id = 1; id < self->n_sites; id++)
    if (seats[id].is_wanted)
      {
        seats[id] = seat_below (seats[self->sites[id].parent], &self->sites[id], builder);
        has_frames |= self->sites[id].is_frame;
        n_groups = MAX (n_groups, seats[id].n_groups);
      }

  add_grouping (self, builder, MAX (n_groups, !has_frames), has_frames);
  for (guint32 id = 0; id < self->n_sites; id++)
    if (gains[id] > 0)
      ballast_builder_add_record (builder, seats[id].stack, seats[id].groups, &gains[id]);
}

static gint64
get_net_growth (const BallastSeries *self, const BallastTrend *trend)
{
  return trend != NULL ? trend->growth : self->totals[self->n_points - 1] - self->totals[0];
}

BallastCapture *
ballast_series_dup_growth (const BallastSeries *self,
                           const BallastTrend *trend,
                           const char *format,
                           GError **error)
{
  g_autoptr (BallastBuilder) builder = ballast_builder_new (format);
  g_autofree char *label = g_strdup_printf (_ ("%s gained"), self->metric.label);
  g_autofree gint64 *gains = dup_gains (self->growth, trend);
  guint metric = ballast_builder_add_metric (builder, self->metric.name, label, self->metric.unit);
  gint64 net = get_net_growth (self, trend), listed;

  ballast_builder_raise_decimals (builder, metric, self->metric.decimals);
  ballast_builder_set_default_chart (builder, "flame");
  add_records (self->growth, gains, builder);

  /* A total that a file states stands, though its rows are rounded. */
  listed = ballast_builder_get_listed (builder, metric);
  if (net > listed)
    ballast_builder_declare_total (builder, metric, net, net - listed);

  return ballast_builder_finish (builder, error);
}

char *
ballast_series_dup_growth_note (const BallastSeries *self, const BallastTrend *trend, gint64 gained)
{
  const BallastMetric *metric = &self->metric;
  const char *first = self->labels[0], *last = self->labels[self->n_points - 1];
  gint64 net = get_net_growth (self, trend);
  GString *note = g_string_new (NULL);

  if (trend != NULL)
    g_string_printf (note, _ ("Only what %s gained from %s to %s: %s."), trend->name, first, last,
                     ballast_format_value (metric, gained).text);
  else
    g_string_printf (note, _ ("Only what was gained from %s to %s: %s."), first, last,
                     ballast_format_value (metric, gained).text);

  if (gained > net)
    g_string_append_printf (note, _ (" Other parts shrank by %s, which leaves the trend's %s."),
                            ballast_format_value (metric, gained - net).text,
                            ballast_format_delta (metric, net).text);

  return g_string_free (note, FALSE);
}
