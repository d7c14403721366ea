#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* Tells where one report ends and the next begins. Start with a zeroed one for each report. */
typedef struct
{
  guint seen;       /* a bit for each kind of landmark */
  const char *tool; /* NULL until a line has told */
  gboolean in_body;
} BallastAppleOutline;

/* Takes each line, without its indentation. @in_body: the caller has read figures already. */
gboolean
ballast_apple_outline_starts_next (BallastAppleOutline *self, BallastSpan line, gboolean in_body);

/* The number in "Orchard [410]"; the name can have brackets too. */
gboolean ballast_apple_find_pid (BallastSpan process, BallastSpan *pid);

/* Takes "Process 812: ". */
gboolean ballast_apple_eat_process (BallastSpan *line);

G_END_DECLS
