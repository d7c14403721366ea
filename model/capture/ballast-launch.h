#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* Apple's goal for a launch, in nanoseconds. */
#define BALLAST_LAUNCH_BUDGET G_GINT64_CONSTANT (400000000)

/* In the order in which they run. A launch has its record's phase as its first attribute. */
#define BALLAST_PHASE_LOADING "dylib loading time"
#define BALLAST_PHASE_REBASE "rebase/binding time"
#define BALLAST_PHASE_OBJC "ObjC setup time"
#define BALLAST_PHASE_INITIALISERS "initializer time"
#define BALLAST_PHASE_OTHER "other time"
#define BALLAST_N_PHASES 5

const char *ballast_phase_get_name (guint phase);

gboolean ballast_capture_is_launch (BallastCapture *self);

/* Fills in the nanoseconds of each phase of a launch. */
void ballast_capture_measure_phases (BallastCapture *self, gint64 times[BALLAST_N_PHASES]);

G_END_DECLS
