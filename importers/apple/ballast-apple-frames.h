#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* A frame as written. Only the name is never empty. */
typedef struct
{
  BallastSpan name;
  BallastSpan image;
  BallastSpan file;
  guint32 line;
} BallastAppleFrame;

/* "plant  (in Orchard) + 52  [0x1000]  tree.c:7", as in a drawn tree. */
BallastAppleFrame ballast_apple_parse_drawn_frame (BallastSpan text);

/* Whether such a frame, or one of spindump, stops inside its image or its address. */
gboolean ballast_apple_drawn_frame_is_clipped (BallastSpan text);

/* "plant" of "plant + 52". */
BallastSpan ballast_apple_drop_offset (BallastSpan text);

BallastFrameId ballast_apple_intern_frame (BallastBuilder *builder, BallastAppleFrame frame);

/* Turns the two ways of writing a whole stack into the builder's stacks. */
typedef struct _BallastAppleStacks BallastAppleStacks;

BallastAppleStacks *ballast_apple_stacks_new (BallastBuilder *builder);
void ballast_apple_stacks_free (BallastAppleStacks *self);

/* Frames between bars, outermost first. @thread is set to what old tools put before
 * them, or to the empty span; it may be NULL.
 */
BallastStackId
ballast_apple_stacks_read_list (BallastAppleStacks *self, BallastSpan text, BallastSpan *thread);

/* Collects a numbered frame; FALSE if @line is not one. */
gboolean ballast_apple_stacks_add_numbered (BallastAppleStacks *self, BallastSpan line);

/* The stack of the frames collected since the last call, in whichever direction they ran. */
BallastStackId ballast_apple_stacks_take_numbered (BallastAppleStacks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastAppleStacks, ballast_apple_stacks_free)

G_END_DECLS
