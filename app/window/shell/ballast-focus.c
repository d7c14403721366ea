#include "app/window/shell/ballast-focus.h"

#include "widgets/parts/ballast-children.h"
#include "widgets/table/ballast-table.h"

typedef struct
{
  GtkWidget *widget; /* weak */
  guint child;       /* the place among its children of the one that led to the focus */
} Step;

typedef struct
{
  GtkWindow *window;
  GtkWidget *home;
  GPtrArray *trail; /* of Step, from the last focus outside a popover up to the window */
  GSignalGroup *focus_signals;
  guint rescue_idle;
  gboolean is_by_keyboard;
} Guide;

static void
free_step (gpointer data)
{
  g_clear_weak_pointer (&((Step *) data)->widget);
  g_free (data);
}

static void
record_trail (Guide *self, GtkWidget *focus)
{
  guint place = 0;

  g_ptr_array_set_size (self->trail, 0);
  for (GtkWidget *widget = focus; widget != NULL; widget = gtk_widget_get_parent (widget))
    {
      Step *step = g_new0 (Step, 1);

      g_set_weak_pointer (&step->widget, widget);
      step->child = place;
      g_ptr_array_add (self->trail, step);

      place = 0;
      for (GtkWidget *sibling = widget; (sibling = gtk_widget_get_prev_sibling (sibling)) != NULL;)
        place++;
    }
}

static gboolean
take_focus (GtkWidget *widget)
{
  return widget != NULL && gtk_widget_get_mapped (widget) && gtk_widget_grab_focus (widget);
}

/* The child at @place, or the nearest before it that takes the focus. */
static gboolean
focus_successor (GtkWidget *parent, guint place)
{
  GtkWidget *child = gtk_widget_get_first_child (parent);

  for (; child != NULL && place > 0 && gtk_widget_get_next_sibling (child) != NULL; place--)
    child = gtk_widget_get_next_sibling (child);
  while (child != NULL && !take_focus (child))
    child = gtk_widget_get_prev_sibling (child);

  return child != NULL;
}

/* GTK would start again from the top of the window. */
static gboolean
rescue_focus (gpointer data)
{
  Guide *self = data;
  GtkWidget *focus = gtk_window_get_focus (self->window);

  self->rescue_idle = 0;
  if (focus != NULL && gtk_widget_get_mapped (focus))
    return G_SOURCE_REMOVE;

  for (guint i = 0; i < self->trail->len; i++)
    {
      Step step = *(Step *) self->trail->pdata[i];

      if (step.widget == NULL || !gtk_widget_get_mapped (step.widget))
        continue;

      if (!(i == 0 ? take_focus (step.widget) : focus_successor (step.widget, step.child)) &&
          !take_focus (gtk_widget_get_ancestor (step.widget, GTK_TYPE_LIST_BOX_ROW)))
        take_focus (self->home);
      break;
    }

  return G_SOURCE_REMOVE;
}

/* By the time of the next frame, what replaces it is there. */
static void
on_focus_gone (Guide *self)
{
  if (self->rescue_idle == 0)
    self->rescue_idle = g_idle_add_full (G_PRIORITY_HIGH, rescue_focus, self, NULL);
}

/* Once it has no parent, its ancestors would go on believing that they hold the focus. */
static void
on_focus_removed (Guide *self, GtkWidget *widget)
{
  if (gtk_window_get_focus (self->window) == widget)
    gtk_window_set_focus (self->window, NULL);
}

static void
on_focus_changed (Guide *self)
{
  GtkWidget *focus = gtk_window_get_focus (self->window);

  if (focus == NULL)
    return;

  g_signal_group_set_target (self->focus_signals, focus);
  if (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) == NULL)
    record_trail (self, focus);
}

static void
let_other_rows_focus (GtkWidget *row, gboolean can_focus)
{
  for (GtkWidget *other = gtk_widget_get_first_child (gtk_widget_get_parent (row)); other != NULL;
       other = gtk_widget_get_next_sibling (other))
    gtk_widget_set_can_focus (other, can_focus || other == row);
}

