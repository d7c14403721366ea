/* A series can have hundreds of captures, so a row gets its card only when it comes into sight. */

#include "app/window/panes/ballast-capture-list.h"

#include "app/window/panes/ballast-capture-card.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-worker.h"

#define EMPTY_ROW_HEIGHT 72

static BallastDocument *
get_document (gpointer list)
{
  return g_object_get_data (list, "document");
}

static BallastSource *
get_source (GtkListBoxRow *row)
{
  return g_object_get_data (G_OBJECT (row), "source");
}

static BallastCaptureCard *
ensure_card (GtkListBoxRow *row)
{
  BallastDocument *document = get_document (gtk_widget_get_parent (GTK_WIDGET (row)));

  if (gtk_list_box_row_get_child (row) == NULL)
    {
      gtk_widget_set_size_request (GTK_WIDGET (row), -1, -1);
      gtk_list_box_row_set_child (row, ballast_capture_card_new (document, get_source (row)));
    }

  return BALLAST_CAPTURE_CARD (gtk_list_box_row_get_child (row));
}

static GtkWidget *
new_row (gpointer source, gpointer unused)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "height-request", EMPTY_ROW_HEIGHT, NULL);

  g_object_set_data_full (G_OBJECT (row), "source", g_object_ref (source), g_object_unref);
  ballast_accessible_set_name (row, ballast_source_get_label (source));
  return row;
}

static GtkAdjustment *
get_scrolling (gpointer list)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (gtk_widget_get_parent (list)));
}

static void
fill_rows_in_sight (gpointer data)
{
  g_autoptr (GtkListBox) list = data;
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (data));
  GtkAllocation place = { 0 };
  double top, bottom;

  g_object_set_data (data, "is-due", NULL);
  if (window == NULL)
    return;

  top = gtk_adjustment_get_value (get_scrolling (list)) - EMPTY_ROW_HEIGHT;
  bottom = top + gtk_widget_get_height (window);
  for (GtkWidget *row = gtk_widget_get_first_child (data); row != NULL && place.y < bottom;
       row = gtk_widget_get_next_sibling (row))
    {
      /* A new row has no place yet. */
      place.y += place.height;
      place.height = EMPTY_ROW_HEIGHT;
      if (gtk_widget_get_height (row) > 0)
        gtk_widget_get_allocation (row, &place);
      if (place.y + place.height > top)
        ensure_card (GTK_LIST_BOX_ROW (row));
    }
}

/* Widgets must not change while they are being given their size. */
static void
on_rows_moved (GtkListBox *list)
{
  if (g_object_get_data (G_OBJECT (list), "is-due") == NULL)
    ballast_call_soon (fill_rows_in_sight, g_object_ref (list));

  g_object_set_data (G_OBJECT (list), "is-due", list);
}

static gboolean
shows_several (BallastDocument *document)
{
  const BallastPlace *place = ballast_document_get_place (document);

  return place != NULL && (place->is_series || ballast_place_is_comparison (place));
}

static void
mark_shown (GtkListBox *list, BallastDocument *document)
{
  BallastSource *source = ballast_document_get_source (document);
  guint position;

  if (source != NULL && !shows_several (document) &&
      g_list_store_find (G_LIST_STORE (ballast_document_get_sources (document)), source, &position))
    gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, (int) position));
  else
    gtk_list_box_unselect_all (list);
}

static void
on_row_activated (BallastDocument *document, GtkListBoxRow *row)
{
  ballast_document_show (document, get_source (row));
}

/* The arrow keys select without activating. On the way from an A to its B they show nothing. */
static void
on_row_selected (BallastDocument *document, GtkListBoxRow *row)
{
  const BallastPlace *place = ballast_document_get_place (document);

  if (row != NULL && !shows_several (document) &&
      (place == NULL || place->sides[BALLAST_SIDE_A]->len == 0) &&
      get_source (row) != ballast_document_get_source (document))
    ballast_document_show (document, get_source (row));
}

void
ballast_capture_list_bind (GtkListBox *list, BallastDocument *document)
{
  g_object_set_data_full (G_OBJECT (list), "document", g_object_ref (document), g_object_unref);
  gtk_list_box_bind_model (list, ballast_document_get_sources (document), new_row, NULL, NULL);
  g_signal_connect_object (list, "row-selected", G_CALLBACK (on_row_selected), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_row_activated), document,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (mark_shown), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (ballast_document_get_sources (document), "items-changed",
                           G_CALLBACK (on_rows_moved), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_scrolling (list), "notify", G_CALLBACK (on_rows_moved), list,
                           G_CONNECT_SWAPPED);
}

void
ballast_capture_list_rename (GtkListBox *list)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (list);

  if (row != NULL)
    ballast_capture_card_rename (ensure_card (row));
}
