#include "model/capture/ballast-launch.h"

const char *
ballast_phase_get_name (guint phase)
{
  static const char *const names[BALLAST_N_PHASES] = { BALLAST_PHASE_LOADING, BALLAST_PHASE_REBASE,
                                                       BALLAST_PHASE_OBJC,
                                                       BALLAST_PHASE_INITIALISERS,
                                                       BALLAST_PHASE_OTHER };

  return names[phase];
}

gboolean
ballast_capture_is_launch (BallastCapture *self)
{
  return g_str_equal (ballast_capture_get_format (self), "dyld");
}

void
ballast_capture_measure_phases (BallastCapture *self, gint64 times[BALLAST_N_PHASES])
{
  memset (times, 0, BALLAST_N_PHASES * sizeof (gint64));
  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (self); record++)
    {
      const char *name =
          ballast_capture_get_string (self, ballast_capture_get_record_texts (self, 0)[record]);
      guint phase = 0;

      while (phase < BALLAST_N_PHASES - 1 && !g_str_equal (name, ballast_phase_get_name (phase)))
        phase++;
      times[phase] += ballast_capture_get_record_values (self, 0)[record];
    }
}
