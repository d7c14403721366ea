#include "app/window/document/ballast-trail.h"

#define MAX_PLACES 200

static BallastPlace *
get_at (const BallastTrail *self, guint position)
{
  return &g_array_index (self->places, BallastPlace, position);
}

void
ballast_trail_init (BallastTrail *self)
{
  *self = (BallastTrail){ g_array_new (FALSE, FALSE, sizeof (BallastPlace)) };
  g_array_set_clear_func (self->places, (GDestroyNotify) ballast_place_clear);
}

void
ballast_trail_clear (BallastTrail *self)
{
  g_clear_pointer (&self->places, g_array_unref);
}

BallastPlace *
ballast_trail_get_place (const BallastTrail *self)
{
  return self->places->len > 0 ? get_at (self, self->position) : NULL;
}

void
ballast_trail_push (BallastTrail *self, BallastPlace place)
{
  if (self->places->len > 0)
    g_array_set_size (self->places, self->position + 1);
  if (self->places->len == MAX_PLACES)
    g_array_remove_index (self->places, 0);

  g_array_append_val (self->places, place);
  self->position = self->places->len - 1;
}

const BallastPlace *
ballast_trail_find_alone (const BallastTrail *self, BallastSource *source)
{
  for (guint i = self->places->len > 0 ? self->position + 1 : 0; i-- > 0;)
    {
      const BallastPlace *place = get_at (self, i);

      if (place->sides[BALLAST_SIDE_A]->len == 0 && !place->is_series &&
          ballast_place_get_main_source (place) == source)
        return place;
    }

  return NULL;
}

void
ballast_trail_forget (BallastTrail *self, BallastSource *source)
{
  for (guint i = self->places->len; i-- > 0;)
    if (source == NULL || ballast_place_has_source (get_at (self, i), source))
      {
        g_array_remove_index (self->places, i);
        self->position -= i <= self->position && self->position > 0;
      }
}

gboolean
ballast_trail_can_go (const BallastTrail *self, int steps)
{
  return self->position + steps < self->places->len;
}
