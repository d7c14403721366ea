#include "widgets/parts/ballast-labels.h"

#define LEAST_LINE_LENGTH 12

GtkWidget *
ballast_label_new (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);

  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);

  return label;
}

void
ballast_label_wrap (GtkLabel *label, int least_length)
{
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", least_length,
                "max-width-chars", least_length, NULL);
}

void
ballast_box_append_text (GtkBox *box, const char *text, const char *css_class, int n_lines)
{
  g_autofree char *flowing = g_strdup (text);
  GtkWidget *label;

  if (text == NULL)
    return;

  label = ballast_label_new (g_strdelimit (flowing, "\r\n", ' '), css_class);
  ballast_label_wrap (GTK_LABEL (label), LEAST_LINE_LENGTH);
  gtk_label_set_lines (GTK_LABEL (label), n_lines);
  gtk_box_append (box, label);
}
