#pragma once

#include "model/capture/ballast-capture.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

#define BALLAST_MAX_INSIGHTS 6

/* Something in a single capture that is worth a look. Its texts are plain, not markup. */
typedef struct
{
  const char *kind; /* "cycle"; docs/insights.md lists them */
  gboolean is_warning;
  char *title;
  char *text;

  /* The view that shows it. The charts "map" and "owners" show the block that is its subject. */
  BallastViewState *state;

  /* What to select there: a row's name, or a block as ballast_why() takes it. May be NULL. */
  char *target;
} BallastInsight;

/* Of BallastInsight, most important first. @budget is in bytes, or 0 for none. Slow. */
GPtrArray *ballast_list_insights (BallastCapture *capture, gint64 budget);

G_END_DECLS
