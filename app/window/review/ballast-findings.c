#include "app/window/review/ballast-findings.h"

#include <glib/gi18n.h>

#define MAX_UNDO 100

struct _BallastFindings
{
  GObject parent_instance;

  BallastDocument *document;
  BallastReview *review;
  GPtrArray *undo[2]; /* lists of findings, to go back to and to go forward to */
  guint current;
};

G_DEFINE_FINAL_TYPE (BallastFindings, ballast_findings, G_TYPE_OBJECT)

BallastFindings *
ballast_findings_new (BallastDocument *document)
{
  BallastFindings *self = g_object_new (BALLAST_TYPE_FINDINGS, NULL);

  self->document = g_object_ref (document);
  return self;
}

BallastDocument *
ballast_findings_get_document (BallastFindings *self)
{
  return self->document;
}

BallastReview *
ballast_findings_get_review (BallastFindings *self)
{
  return self->review;
}

guint
ballast_findings_count (BallastFindings *self)
{
  return self->review->findings->len;
}

const BallastFinding *
ballast_findings_get (BallastFindings *self, guint index)
{
  return index < self->review->findings->len ? self->review->findings->pdata[index] : NULL;
}

void
ballast_findings_touch (BallastFindings *self)
{
  if (self->current >= ballast_findings_count (self))
    self->current = BALLAST_NONE;

  g_signal_emit_by_name (self, "edited");
  g_signal_emit_by_name (self, "changed");
}

static void
remember (BallastFindings *self)
{
  g_autoptr (BallastReview) copy = ballast_review_copy (self->review);

  if (self->undo[FALSE]->len == MAX_UNDO)
    g_ptr_array_remove_index (self->undo[FALSE], 0);
  g_ptr_array_add (self->undo[FALSE], g_ptr_array_ref (copy->findings));
  g_ptr_array_set_size (self->undo[TRUE], 0);
}

/* NULL when there is no such finding. */
static BallastFinding *
begin_edit (BallastFindings *self, guint index)
{
  if (index >= ballast_findings_count (self))
    return NULL;

  remember (self);
  return self->review->findings->pdata[index];
}

void
ballast_findings_adopt (BallastFindings *self, BallastReview *review)
{
  BallastSource *first = NULL;

  ballast_review_free (self->review);
  self->review = review;
  self->current = BALLAST_NONE;
  g_ptr_array_set_size (self->undo[FALSE], 0);
  g_ptr_array_set_size (self->undo[TRUE], 0);

  ballast_workspace_set_own_code (ballast_document_get_workspace (self->document), review->mine,
                                  review->not_mine);
  ballast_workspace_judge_by (ballast_document_get_workspace (self->document), review->budget,
                              review->known);
  for (guint i = review->captures->len; i-- > 0;)
    if (((BallastReviewCapture *) review->captures->pdata[i])->presence != BALLAST_PRESENCE_MISSING)
      first = ballast_list_capture (self->document, review->captures->pdata[i]);

  ballast_findings_show (self, 0);
  if (first != NULL && ballast_findings_get_shown (self) == BALLAST_NONE)
    ballast_document_show (self->document, first);
  g_signal_emit_by_name (self, "changed");
}

void
ballast_findings_add_shown (BallastFindings *self)
{
  remember (self);
  ballast_review_add_shown (self->review, self->document);
  self->current = ballast_findings_count (self) - 1;
  ballast_findings_touch (self);
}

void
ballast_findings_update (BallastFindings *self, guint index)
{
  BallastFinding *old = begin_edit (self, index), *finding;

  if (old == NULL)
    return;

  finding = ballast_review_add_shown (self->review, self->document);
  ballast_text_set (&finding->title, old->title);
  ballast_text_set (&finding->note, old->note);

  /* The last one takes the place of the one removed. */
  g_ptr_array_remove_index_fast (self->review->findings, index);
  self->current = index;
  ballast_findings_touch (self);
}

void
ballast_findings_describe (BallastFindings *self, guint index, const char *title, const char *note)
{
  begin_edit (self, index);
  ballast_findings_amend (self, index, title, note);
}

