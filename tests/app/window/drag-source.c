/* A window to drag from, as a file manager is:
 *
 *   drag-source FILE...
 *   drag-source --text TEXT
 *
 * It prints a line at each stage, so that a test can wait for it: ready,
 * begin, accepted or declined (by what is under the pointer), finished or cancelled.
 */

#include <gtk/gtk.h>
#include <stdio.h>

static void
report (const char *stage)
{
  puts (stage);
  fflush (stdout);
}

static void
on_action_changed (GdkDrag *drag)
{
  report (gdk_drag_get_selected_action (drag) != 0 ? "accepted" : "declined");
}

static void
on_drag_begin (GtkDragSource *source, GdkDrag *drag)
{
  g_signal_connect (drag, "notify::selected-action", G_CALLBACK (on_action_changed), NULL);
  g_signal_connect_swapped (drag, "dnd-finished", G_CALLBACK (report), "finished");
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (report), "cancelled");
  report ("begin");
}

static gboolean
on_first_frame (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  report ("ready");
  return G_SOURCE_REMOVE;
}

static GdkContentProvider *
offer_files (char **paths)
{
  GString *uris = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  for (; *paths != NULL; paths++)
    {
      g_autoptr (GFile) file = g_file_new_for_commandline_arg (*paths);
      g_autofree char *uri = g_file_get_uri (file);

      g_string_append_printf (uris, "%s\r\n", uri);
    }

  bytes = g_string_free_to_bytes (uris);
  return gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
}

int
main (int argc, char *argv[])
{
  gboolean is_text = argc == 3 && g_str_equal (argv[1], "--text");
  g_autoptr (GdkContentProvider) content = NULL;
  GtkDragSource *source;
  GtkWidget *window;

  gtk_init ();

  content =
      is_text ? gdk_content_provider_new_typed (G_TYPE_STRING, argv[2]) : offer_files (argv + 1);
  source = gtk_drag_source_new ();
  gtk_drag_source_set_content (source, content);
  gtk_drag_source_set_actions (source, GDK_ACTION_COPY);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_begin), NULL);

  window = g_object_new (GTK_TYPE_WINDOW, "title", "Drag source", "decorated", FALSE,
                         "default-width", 120, "default-height", 120, NULL);
  gtk_window_set_child (GTK_WINDOW (window), gtk_label_new ("Drag"));
  gtk_widget_add_controller (gtk_window_get_child (GTK_WINDOW (window)),
                             GTK_EVENT_CONTROLLER (source));
  gtk_widget_add_tick_callback (window, on_first_frame, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));

  while (g_list_model_get_n_items (gtk_window_get_toplevels ()) > 0)
    g_main_context_iteration (NULL, TRUE);

  return 0;
}
