#include "tests/model/graph/graphs.h"
#include "widgets/charts/owners/ballast-diagram.h"

static gboolean
overlap (BallastRect a, BallastRect b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static void
assert_is_clear_of_cards (const BallastDiagram *diagram, BallastRect rect, guint except)
{
  g_assert_cmpfloat (rect.x, >=, 0);
  g_assert_cmpfloat (rect.y, >=, 0);
  g_assert_cmpfloat (rect.x + rect.width, <=, diagram->legend.x + diagram->legend.width + 1);
  g_assert_cmpfloat (rect.y + rect.height, <=, diagram->legend.y);
  for (guint i = 0; i < diagram->cards->len; i++)
    g_assert_true (i == except || !overlap (rect, ballast_diagram_get_card (diagram, i)->rect));
}

static void
assert_arrows_are_clear (const BallastDiagram *diagram)
{
  const BallastArrow *arrows = (gconstpointer) diagram->arrows->data;

  for (const BallastArrow *arrow = arrows; arrow < arrows + diagram->arrows->len; arrow++)
    {
      assert_is_clear_of_cards (diagram, arrow->label_rect, BALLAST_NONE);
      for (const BallastArrow *other = arrows; other < arrow; other++)
        g_assert_false (overlap (arrow->label_rect, other->label_rect));

      for (const BallastPoint *to = arrow->points + 1; to < arrow->points + arrow->n_points; to++)
        assert_is_clear_of_cards (diagram,
                                  (BallastRect){ MIN (to->x, to[-1].x), MIN (to->y, to[-1].y),
                                                 ABS (to->x - to[-1].x), ABS (to->y - to[-1].y) },
                                  BALLAST_NONE);
    }
}

static void
assert_accounts_for_all (const BallastDiagram *diagram)
{
  const BallastNeighbourhood *around = diagram->neighbourhood;
  guint32 counts[BALLAST_ROLE_HELD + 1] = { 0 };

  for (guint i = 0; i < diagram->cards->len; i++)
    {
      const BallastCard *card = ballast_diagram_get_card (diagram, i);

      counts[card->role] += MAX (card->n_hidden, 1);
      assert_is_clear_of_cards (diagram, card->rect, i);
      g_assert_cmpuint (ballast_diagram_pick (diagram, card->rect.x + 1, card->rect.y + 1), ==, i);
    }

  g_assert_cmpuint (ballast_diagram_get_card (diagram, diagram->centre)->neighbour->object, ==,
                    around->centre);
  g_assert_cmpuint (ballast_diagram_get_card (diagram, diagram->centre)->n_hidden, ==, 0);
  g_assert_cmpuint (counts[BALLAST_ROLE_PATH] + 1, ==, around->path.length);
  g_assert_cmpuint (counts[BALLAST_ROLE_LOOP], ==, around->loop.length);
  g_assert_cmpuint (counts[BALLAST_ROLE_HOLDER], ==, around->holders.length);
  g_assert_cmpuint (counts[BALLAST_ROLE_HELD], ==, around->held.length);
}

static void
assert_keys_reach_all (const BallastDiagram *diagram)
{
  static const int moves[][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  g_autofree guint8 *is_reached = g_new0 (guint8, diagram->cards->len);
  g_autofree guint *queue = g_new (guint, diagram->cards->len);
  guint n_queued = 1;

  queue[0] = diagram->centre;
  is_reached[diagram->centre] = TRUE;
  for (guint next = 0; next < n_queued; next++)
    for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
      {
        guint card = ballast_diagram_step (diagram, queue[next], moves[i][0], moves[i][1]);

        if (card != BALLAST_NONE && is_reached[card]++ == 0)
          queue[n_queued++] = card;
      }

  g_assert_cmpuint (n_queued, ==, diagram->cards->len);
}

static void
test_layout (void)
{
  static const double sizes[][2] = { { 800, 330 }, { 1920, 1080 }, { 420, 240 },
                                     { 500, 900 }, { 3800, 2000 }, { 1500, 300 } };

  for (guint32 seed = 0; seed < 120; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_graph (seed);
      guint32 n_objects = ballast_capture_get_graph (capture)->n_objects;

      for (BallastObjectId object = 1; object < n_objects; object++)
        {
          g_autoptr (BallastNeighbourhood) around = ballast_neighbourhood_new (capture, object);

          for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
            {
              g_autoptr (BallastDiagram) diagram =
                  ballast_diagram_new (around, 13, sizes[i][0], sizes[i][1]);

              assert_accounts_for_all (diagram);
              assert_arrows_are_clear (diagram);
              assert_keys_reach_all (diagram);
            }
        }
    }
}

static void
test_paints_at_any_size (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (BallastCapture) capture = new_random_graph (seed);
      g_autoptr (BallastNeighbourhood) around =
          ballast_neighbourhood_new (capture, ballast_neighbourhood_suggest (capture));
      double width = 1 + seed * seed, height = 1 + seed % 7 * 90;
      g_autoptr (BallastDiagram) diagram = ballast_diagram_new (around, 13, width, height);
      cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 64, 64);
      cairo_t *cr = cairo_create (surface);

      ballast_paint_diagram (cr, diagram, &(BallastStyle){ seed % 2 == 0, "Sans", 13 }, width,
                             height);
      g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
      cairo_destroy (cr);
      cairo_surface_destroy (surface);
    }
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/owners/diagram/layout", test_layout);
  g_test_add_func ("/owners/diagram/any-size", test_paints_at_any_size);
  return g_test_run ();
}
