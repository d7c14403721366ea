#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  BALLAST_NAME_OF_FUNCTION,
  BALLAST_NAME_OF_THREAD,
  BALLAST_NAME_OF_LIBRARY,
  BALLAST_NAME_OF_REGION,
  BALLAST_NAME_OF_REGION_TYPE,
  BALLAST_NAME_OF_CLASS,
  BALLAST_NAME_OF_FIRST_FRAME, /* a function that nothing calls, or else a process or thread */
  BALLAST_N_NAME_KINDS,
} BallastNameKind;

/* @name without what differs between builds and runs, or NULL when it is stable as it is. A region
 * that is only an address gives "".
 */
char *ballast_dup_stable_name (BallastNameKind kind, const char *name);

G_END_DECLS
