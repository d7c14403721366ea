#include "app/window/review/ballast-presenting.h"

#include <glib/gi18n.h>

#include "app/window/document/ballast-actions.h"
#include "model/words/ballast-digest.h"
#include "widgets/parts/ballast-children.h"
#include "widgets/parts/ballast-labels.h"

typedef struct
{
  BallastPresentedParts parts;
  GtkBox *words;
  GtkLabel *position;
  GtkEventController *keys;
  gboolean were_revealed[2];
} Presenting;

static void
fill_caption (Presenting *self)
{
  BallastFindings *findings = self->parts.findings;
  const BallastView *view = ballast_document_get_view (ballast_findings_get_document (findings));
  guint current = ballast_findings_get_current (findings);
  const BallastFinding *finding = ballast_findings_get (findings, current);
  g_autofree char *caution = NULL;
  g_autofree char *position = NULL;
  g_autofree char *headline = NULL;

  if (!gtk_widget_get_visible (GTK_WIDGET (self->parts.caption)))
    return;

  if (finding != NULL)
    {
      caution = ballast_findings_dup_caution (findings, current);
      position = g_strdup_printf ("%u / %u", current + 1, ballast_findings_count (findings));
    }

  /* A finding's words must not stand over a picture that a question led to. */
  if (view != NULL && ballast_findings_get_shown (findings) == BALLAST_NONE)
    headline = ballast_digest_dup_headline_at (view, NULL);

  ballast_box_clear (self->words);
  if (headline != NULL)
    ballast_box_append_text (self->words, headline, "claim", 2);
  else if (finding != NULL)
    {
      ballast_box_append_text (self->words, finding->title, "claim", 2);
      ballast_box_append_text (self->words, finding->note, "detail", 2);
    }
  ballast_box_append_text (self->words, caution, "warning", 1);
  gtk_label_set_text (self->position, position);
}

static void
on_present (Presenting *self, gboolean is_on, int detail, GtkWidget *window)
{
  if (is_on == gtk_widget_get_visible (GTK_WIDGET (self->parts.caption)))
    return;

  ballast_action_set_state (window, "present", g_variant_new_boolean (is_on));
  g_object_set (window, "fullscreened", is_on, NULL);
  (is_on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (window, "presenting");
  gtk_widget_set_visible (GTK_WIDGET (self->parts.caption), is_on);
  gtk_event_controller_set_propagation_phase (self->keys,
                                              is_on ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
  for (guint i = 0; i < G_N_ELEMENTS (self->were_revealed); i++)
    {
      if (is_on)
        self->were_revealed[i] = gtk_revealer_get_reveal_child (self->parts.sidebars[i]);
      gtk_revealer_set_reveal_child (self->parts.sidebars[i], !is_on && self->were_revealed[i]);
    }

  if (is_on && ballast_findings_get_shown (self->parts.findings) == BALLAST_NONE)
    ballast_findings_show (self->parts.findings, 0);
  fill_caption (self);
  gtk_widget_grab_focus (self->parts.viewer);
}

/* Also gives @action its key while presenting, before the picture can scroll with it. */
static void
add_button (Presenting *self, const char *icon, const char *action, guint key, const char *tooltip)
{
  gtk_box_append (self->parts.caption,
                  g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "action-name", action,
                                "tooltip-text", tooltip, "has-frame", FALSE, "focus-on-click",
                                FALSE, "valign", GTK_ALIGN_START, NULL));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (self->keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (key, 0), gtk_named_action_new (action)));
}

void
ballast_add_presenting (BallastPresentedParts parts)
{
  static const BallastAction actions[] = { { "present", on_present, .state = "false" }, { NULL } };
  Presenting *self = g_new0 (Presenting, 1);

  self->parts = parts;
  self->words =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  self->position = g_object_new (GTK_TYPE_LABEL, "valign", GTK_ALIGN_START, "css-classes",
                                 (const char *[]){ "position", NULL }, NULL);
  self->keys =
      g_object_new (GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase", GTK_PHASE_NONE, NULL);
  g_signal_connect_swapped (parts.window, "destroy", G_CALLBACK (g_free), self);

  gtk_box_append (parts.caption, GTK_WIDGET (self->words));
  gtk_box_append (parts.caption, GTK_WIDGET (self->position));
  add_button (self, "go-previous-symbolic", "win.previous-finding", GDK_KEY_Page_Up,
              _ ("Previous finding (Page Up)"));
  add_button (self, "go-next-symbolic", "win.next-finding", GDK_KEY_Page_Down,
              _ ("Next finding (Page Down)"));
  add_button (self, "view-restore-symbolic", "win.present", GDK_KEY_F11,
              _ ("Stop presenting (F11)"));
  gtk_widget_add_controller (GTK_WIDGET (parts.window), self->keys);
  ballast_add_actions (parts.window, self, NULL, actions);
  g_signal_connect_swapped (parts.findings, "changed", G_CALLBACK (fill_caption), self);
  g_signal_connect_swapped (ballast_findings_get_document (parts.findings), "notify::view",
                            G_CALLBACK (fill_caption), self);
}
