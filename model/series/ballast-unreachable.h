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

/* Of BallastUnreachable, largest first. NULL when the capture does not say what is reachable. */
GArray *ballast_list_unreachable (BallastCapture *capture);

/* Adds those of @capture to @rows, which may point to NULL. A class has its largest figures. */
void ballast_add_unreachable (GArray **rows, BallastCapture *capture);

G_END_DECLS
