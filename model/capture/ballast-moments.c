#include "model/capture/ballast-moments.h"

#include <glib/gi18n.h>

#include "model/capture/ballast-builder-private.h"

void
ballast_builder_add_moment (BallastBuilder *self, const char *when, gboolean is_paced)
{
  BallastCapture *capture = self->capture;
  g_autofree char *printable = ballast_dup_printable (ballast_span (when));
  g_autofree char *label = g_strdup_printf ("%u (%s)", capture->moments.len + 1, printable);
  BallastMoment moment = { g_string_chunk_insert (capture->texts, label), capture->shifts.len,
                           is_paced };

  ballast_check_memory (self, ballast_array_append (&capture->moments, moment));
}

void
ballast_builder_begin_teardown (BallastBuilder *self)
{
  if (self->capture->n_working_moments == 0)
    self->capture->n_working_moments = self->capture->moments.len;
}

void
ballast_builder_change_moment (BallastBuilder *self, BallastStackId stack, gint64 bytes)
{
  BallastCapture *capture = self->capture;

  if (bytes == 0 || self->error != NULL)
    return;

  if (bytes == G_MININT64 || __builtin_add_overflow (self->shifted, ABS (bytes), &self->shifted))
    ballast_builder_fail_overflow (self);
  else if (!ballast_array_append (&capture->shifts, (BallastShift){ stack, bytes }))
    ballast_builder_fail_out_of_memory (self);
  else
    capture->moments.items[capture->moments.len - 1].n_shifts = capture->shifts.len;
}

void
ballast_builder_offer_moments (BallastBuilder *self, const char *metric, const char *note)
{
  BallastCapture *capture = self->capture;
  g_autoptr (GPtrArray) values = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_ptr_array_add (values, g_strdup (BALLAST_ALL_MOMENTS));
  for (guint i = 0; i < capture->moments.len; i++)
    g_ptr_array_add (values, g_strdup_printf ("%u", i + 1));

  capture->moments_metric = g_string_chunk_insert (capture->texts, metric);
  capture->moments_note = g_string_chunk_insert (capture->texts, note);
  ballast_builder_add_choice (self, BALLAST_MOMENT_OPTION, _ ("Moment"),
                              (const char *const *) values->pdata, BALLAST_ALL_MOMENTS);
}

guint
ballast_capture_get_n_moments (BallastCapture *self)
{
  return self->moments.len;
}

guint
ballast_capture_get_n_working_moments (BallastCapture *self)
{
  return self->n_working_moments > 0 ? self->n_working_moments : self->moments.len;
}

gboolean
ballast_capture_moment_is_paced (BallastCapture *self, guint moment)
{
  return self->moments.items[moment].is_paced;
}

const char *
ballast_capture_get_moments_note (BallastCapture *self)
{
  return self->moments_note;
}

const char *
ballast_capture_get_moment_label (BallastCapture *self, guint moment)
{
  return self->moments.items[moment].label;
}

gboolean
ballast_capture_is_of_moments (BallastCapture *self)
{
  return self->moments.len > 0 || (self->whole != NULL && self->whole->moments.len > 0);
}

static void
fill_records (BallastCapture *self, guint moment)
{
  const BallastCapture *whole = self->whole;
  guint32 n_stacks = whole->stacks.stacks.len, n = 0;
  gint64 *values = g_new0 (gint64, n_stacks);
  BallastStackId *stacks = g_new (BallastStackId, n_stacks);

  for (guint32 i = 0; i < whole->moments.items[moment].n_shifts; i++)
    values[whole->shifts.items[i].stack] += whole->shifts.items[i].bytes;

  for (BallastStackId stack = 0; stack < n_stacks; stack++)
    if (values[stack] != 0)
      {
        self->metrics[0].total += values[stack];
        values[n] = values[stack];
        stacks[n++] = stack;
      }

  self->record_stacks.items = stacks;
  self->record_values[0].items = values;
  self->record_stacks.len = self->record_values[0].len = n;
}

BallastCapture *
ballast_capture_dup_moment (BallastCapture *self, guint moment)
{
  BallastCapture *part = ballast_capture_new_part (self);
  BallastFact fact = { BALLAST_MOMENT_OPTION, .text = self->moments.items[moment].label };
  BallastChoice *choice =
      (BallastChoice *) ballast_capture_find_choice (part, BALLAST_MOMENT_OPTION);

  part->metrics[part->n_metrics++] = (BallastMetric){
    .name = self->moments_metric,
    .label = _ ("Live bytes"),
    .meaning = _ ("Memory allocated and not yet freed at that moment."),
    .unit = BALLAST_UNIT_BYTES,
  };
  fill_records (part, moment);
  g_array_prepend_val (part->facts, fact);
  if (choice != NULL)
    choice->chosen = choice->values[moment + 1];

  return part;
}

BallastCapture *
ballast_capture_choose_moment (BallastCapture *self, const char *value, GError **error)
{
  guint64 number;

  if (value == NULL || g_ascii_strcasecmp (value, BALLAST_ALL_MOMENTS) == 0)
    return g_object_ref (self);

  if (self->moments.len == 0)
    g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                         _ ("This capture has no moments to choose from."));
  else if (g_ascii_string_to_unsigned (value, 10, 1, self->moments.len, &number, NULL))
    return ballast_capture_dup_moment (self, (guint) number - 1);
  else
    g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_OPTION,
                 _ ("This capture has no moment “%s”. It has 1 to %u."), value, self->moments.len);

  return NULL;
}
