#pragma once

#include "importers/runtimes/ballast-v8-names.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_V8_OF_CODE = 1 << 0,    /* the program or V8 itself spells it */
  BALLAST_V8_LISTS_CODE = 1 << 1, /* the name of nodes that hold such strings */
} BallastV8StringFlags;

/* The flags of each of the file's strings, or NULL when out of memory. The nodes and edges must be
 * as the file has them. @has_code tells whether there is any compiled code to go by.
 */
guint8 *ballast_v8_find_code_names (const BallastV8Snapshot *snapshot,
                                    const BallastV8Names *names,
                                    gboolean *has_code);

G_END_DECLS
