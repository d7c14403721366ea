#include "model/capture/ballast-track.h"

guint32
ballast_track_find (const BallastTrack *self, gint64 time)
{
  guint32 low = 0, high = self->samples.len;

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (self->samples.items[middle].time < time)
        low = middle + 1;
      else
        high = middle;
    }

  return low;
}

void
ballast_track_clear (BallastTrack *self)
{
  g_free (self->samples.items);
  g_free (self->wide_weights.items);
  *self = (BallastTrack){ 0 };
}
