#pragma once

#include "importers/apple/ballast-apple-size.h"
#include "model/capture/ballast-builder.h"

G_BEGIN_DECLS

/* The one frame of a sample or an allocation whose stack the report does not give. */
#define BALLAST_APPLE_NO_STACK "(no stack)"

/* The frame of a node that is not one. */
#define BALLAST_APPLE_NO_FRAME 0

/* What a line of a tree says of itself and all below it. */
typedef struct
{
  gint64 count;
  BallastAppleSize size;
} BallastAppleWeight;

typedef struct
{
  gsize column;
  BallastAppleWeight total;
  gboolean is_heading; /* "<< TOTAL >>", which has no weight of its own */
  gboolean has_own;    /* it is one block, whose exact size is known */
  gint64 own;

  /* For the importer. */
  BallastFrameId frame;
  BallastStackId stack;
  BallastStringId text;
  BallastObjectId object;

  BallastAppleWeight below;
} BallastAppleNode;

/* Gives a node's self, once all below it is known. The node is still the last open one. */
typedef void (*BallastAppleSelfFunc) (gpointer data,
                                      const BallastAppleNode *node,
                                      gint64 count,
                                      gint64 bytes);

/* Turns the inclusive weights of an indented or drawn tree into self weights.
 * Set the first two fields and zero the rest.
 */
typedef struct
{
  BallastAppleSelfFunc add_self;
  gpointer data;
  gboolean is_inverted;                  /* then the nodes have frames, and no stacks */
  BALLAST_ARRAY (BallastAppleNode) open; /* the path to the latest line */
  BallastAppleWeight total; /* of the outermost lines; its rounding covers every self */
} BallastAppleTree;

/* Takes the indentation and the guide marks "+ ! : |", and gives their width. */
gsize ballast_apple_eat_guides (BallastSpan *line);

/* Takes "12", or "12 (3.5K)", and the blanks after it. @has_size may be NULL. */
gboolean
ballast_apple_eat_weight (BallastSpan *line, BallastAppleWeight *weight, gboolean *has_size);

/* Whether @text, without its indentation, heads a section that follows a call graph. */
gboolean ballast_apple_ends_tree (BallastSpan text);

/* Ends the nodes at @column and deeper. Gives the parent of a node there, or NULL;
 * it is valid until the next node is opened.
 */
const BallastAppleNode *ballast_apple_tree_close (BallastAppleTree *self, gsize column);

/* Call it after closing at the node's column. */
void
ballast_apple_tree_open (BallastAppleTree *self, BallastBuilder *builder, BallastAppleNode node);

/* For add_self: the stack of its node, which is never empty. */
BallastStackId ballast_apple_tree_get_stack (const BallastAppleTree *self, BallastBuilder *builder);

/* Closes all nodes, and frees all but the total. */
void ballast_apple_tree_finish (BallastAppleTree *self);

G_END_DECLS
