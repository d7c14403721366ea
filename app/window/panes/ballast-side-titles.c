#include "app/window/panes/ballast-side-titles.h"

#include "model/words/ballast-change-words.h"
#include "widgets/charts/tiles/ballast-change-tiles.h"
#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"

/* The folder that holds all of @sources, or NULL. */
static GFile *
dup_folder (GPtrArray *sources)
{
  GFile *first = ballast_source_get_file (sources->pdata[0]);
  g_autoptr (GFile) folder = first != NULL ? g_file_get_parent (first) : NULL;

  for (guint i = 1; i < sources->len && folder != NULL; i++)
    if (ballast_source_get_file (sources->pdata[i]) == NULL ||
        !g_file_has_parent (ballast_source_get_file (sources->pdata[i]), folder))
      return NULL;

  return g_steal_pointer (&folder);
}

/* The side's label, or its folder where that tells the sides apart better. */
static char *
dup_side_name (BallastDocument *document, BallastSide side)
{
  GPtrArray *sources = ballast_document_get_side (document, side);
  GPtrArray *others = ballast_document_get_side (document, BALLAST_SIDE_B - side);
  const char *label = ballast_source_get_label (sources->pdata[0]);
  g_autoptr (GFile) folder = dup_folder (sources);
  g_autoptr (GFile) other_folder = dup_folder (others);
  g_autofree char *base = NULL;
  g_autofree char *name = NULL;

  if (folder == NULL || (other_folder != NULL && g_file_equal (folder, other_folder)) ||
      (sources->len == 1 && !g_str_equal (label, ballast_source_get_label (others->pdata[0]))))
    return g_strdup (label);

  base = g_file_get_basename (folder);
  name = g_filename_display_name (base);
  return sources->len > 1 ? g_steal_pointer (&name) : g_build_filename (name, label, NULL);
}

void
ballast_fill_side_titles (GtkBox *box, BallastDocument *document)
{
  const BallastView *view = ballast_document_get_view (document);
  gboolean has_two = view != NULL && ballast_view_count_pictures (view) > 1 &&
                     (ballast_document_is_comparing (document) || view->cut->compares);

  ballast_box_clear (box);
  gtk_widget_set_visible (GTK_WIDGET (box), has_two);
  for (BallastSide side = 0; side < BALLAST_N_SIDES && has_two; side++)
    {
      g_autofree char *side_name = view->cut->compares ? NULL : dup_side_name (document, side);
      g_autofree char *title = ballast_view_dup_side_title (view, side, side_name);
      GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
      GtkWidget *name = ballast_label_new (title, "side-name");

      g_object_set (name, "hexpand", TRUE, "max-width-chars", 1, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, NULL);
      gtk_box_append (GTK_BOX (line), name);
      gtk_box_append (
          GTK_BOX (line),
          ballast_label_new (
              ballast_change_format_side (view->explanation->whole, view->metric, side).text,
              "dim-label"));
      gtk_box_append (box, line);
    }
}
