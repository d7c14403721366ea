#include "app/window/review/ballast-sharing.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-view-actions.h"
#include "app/window/review/ballast-exhibit.h"
#include "model/base/ballast-memory-guard.h"
#include "model/words/ballast-digest.h"

typedef struct
{
  BallastExhibit *shown;
  GdkClipboard *clipboard;
  gboolean wants_text;
  gboolean wants_picture;
} Copy;

static void
free_copy (gpointer data)
{
  Copy *copy = data;

  ballast_exhibit_free (copy->shown);
  g_free (copy);
}

static void
copy_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Copy *copy = data;
  GError *error = NULL;
  g_autoptr (BallastView) view = ballast_exhibit_dup_view (copy->shown, &error);
  g_autoptr (GBytes) png = view != NULL && copy->wants_picture
                               ? ballast_export (view, &copy->shown->options, &error)
                               : NULL;
  GdkContentProvider *parts[3];
  guint n_parts = 0;

  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (copy->wants_text)
    {
      g_autofree char *markdown =
          ballast_digest_dup_markdown (copy->shown->review, copy->shown->finding, view);
      g_autoptr (GBytes) bytes = g_bytes_new (markdown, strlen (markdown));

      parts[n_parts++] = gdk_content_provider_new_typed (G_TYPE_STRING, markdown);
      parts[n_parts++] = gdk_content_provider_new_for_bytes ("text/markdown", bytes);
    }
  if (png != NULL)
    parts[n_parts++] = gdk_content_provider_new_for_bytes ("image/png", png);

  g_task_return_pointer (task, gdk_content_provider_new_union (parts, n_parts), g_object_unref);
}

static void
on_copied (GObject *document, GAsyncResult *result, gpointer data)
{
  const Copy *copy = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkContentProvider) content = g_task_propagate_pointer (G_TASK (result), &error);

  if (content == NULL)
    {
      ballast_document_say (BALLAST_DOCUMENT (document), _ ("Could not copy: %s"), error->message);
      return;
    }

  gdk_clipboard_set_content (copy->clipboard, content);
  ballast_document_say (BALLAST_DOCUMENT (document), "%s",
                        !copy->wants_text     ? _ ("Picture copied")
                        : copy->wants_picture ? _ ("Finding copied, with its picture")
                                              : _ ("Finding copied"));
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  BallastFindings *findings = g_object_get_data (window, "ballast-findings");
  g_autoptr (GTask) task =
      g_task_new (ballast_findings_get_document (findings), NULL, on_copied, NULL);
  Copy *copy = g_new0 (Copy, 1);

  *copy = (Copy){ ballast_exhibit_new (findings, window), gtk_widget_get_clipboard (window),
                  !ballast_action_is (action, "copy-picture"),
                  !ballast_action_is (action, "copy-markdown") };
  g_task_set_task_data (task, copy, free_copy);
  ballast_guard_run_task (task, copy_in_thread);
}

static const GActionEntry entries[] = {
  { "copy-finding", on_copy },
  { "copy-markdown", on_copy },
  { "copy-picture", on_copy },
};

void
ballast_add_sharing (GtkApplicationWindow *window, BallastFindings *findings)
{
  ballast_add_settled_actions (G_ACTION_MAP (window), ballast_findings_get_document (findings),
                               entries, G_N_ELEMENTS (entries), window);
}