/* GTK's Tab selects every row on its way, which in the capture list would show each. */
static void
on_move_focus (Guide *self, GtkDirectionType direction)
{
  GtkWidget *focus = gtk_window_get_focus (self->window);
  g_autoptr (GtkWidget) row = NULL;

  self->is_by_keyboard = TRUE;
  if (focus == NULL || (direction != GTK_DIR_TAB_FORWARD && direction != GTK_DIR_TAB_BACKWARD) ||
      !g_set_object (&row, gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_BOX_ROW)))
    return;

  let_other_rows_focus (row, FALSE);
  GTK_WIDGET_GET_CLASS (self->window)->move_focus (GTK_WIDGET (self->window), direction);
  let_other_rows_focus (row, TRUE);
  g_signal_stop_emission_by_name (self->window, "move-focus");
}

static GPtrArray *
list_areas (GtkWidget *window)
{
  GPtrArray *areas = g_ptr_array_new ();

  for (GtkWidget *widget = window; widget != NULL;)
    {
      gboolean is_mapped = gtk_widget_get_mapped (widget);
      gboolean is_area = gtk_widget_has_css_class (widget, "area");

      if (is_mapped && is_area)
        g_ptr_array_add (areas, widget);
      widget = ballast_widget_walk (window, widget, is_mapped && !is_area);
    }

  return areas;
}

static gboolean
on_key (Guide *self, guint key, guint code, GdkModifierType keys)
{
  g_autoptr (GPtrArray) areas = NULL;
  guint step, current;

  if (key != GDK_KEY_F6)
    return FALSE;

  areas = list_areas (GTK_WIDGET (self->window));
  step = keys & GDK_SHIFT_MASK ? areas->len - 1 : 1;
  current = keys & GDK_SHIFT_MASK ? 0 : areas->len - 1;
  for (guint i = 0; i < areas->len; i++)
    if (gtk_widget_get_state_flags (areas->pdata[i]) & GTK_STATE_FLAG_FOCUS_WITHIN)
      current = i;

  for (guint i = 1; i <= areas->len; i++)
    {
      GtkWidget *area = areas->pdata[(current + i * step) % areas->len];

      if (BALLAST_IS_TABLE (area) ? gtk_widget_grab_focus (area)
                                  : gtk_widget_child_focus (area, GTK_DIR_TAB_FORWARD))
        break;
    }

  self->is_by_keyboard = TRUE;
  gtk_window_set_focus_visible (self->window, TRUE);
  return TRUE;
}

/* GTK takes the ring away after three seconds; here it stays until the mouse is used. */
static void
on_ring_changed (Guide *self)
{
  if (self->is_by_keyboard && !gtk_window_get_focus_visible (self->window))
    gtk_window_set_focus_visible (self->window, TRUE);
}

static void
on_pressed (Guide *self)
{
  self->is_by_keyboard = FALSE;
}

static void
on_unmap (Guide *self)
{
  self->is_by_keyboard = FALSE;
  g_signal_group_set_target (self->focus_signals, NULL);
  g_clear_handle_id (&self->rescue_idle, g_source_remove);
}

static void
free_guide (Guide *self)
{
  g_signal_handlers_disconnect_by_data (self->window, self);
  on_unmap (self);
  g_object_unref (self->focus_signals);
  g_ptr_array_unref (self->trail);
  g_free (self);
}

void
ballast_guide_focus (GtkWindow *window, GtkWidget *home)
{
  Guide *self = g_new (Guide, 1);
  gpointer keys = gtk_event_controller_key_new ();
  gpointer clicks = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                  GTK_PHASE_CAPTURE, NULL);

  *self = (Guide){ window, home, g_ptr_array_new_with_free_func (free_step),
                   g_signal_group_new (GTK_TYPE_WIDGET) };
  g_signal_connect_swapped (window, "destroy", G_CALLBACK (free_guide), self);
  g_signal_group_connect_swapped (self->focus_signals, "unmap", G_CALLBACK (on_focus_gone), self);
  g_signal_group_connect_swapped (self->focus_signals, "unrealize", G_CALLBACK (on_focus_removed),
                                  self);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_focus_changed), self);
  g_signal_connect_swapped (window, "notify::focus-visible", G_CALLBACK (on_ring_changed), self);
  g_signal_connect_swapped (window, "move-focus", G_CALLBACK (on_move_focus), self);
  g_signal_connect_swapped (window, "unmap", G_CALLBACK (on_unmap), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);

  /* A GtkPaned has its own use for F6. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  gtk_widget_add_controller (GTK_WIDGET (window), clicks);
}
