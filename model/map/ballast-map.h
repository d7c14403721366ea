#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* A capture's address space. It never changes, so any thread may read it. */
typedef struct _BallastMap BallastMap;

typedef struct
{
  guint64 start;
  const char *type; /* lives as long as the map */
  gint64 size;
  gint64 in_blocks;
  gint64 wasted; /* memory that the region costs and that no block uses */
} BallastFragmentedRegion;

gboolean ballast_capture_has_addresses (BallastCapture *capture);

/* Slow. A capture without addresses gives an empty map. */
BallastMap *ballast_map_new (BallastCapture *capture);
BallastMap *ballast_map_ref (const BallastMap *self);
void ballast_map_unref (BallastMap *self);

/* Of BallastFragmentedRegion, worst first; only those worth a mention. */
GArray *ballast_map_list_fragmented (const BallastMap *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastMap, ballast_map_unref)

G_END_DECLS
