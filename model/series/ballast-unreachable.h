#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* The blocks of one class that a capture's own tool found no pointer to. */
typedef struct
{
  const char *class_name; /* the capture's */
  gint64 bytes;
  gint64 count;
} BallastUnreachable;

/* Adds those of @capture to @rows, largest first. A class has its largest figures. @rows points to
 * NULL until a capture says what is reachable.
 */
void ballast_add_unreachable (GArray **rows, BallastCapture *capture);

G_END_DECLS
