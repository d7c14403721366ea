#include "model/series/ballast-leak-words.h"

#include <glib/gi18n.h>

BallastFigure
ballast_series_format_point (const BallastSeries *series, guint point)
{
  BallastFigure figure;

  g_snprintf (figure.text, sizeof figure.text,
              series->is_of_moments ? _ ("moment %u") : _ ("capture %u"), point + 1);
  return figure;
}

const char *
ballast_confidence_get_name (BallastConfidence confidence)
{
  static const char *const names[] = { N_ ("possible"), N_ ("likely"), N_ ("very likely") };

  return names[confidence];
}

const char *
ballast_confidence_get_label (BallastConfidence confidence)
{
  return _ (ballast_confidence_get_name (confidence));
}

char *
ballast_series_dup_reach (const BallastSeries *self)
{
  BallastFigure anywhere = ballast_format_value (&self->metric, self->slowest_leak);
  BallastFigure alone = ballast_format_value (&self->metric, self->slowest_leak_alone);
  g_autofree char *rate = g_strdup_printf (
      self->is_of_moments ? _ ("%s per moment") : _ ("%s a capture"), anywhere.text);

  if (self->slowest_leak == 0)
    return g_strdup (_ ("A leak of any size could hide in these figures."));
  if (self->slowest_leak_alone == self->slowest_leak)
    return g_strdup_printf (_ ("A steady leak of %s would have shown; a slower one may not."),
                            rate);

  return g_strdup_printf (_ ("A steady leak of %s would have shown anywhere, and one of %s under a "
                             "name that holds nothing else."),
                          rate, alone.text);
}

char *
ballast_judgement_dup_summary (const BallastJudgement *self,
                               const BallastSeries *series,
                               const BallastTrend *trend)
{
  if (self->n_rises + self->n_falls == 0)
    return g_strdup_printf (_ ("%s throughout"),
                            ballast_format_value (&series->metric, trend->values[0]).text);

  return self->shape == BALLAST_SHAPE_GROWING
             ? g_strdup_printf (series->is_of_moments
                                    ? _ ("%s per moment, rose in %u of %u intervals")
                                    : _ ("%s a capture, rose in %u of %u intervals"),
                                ballast_format_delta (&series->metric, trend->rate).text,
                                self->n_rises, series->n_points - 1)
             : g_strdup_printf (_ ("%s in all, rose in %u of %u intervals"),
                                ballast_format_delta (&series->metric, trend->growth).text,
                                self->n_rises, series->n_points - 1);
}

GString *
ballast_judgement_dup_reason (const BallastJudgement *self,
                              const BallastSeries *series,
                              const BallastTrend *trend)
{
  const BallastMetric *metric = &series->metric;
  BallastFigure first = ballast_format_value (metric, trend->values[0]);
  BallastFigure last = ballast_format_value (metric, trend->values[series->n_points - 1]);
  BallastFigure point = ballast_series_format_point (series, self->point);
  gint64 lowest = trend->values[0], highest = lowest;
  GString *text = g_string_new (NULL);

  for (guint i = 1; i < series->n_points; i++)
    {
      lowest = MIN (lowest, trend->values[i]);
      highest = MAX (highest, trend->values[i]);
    }

  switch (self->shape)
    {
    case BALLAST_SHAPE_CONSTANT:
      return g_string_append (text, _ ("It holds memory, but does not grow."));
    case BALLAST_SHAPE_SHRANK:
      g_string_printf (text, _ ("It shrank from %s to %s."), first.text, last.text);
      return text;
    case BALLAST_SHAPE_FREED:
      g_string_printf (text, _ ("It reached %s, but was down to %s by the end."),
                       ballast_format_value (metric, highest).text, last.text);
      return text;
    case BALLAST_SHAPE_CHURN:
      g_string_printf (text, _ ("It goes up and down between %s and %s, with no clear rise."),
                       ballast_format_value (metric, lowest).text,
                       ballast_format_value (metric, highest).text);
      return text;
    case BALLAST_SHAPE_STEP:
      g_string_printf (text, _ ("It grew in one step, at %s."), point.text);
      return text;
    case BALLAST_SHAPE_LEVELLED:
      g_string_printf (text,
                       _ ("It levelled off at about %s by %s, as a cache, pool or ring "
                          "does when it is full."),
                       last.text, point.text);
      return text;
    case BALLAST_SHAPE_SLOWING:
      return g_string_append (text, _ ("Its growth is dying down, like that of a cache that "
                                       "fills. More captures would tell for sure."));
    case BALLAST_SHAPE_SLIGHT:
      return g_string_append (text,
                              _ ("It grows too little to tell from bookkeeping or sampling."));
    case BALLAST_SHAPE_INDEX:
      g_string_printf (text,
                       _ ("It last grew at %s, with something larger that has since levelled off, "
                          "as the table of a cache does."),
                       point.text);
      return text;
    case BALLAST_SHAPE_RESULT:
      g_string_printf (
          text,
          _ ("It grew to %s and was freed at exit, with most of the heap, as the result "
             "of a batch job is."),
          last.text);
      return text;
    default:
      g_string_printf (text,
                       self->has_doubled ? _ ("It grew from %s to %s by a factor at a time, as a "
                                              "container does that is never emptied.")
                       : self->is_of_troughs
                           ? _ ("It grew from %s to %s in a sawtooth whose troughs keep rising.")
                           : _ ("It grew from %s to %s and is not levelling off."),
                       first.text, last.text);
      return text;
    }
}

void
ballast_judgement_append_confidence (const BallastJudgement *self,
                                     const BallastSeries *series,
                                     BallastConfidence confidence,
                                     GString *reason)
{
  g_string_append_c (reason, ' ');
  if (confidence == BALLAST_CONFIDENCE_VERY_LIKELY)
    g_string_append (reason, _ ("A leak is very likely: so steady a rise is hardly ever chance."));
  else if (self->has_doubled && self->point + 1 < series->n_points)
    g_string_append_printf (
        reason, _ ("A leak is %s: it has paused since %s, but its next rise is not due yet."),
        ballast_confidence_get_label (confidence),
        ballast_series_format_point (series, self->point).text);
  else if (self->has_fallen)
    g_string_append_printf (reason, _ ("A leak is %s: it also falls, but rises by more."),
                            ballast_confidence_get_label (confidence));
  else if (series->n_points < BALLAST_AMPLE_SERIES)
    g_string_append_printf (reason, _ ("A leak is %s: %u captures cannot rule out a long warm-up."),
                            ballast_confidence_get_label (confidence), series->n_points);
  else
    g_string_append_printf (reason, _ ("A leak is %s: chance could give such a rise now and then."),
                            ballast_confidence_get_label (confidence));
}
