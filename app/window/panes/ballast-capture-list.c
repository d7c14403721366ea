/* A series can have hundreds of captures, so a row gets its card only when it comes into sight. */

#include "app/window/panes/ballast-capture-list.h"

#include "app/window/document/ballast-actions.h"
#include "app/window/panes/ballast-capture-card.h"
#include "widgets/parts/ballast-accessible.h"
#include "widgets/parts/ballast-worker.h"

#define EMPTY_ROW_HEIGHT 72

typedef struct
{
  GtkListBox *list;
  BallastDocument *document;
  GtkAdjustment *scrolling;
  guint idle;
} List;

static BallastSource *
get_source (List *self, GtkListBoxRow *row)
{
  g_autoptr (BallastSource) source = g_list_model_get_item (
      ballast_document_get_sources (self->document), gtk_list_box_row_get_index (row));

  return source;
}

static BallastCaptureCard *
ensure_card (List *self, GtkListBoxRow *row)
{
  if (gtk_list_box_row_get_child (row) == NULL)
    g_object_set (row, "height-request", -1, "child",
                  ballast_capture_card_new (self->document, get_source (self, row)), NULL);

  return BALLAST_CAPTURE_CARD (gtk_list_box_row_get_child (row));
}

static GtkWidget *
new_row (gpointer source, gpointer unused)
{
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "height-request", EMPTY_ROW_HEIGHT, NULL);

  ballast_accessible_set_name (row, ballast_source_get_label (source));
  return row;
}

static void
fill_rows_in_sight (gpointer data)
{
  List *self = data;
  GtkWidget *list = GTK_WIDGET (self->list);
  double top = gtk_adjustment_get_value (self->scrolling) - EMPTY_ROW_HEIGHT;
  double bottom = top + gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (list)));
  GtkAllocation place = { 0 };

  self->idle = 0;
  for (GtkWidget *row = gtk_widget_get_first_child (list); row != NULL && place.y < bottom;
       row = gtk_widget_get_next_sibling (row))
    {
      /* A new row has no place yet. */
      place.y += place.height;
      place.height = EMPTY_ROW_HEIGHT;
      if (gtk_widget_get_height (row) > 0)
        gtk_widget_get_allocation (row, &place);
      if (place.y + place.height > top)
        ensure_card (self, GTK_LIST_BOX_ROW (row));
    }
}

/* Widgets must not change while they are being given their size. */
static void
on_rows_moved (List *self)
{
  if (self->idle == 0)
    self->idle = ballast_call_soon (fill_rows_in_sight, self);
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
on_row_activated (List *self, GtkListBoxRow *row)
{
  ballast_document_show (self->document, get_source (self, row));
}

/* The arrow keys select without activating. On the way from an A to its B they show nothing. */
static void
on_row_selected (List *self, GtkListBoxRow *row)
{
  const BallastPlace *place = ballast_document_get_place (self->document);

  if (row != NULL && !shows_several (self->document) &&
      (place == NULL || place->sides[BALLAST_SIDE_A]->len == 0) &&
      get_source (self, row) != ballast_document_get_source (self->document))
    on_row_activated (self, row);
}

static void
on_rename (List *self, int detail, GActionGroup *window)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  g_action_group_change_action_state (window, "show-captures", g_variant_new_boolean (TRUE));
  if (row != NULL)
    ballast_capture_card_rename (ensure_card (self, row));
}

static void
free_list (List *self)
{
  g_signal_handlers_disconnect_by_data (self->list, self);
  g_signal_handlers_disconnect_by_data (self->scrolling, self);
  g_signal_handlers_disconnect_by_data (ballast_document_get_sources (self->document), self);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_object_unref (self->scrolling);
  g_object_unref (self->document);
  g_free (self);
}

void
ballast_capture_list_bind (GtkListBox *list, BallastDocument *document, GActionMap *window)
{
  static const BallastAction actions[] = { { "rename", on_rename, NULL, "source" }, { NULL } };
  GListModel *sources = ballast_document_get_sources (document);
  List *self = g_new (List, 1);

  *self = (List){ list, g_object_ref (document),
                  g_object_ref (gtk_scrollable_get_vadjustment (
                      GTK_SCROLLABLE (gtk_widget_get_parent (GTK_WIDGET (list))))) };
  ballast_add_actions (window, self, document, actions);
  gtk_list_box_bind_model (list, sources, new_row, NULL, NULL);
  g_signal_connect_swapped (window, "destroy", G_CALLBACK (free_list), self);
  g_signal_connect_swapped (list, "row-selected", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (document, "changed", G_CALLBACK (mark_shown), list);
  g_signal_connect_swapped (sources, "items-changed", G_CALLBACK (on_rows_moved), self);
  g_signal_connect_swapped (self->scrolling, "notify", G_CALLBACK (on_rows_moved), self);
}
