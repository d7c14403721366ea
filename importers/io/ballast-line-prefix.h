#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

#define BALLAST_MAX_STAMPS 4
#define BALLAST_MAX_PREFIX_LENGTH 512

/* What seems to have been put before a line: stamps, which are times or marks of quotation,
 * then a tag that says who wrote it. One line cannot tell whether it really was.
 */
typedef struct
{
  guint n_stamps;
  guint ends[BALLAST_MAX_STAMPS + 1]; /* the width of so many stamps */
  gboolean continues_line;            /* the logger broke a line here */

  BallastSpan tag;        /* empty without one */
  guint width;            /* with the tag */
  gboolean heads_message; /* the logger puts nothing before a message's later lines */
  guint hanging_width;    /* or it may put so many blanks */
} BallastLinePrefix;

/* Whether any line of @text has one. Much faster than parsing each. */
gboolean ballast_line_prefix_occurs (BallastSpan text);

/* Takes up to @max_stamps, and only @with_tag a tag. */
BallastLinePrefix ballast_line_prefix_parse (BallastSpan line, guint max_stamps, gboolean with_tag);

G_END_DECLS
