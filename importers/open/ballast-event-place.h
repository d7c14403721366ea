#pragma once

#include "importers/open/ballast-reports.h"

G_BEGIN_DECLS

typedef struct
{
  char *member;
  char *event; /* as that report names it */
} BallastEventPlace;

/* A review may store the event "NAME#N", where N counts the events of all the file's reports.
 * TRUE if @options choose such a one, and it lies in one of several reports.
 */
gboolean ballast_event_place_find (BallastEventPlace *self,
                                   GFile *file,
                                   const BallastImportOptions *options);

G_END_DECLS
