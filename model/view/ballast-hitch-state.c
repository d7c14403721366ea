#include "model/view/ballast-hitch-state.h"

#include "model/time/ballast-instants.h"
#include "model/view/ballast-pins.h"

void
ballast_view_state_set_range (BallastViewState *self, const BallastRange *range)
{
  ballast_text_set (&self->from, range != NULL ? ballast_instant_print (range->from).text : NULL);
  ballast_text_set (&self->until, range != NULL ? ballast_instant_print (range->until).text : NULL);
  if (range == NULL)
    ballast_text_set (&self->against, NULL);
}

void
ballast_view_state_show_hitch (BallastViewState *self,
                               BallastCapture *capture,
                               const BallastHitch *hitch)
{
  const char *id = ballast_capture_get_string (capture, hitch->thread_id);
  const char *name = ballast_capture_get_string (capture, hitch->thread);
  g_autofree char *pin = ballast_name_dup_pin (ballast_capture_get_string (capture, hitch->cause));

  ballast_view_state_set_range (self,
                                &(BallastRange){ hitch->start, hitch->start + hitch->duration });
  ballast_text_set (&self->chart, "flame");
  ballast_text_set (&self->select, pin);
  ballast_list_take (&self->zoom, NULL);
  ballast_list_take (&self->threads, NULL);
  if (ballast_capture_has_thread (capture, id))
    ballast_list_add (&self->threads, id);
  else if (ballast_capture_has_thread (capture, name))
    ballast_list_add (&self->threads, name);
}

const BallastHitch *
ballast_cut_find_hitch (const BallastCut *cut, const BallastHitches *hitches)
{
  for (guint i = 0; i < hitches->hitches->len; i++)
    {
      const BallastHitch *hitch = &g_array_index (hitches->hitches, BallastHitch, i);

      if (hitch->start == cut->excerpt.range.from &&
          hitch->start + hitch->duration == cut->excerpt.range.until &&
          ballast_cut_keeps_thread (cut, hitch->thread, hitch->thread_id))
        return hitch;
    }

  return NULL;
}
