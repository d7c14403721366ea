#include <glib/gi18n.h>

#include "model/base/ballast-names.h"
#include "model/base/ballast-veil.h"
#include "widgets/charts/owners/ballast-diagram-parts.h"

#define MAX_TEXT 200

char *
ballast_card_dup_title (const BallastCard *card, const BallastNeighbourhood *neighbourhood)
{
  BallastFigure count = ballast_format_count (card->n_hidden);

  if (card->n_hidden == 0)
    return ballast_capture_dup_class (neighbourhood->capture, card->neighbour->object);
  if (card->role == BALLAST_ROLE_HOLDER)
    return g_strdup_printf (_ ("%s more referrers"), count.text);
  if (card->role == BALLAST_ROLE_HELD)
    return g_strdup_printf (_ ("%s more"), count.text);

  return g_strdup_printf (_ ("%s steps"), count.text);
}

char *
ballast_card_dup_id (const BallastCard *card, const BallastNeighbourhood *neighbourhood)
{
  BallastObjectName id = ballast_graph_format_id (
      ballast_capture_get_graph (neighbourhood->capture), card->neighbour->object);

  return g_strconcat (id.text[0] == '\0' || id.is_hex ? "" : "#", id.text, NULL);
}

char *
ballast_arrow_dup_label (const BallastNeighbourhood *neighbourhood,
                         BallastStringId label,
                         guint32 n_references)
{
  g_autofree char *field =
      ballast_name_dup_start (ballast_neighbourhood_hides (neighbourhood, label)
                                  ? BALLAST_KEY
                                  : ballast_capture_get_field (neighbourhood->capture, label),
                              MAX_TEXT);

  if (n_references == 1)
    return g_steal_pointer (&field);

  return field[0] == '\0'
             ? g_strdup_printf ("×%s", ballast_format_count (n_references).text)
             : g_strdup_printf ("%s, +%s", field, ballast_format_count (n_references - 1).text);
}

static void
append_line (GString *text, const char *label, const char *value)
{
  g_autofree char *start = ballast_name_dup_start (value, MAX_TEXT);

  if (value[0] != '\0')
    g_string_append_printf (text, "%s%s%s%s", text->len > 0 ? "\n" : "", label != NULL ? label : "",
                            label != NULL ? ": " : "", start);
}

static const char *
get_standing (const BallastCard *card)
{
  if (card->neighbour->flags & BALLAST_NEIGHBOUR_DOMINATOR)
    return _ ("Every path to the selected block leads through it.");
  if (card->neighbour->flags & BALLAST_NEIGHBOUR_RETAINED)
    return _ ("It would be freed with the selected block.");

  return card->role == BALLAST_ROLE_HELD ? _ ("Something else keeps it alive too.") : "";
}

char *
ballast_card_dup_figures (const BallastCard *card, const BallastNeighbourhood *neighbourhood)
{
  BallastCapture *capture = neighbourhood->capture;
  const BallastNeighbour *neighbour = card->neighbour;
  const BallastObject *block = card->block;
  g_autofree char *id = ballast_card_dup_id (card, neighbourhood);
  GString *text = g_string_new (NULL);

  if (card->n_hidden > 0)
    {
      append_line (text,
                   card->role == BALLAST_ROLE_PATH || card->role == BALLAST_ROLE_LOOP
                       ? _ ("Click for the nearest")
                       : _ ("Click for the largest"),
                   ballast_capture_get_string (capture, block->class_name));
      return g_string_free (text, FALSE);
    }

  append_line (text, NULL, id);
  if (!neighbourhood->hides_data || !ballast_object_tells_contents (block))
    append_line (text, NULL, ballast_capture_get_string (capture, block->description));
  append_line (text, card->role == BALLAST_ROLE_HOLDER ? _ ("Referring field") : _ ("Field"),
               ballast_neighbourhood_hides (neighbourhood, card->label)
                   ? BALLAST_KEY
                   : ballast_capture_get_string (capture, card->label));
  if (neighbour->n_references > 1)
    append_line (text, _ ("References"), ballast_format_count (neighbour->n_references).text);
  if (!(block->flags & (BALLAST_OBJECT_UNCOUNTED | BALLAST_OBJECT_SYNTHETIC)))
    append_line (text, _ ("Size"), ballast_format_bytes (block->size).text);
  append_line (text, _ ("Retained"), ballast_format_bytes (neighbour->retained).text);
  append_line (text, NULL, get_standing (card));
  if (card->role != BALLAST_ROLE_CENTRE && (neighbour->flags & BALLAST_NEIGHBOUR_IN_CYCLE))
    append_line (text, NULL, _ ("It is in a reference cycle with the selected block."));

  return g_string_free (text, FALSE);
}
