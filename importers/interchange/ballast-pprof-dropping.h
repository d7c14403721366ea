#pragma once

#include "importers/interchange/ballast-pprof-file.h"

G_BEGIN_DECLS

/* Ends each stack above the first frame that the profile's patterns drop, once frames have names.
 */
void ballast_pprof_drop_frames (BallastPprofFile *file);

G_END_DECLS
