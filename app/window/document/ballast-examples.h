#pragma once

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

typedef struct
{
  const char *file; /* or the folder of a series */
  const char *label;
  const char *title; /* NULL for one that is only a baseline */
  const char *subtitle;
  guint baseline;  /* the index of the example to compare with, or 0 */
  guint n_minutes; /* of a series, or 0 */
} BallastExample;

const BallastExample *ballast_get_examples (guint *n);

/* By its file. An empty name lists every one that is a single capture. */
void ballast_open_example (BallastDocument *document, const char *name);

G_END_DECLS
