#include "app/window/review/ballast-sharing.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-actions.h"
#include "app/window/review/ballast-exhibit.h"
#include "model/words/ballast-digest.h"

typedef enum
{
  COPIES_TEXT = 1 << 0,
  COPIES_PICTURE = 1 << 1,
} Parts;

typedef struct
{
  BallastExhibit *shown;
  GdkClipboard *clipboard;
  Parts parts;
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
  g_autoptr (GBytes) png = view != NULL && (copy->parts & COPIES_PICTURE)
                               ? ballast_export (view, &copy->shown->options, &error)
                               : NULL;
  GdkContentProvider *parts[3];
  guint n_parts = 0;

  if (error != NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (copy->parts & COPIES_TEXT)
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
                        copy->parts == COPIES_PICTURE ? _ ("Picture copied")
                        : copy->parts != COPIES_TEXT  ? _ ("Finding copied, with its picture")
                                                      : _ ("Finding copied"));
}

static void
on_copy (BallastFindings *findings, int parts, GtkWidget *window)
{
  g_autoptr (GTask) task =
      g_task_new (ballast_findings_get_document (findings), NULL, on_copied, NULL);
  Copy copy = { ballast_exhibit_new (findings, window), gtk_widget_get_clipboard (window), parts };

  g_task_set_task_data (task, g_memdup2 (&copy, sizeof copy), free_copy);
  g_task_run_in_thread (task, copy_in_thread);
}

void
ballast_add_sharing (GtkApplicationWindow *window, BallastFindings *findings)
{
  static const BallastAction actions[] = {
    { "copy-finding", on_copy, NULL, "settled", COPIES_TEXT | COPIES_PICTURE },
    { "copy-markdown", on_copy, NULL, "settled", COPIES_TEXT },
    { "copy-picture", on_copy, NULL, "settled", COPIES_PICTURE },
    { NULL },
  };

  ballast_add_actions (window, findings, ballast_findings_get_document (findings), actions);
}
