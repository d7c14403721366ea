#pragma once

#include "importers/io/ballast-span.h"
#include "model/capture/ballast-samples.h"

G_BEGIN_DECLS

/* The attributes "thread" and "tid". */
void ballast_add_thread_attributes (BallastBuilder *builder);

/* Gives @track the id "NAME (NUMBER)", or "tid NUMBER", which is then its name too. @number may
 * be empty, and where it does not tell the thread from those before, @ordinal does.
 */
void ballast_name_track (BallastTrack *track,
                         BallastBuilder *builder,
                         BallastStringId name,
                         BallastSpan number,
                         guint ordinal);

/* An empty track for the waits of the same thread. */
BallastTrack ballast_make_waiting_track (const BallastTrack *running);

G_END_DECLS
