/* Views of random captures under random states, to check against brute force over plain lists. */

#pragma once

#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"

G_BEGIN_DECLS

typedef struct
{
  GRand *rand;
  GArray *lines;
  GArray *filtered;
  BallastCapture *capture;
  BallastViewState *state;
  BallastView *view;
} Case;

typedef struct
{
  const char *path;
  void (*run) (const Case *self);
} Property;

/* Each is checked on hundreds of cases. */
void add_properties (const Property *properties, guint n);

BallastNodeId pick_node_within (GRand *rand, const BallastView *view);
BallastNodeId pick_node (const Case *self);
BallastViewState *new_zoomed_state (const BallastView *view, BallastNodeId node);

void tally_row (GTree *tally, const char *name, guint column, gint64 self, gint64 total);
char *dump_rows (const BallastView *view);

G_END_DECLS
