#include "model/series/ballast-whereabouts.h"

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
#include "model/series/ballast-owner-path.h"

#define MAX_NAME_LENGTH 60
#define MAX_STEPS 3

gboolean
ballast_trend_is_in_stack (const BallastTrend *self)
{
  return self->stack != NULL && g_str_equal (self->stack[self->named], self->last_name);
}

static char *
dup_brief (const char *name)
{
  g_autofree char *brief = ballast_name_shorten (name, BALLAST_NAME_BRIEF);

  return ballast_name_dup_start (brief, MAX_NAME_LENGTH);
}

static char *
dup_calls (const BallastTrend *self)
{
  g_autofree char *caller = self->named > 0 ? dup_brief (self->stack[self->named - 1]) : NULL;
  g_autofree char *through = self->through != NULL ? dup_brief (self->through) : NULL;

  if (caller != NULL && through != NULL)
    return g_strdup_printf (_ ("Called by %s · allocates through %s"), caller, through);
  if (caller != NULL)
    return g_strdup_printf (_ ("Called by %s"), caller);

  return through != NULL ? g_strdup_printf (_ ("Allocates through %s"), through) : NULL;
}

/* The last steps of the path, each by its field where it has one. */
static char *
dup_owners (const GArray *path)
{
  guint first = path->len - MIN (path->len, MAX_STEPS);
  g_autoptr (GString) steps = g_string_new (first > 0 ? "…" : NULL);

  for (guint i = first; i < path->len; i++)
    {
      const BallastOwnerStep *step = &g_array_index (path, BallastOwnerStep, i);
      g_autofree char *title = ballast_owner_step_dup_title (step);
      g_autofree char *name = dup_brief (title);
      g_autofree char *field =
          ballast_name_dup_start (step->label != NULL ? step->label : "", MAX_NAME_LENGTH);

      g_string_append (steps, steps->len > 0 ? " → " : "");
      if (field[0] != '\0')
        g_string_append_printf (steps, "%s (%s)", field, name);
      else
        g_string_append (steps, name);
    }

  return g_strdup_printf (_ ("Retained via %s"), steps->str);
}

char *
ballast_trend_dup_whereabouts (const BallastTrend *self)
{
  if (ballast_trend_is_in_stack (self))
    return dup_calls (self);

  return self->path != NULL && self->path->len > 0 ? dup_owners (self->brief_path) : NULL;
}