void
ballast_findings_amend (BallastFindings *self, guint index, const char *title, const char *note)
{
  BallastFinding *finding = (BallastFinding *) ballast_findings_get (self, index);

  if (finding == NULL)
    return;

  if (title[0] != '\0')
    ballast_text_set (&finding->title, title);
  ballast_text_set (&finding->note, note);
  ballast_findings_touch (self);
}

void
ballast_findings_set_callouts (BallastFindings *self, guint index, GStrv callouts)
{
  BallastFinding *finding = begin_edit (self, index);
  g_autoptr (BallastViewState) old = finding != NULL ? finding->state : NULL;

  if (finding == NULL)
    return;

  finding->state = ballast_view_state_copy (old);
  ballast_list_take (&finding->state->callouts, g_strdupv (callouts));
  ballast_findings_touch (self);
}

void
ballast_findings_move (BallastFindings *self, guint from, guint to)
{
  GPtrArray *findings = self->review->findings;
  const BallastFinding *current = ballast_findings_get (self, self->current);

  if (from == to || to >= findings->len || begin_edit (self, from) == NULL)
    return;

  g_ptr_array_insert (findings, (int) to, g_ptr_array_steal_index (findings, from));
  g_ptr_array_find (findings, current, &self->current);
  ballast_findings_touch (self);
}

void
ballast_findings_remove (BallastFindings *self, guint index)
{
  const BallastFinding *current = ballast_findings_get (self, self->current);

  if (begin_edit (self, index) == NULL)
    return;

  g_ptr_array_remove_index (self->review->findings, index);
  if (!g_ptr_array_find (self->review->findings, current, &self->current))
    self->current = BALLAST_NONE;
  ballast_findings_touch (self);
}

gboolean
ballast_findings_can_undo (BallastFindings *self, gboolean forward)
{
  return self->undo[forward]->len > 0;
}

void
ballast_findings_undo (BallastFindings *self, gboolean forward)
{
  if (!ballast_findings_can_undo (self, forward))
    return;

  g_ptr_array_add (self->undo[!forward], self->review->findings);
  self->review->findings =
      g_ptr_array_steal_index (self->undo[forward], self->undo[forward]->len - 1);
  ballast_findings_touch (self);
}

void
ballast_findings_show (BallastFindings *self, guint index)
{
  const BallastFinding *finding = ballast_findings_get (self, index);

  if (finding == NULL)
    return;

  self->current = index;
  if (ballast_finding_find_capture (finding, self->review, BALLAST_PRESENCE_MISSING) == NULL)
    ballast_finding_visit (finding, self->review, self->document);
  g_signal_emit_by_name (self, "changed");
}

guint
ballast_findings_get_current (BallastFindings *self)
{
  return self->current;
}

guint
ballast_findings_get_shown (BallastFindings *self)
{
  const BallastFinding *finding = ballast_findings_get (self, self->current);

  return finding != NULL && ballast_finding_is_shown (finding, self->review, self->document)
             ? self->current
             : BALLAST_NONE;
}

char *
ballast_findings_dup_caution (BallastFindings *self, guint index)
{
  const BallastFinding *finding = ballast_findings_get (self, index);
  const BallastReviewCapture *missing =
      ballast_finding_find_capture (finding, self->review, BALLAST_PRESENCE_MISSING);
  const BallastReviewCapture *changed =
      ballast_finding_find_capture (finding, self->review, BALLAST_PRESENCE_CHANGED);

  if (missing != NULL)
    return g_strdup_printf (_ ("%s is missing"), missing->label);

  return changed != NULL
             ? g_strdup_printf (_ ("%s has changed since this was written"), changed->label)
             : NULL;
}

static void
ballast_findings_finalize (GObject *object)
{
  BallastFindings *self = BALLAST_FINDINGS (object);

  g_object_unref (self->document);
  ballast_review_free (self->review);
  g_ptr_array_unref (self->undo[FALSE]);
  g_ptr_array_unref (self->undo[TRUE]);

  G_OBJECT_CLASS (ballast_findings_parent_class)->finalize (object);
}

static void
ballast_findings_class_init (BallastFindingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_findings_finalize;

  g_signal_new ("changed", BALLAST_TYPE_FINDINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("edited", BALLAST_TYPE_FINDINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ballast_findings_init (BallastFindings *self)
{
  self->review = ballast_review_new ();
  self->undo[FALSE] = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->undo[TRUE] = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->current = BALLAST_NONE;
}
