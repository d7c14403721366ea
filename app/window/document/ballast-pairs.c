#include "app/window/document/ballast-pairs.h"

#include <glib/gi18n.h>

static GPtrArray *
copy_without (GPtrArray *side, BallastSource *source)
{
  GPtrArray *copy = ballast_side_new ();

  for (guint i = 0; i < side->len; i++)
    if (side->pdata[i] != source)
      g_ptr_array_add (copy, g_object_ref (side->pdata[i]));

  return copy;
}

gboolean
ballast_is_on_side (BallastDocument *document, BallastSource *source, BallastSide side)
{
  /* A capture that is shown alone is B only in name. */
  return ballast_document_get_source (document) != NULL &&
         ballast_document_get_side (document, BALLAST_SIDE_A)->len > 0 &&
         g_ptr_array_find (ballast_document_get_side (document, side), source, NULL);
}

void
ballast_toggle_side (BallastDocument *document, BallastSource *source, BallastSide side)
{
  g_autoptr (GPtrArray) a =
      copy_without (ballast_document_get_side (document, BALLAST_SIDE_A), source);
  g_autoptr (GPtrArray) b =
      copy_without (ballast_document_get_side (document, BALLAST_SIDE_B), source);
  gboolean was_alone = ballast_document_get_side (document, BALLAST_SIDE_A)->len == 0;

  /* Of a series, only the capture at its far end stays. */
  if (ballast_document_get_place (document)->is_series)
    g_ptr_array_remove_range (b, side == BALLAST_SIDE_B, b->len - 1);

  /* The capture that was shown alone takes the other side. */
  if (was_alone && side == BALLAST_SIDE_B)
    {
      g_ptr_array_extend_and_steal (a, g_steal_pointer (&b));
      b = ballast_side_new ();
    }
  if (!ballast_is_on_side (document, source, side))
    g_ptr_array_add (side == BALLAST_SIDE_A ? a : b, g_object_ref (source));

  if (a->len > 0)
    ballast_document_compare (document, a, b);
  else
    ballast_document_show (document, b->len > 0 ? b->pdata[0] : source);

  if (a->len == 0 || b->len == 0)
    ballast_document_say (document, _ ("Mark another capture as %s to compare"),
                          a->len == 0 ? "A" : "B");
}

void
ballast_swap_sides (BallastDocument *document)
{
  if (ballast_document_is_comparing (document))
    ballast_document_compare (document, ballast_document_get_side (document, BALLAST_SIDE_B),
                              ballast_document_get_side (document, BALLAST_SIDE_A));
}
