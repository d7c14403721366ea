#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

typedef struct
{
  double x, y, width, height;
} BallastRect;

typedef enum
{
  BALLAST_TILE_LEAF,    /* a node whose children, if any, are not drawn */
  BALLAST_TILE_GROUP,   /* a header above the node's children */
  BALLAST_TILE_SELF,    /* the part of a group that is its own */
  BALLAST_TILE_SMALLER, /* the children of a node that are too small to draw */
  BALLAST_TILE_BAR,
} BallastTileKind;

typedef struct
{
  BallastRect rect; /* its whole share, gaps included */
  const BallastPane *pane;
  BallastTileKind kind;
  guint32 depth;
  BallastNodeId first; /* a chain of only children is one tile, from first to last */
  BallastNodeId last;
  BallastNodeId node; /* the one of the chain that it stands for */
  guint32 n_smaller;
  BallastNodeId first_smaller;
  gint64 weight;
} BallastTile;

/* The window onto a picture that is @scale times as wide, in pixels from its resting place. */
typedef struct
{
  double width, height;
  double scale;
  double x, y;
  double line_height; /* of a label */
} BallastViewport;

/* Where everything in a viewport is. It never changes, and any thread may read it. */
typedef struct
{
  BallastView *view;
  BallastViewport viewport; /* clamped */
  GArray *tiles;            /* in painting order */
  double min_y, max_y;      /* the range of viewport.y */
  double picture_width;     /* the viewport without the minimap */

  BallastRect minimap; /* empty unless a flame graph is deeper than the viewport */
  GArray *minimap_tiles;
} BallastScene;

BallastScene *ballast_scene_new (const BallastView *view, BallastViewport viewport);
void ballast_scene_free (BallastScene *self);

/* The innermost tile at a point, or NULL. */
const BallastTile *ballast_scene_pick (const BallastScene *self, double x, double y);

/* The tile of @node, or NULL; with @or_around, else the nearest one that contains it. */
const BallastTile *ballast_scene_find (const BallastScene *self,
                                       const BallastTree *tree,
                                       BallastNodeId node,
                                       gboolean or_around);

/* The height of a treemap's headers, and of a flame graph's rows. */
double ballast_viewport_get_row_height (const BallastViewport *self);

/* The viewport.y at which a flame graph's @node is in view, moving as little as possible. */
double
ballast_scene_get_y_showing (const BallastScene *self, const BallastTree *tree, BallastNodeId node);

static inline gboolean
ballast_rect_contains (BallastRect rect, double x, double y)
{
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* For ballast_scene_new(). */
void ballast_layout_treemap (BallastScene *scene);
void ballast_layout_flame (BallastScene *scene);

/* What a node's children and self share out; negative values take no room. */
double ballast_layout_sum_parts (const BallastTree *tree, BallastNodeId node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastScene, ballast_scene_free)

G_END_DECLS
