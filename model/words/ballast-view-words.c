#include "model/words/ballast-view-words.h"

#include <glib/gi18n.h>

#include "model/words/ballast-labels.h"

const char *
ballast_view_get_row_label (const BallastView *self)
{
  if (ballast_view_shows_owners (self))
    return _ ("Class");

  return self->rows->is_mixed ? _ ("Name")
                              : ballast_level_get_label (self->capture, self->rows->level);
}
