#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* Whether some text before a number is a frame and its weight, or a line of a program's log. */
typedef enum
{
  BALLAST_WORDING_NAME,     /* "operator new", "draw (hud.py:12)", "Mesh::draw(int) const" */
  BALLAST_WORDING_DOUBTFUL, /* "Web Content", "frame count" */
  BALLAST_WORDING_PROSE,    /* "Listening on port", "[Physics] bodies", "bodies:" */
} BallastWording;

BallastWording ballast_judge_wording (BallastSpan text);

/* By its time of day or its prompt. */
gboolean ballast_is_from_terminal (BallastSpan text);

G_END_DECLS
