#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Some code, in the importer's own terms. */
typedef struct
{
  guint32 file;
  guint32 detail;
  guint64 address;
} BallastPlace;

G_END_DECLS
