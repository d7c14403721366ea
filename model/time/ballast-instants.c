#include "model/time/ballast-instants.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"
#include "model/capture/ballast-samples.h"

BallastFigure
ballast_instant_print (gint64 nanoseconds)
{
  BallastFigure figure = ballast_format_exact (&(BallastMetric){ .decimals = 6 }, nanoseconds);

  g_strlcat (figure.text, "ms", sizeof figure.text);
  return figure;
}

gboolean
ballast_instant_parse (const char *text, gint64 *nanoseconds, GError **error)
{
  BallastAmount amount;

  if (ballast_amount_parse (text, &amount) && amount.amount < (double) BALLAST_MAX_TIME &&
      (amount.has_unit ? amount.unit == BALLAST_UNIT_NANOSECONDS : amount.amount == 0))
    {
      *nanoseconds = llround (amount.amount);
      return TRUE;
    }

  return ballast_fail (error, BALLAST_ERROR_OPTION,
                       _ ("Expected a time such as 250ms or 1.5s, found “%s”."), text);
}

gboolean
ballast_range_parse (const char *from, const char *until, BallastRange *range, GError **error)
{
  *range = (BallastRange){ 0, G_MAXINT64 };
  if ((from != NULL && *from != '\0' && !ballast_instant_parse (from, &range->from, error)) ||
      (until != NULL && *until != '\0' && !ballast_instant_parse (until, &range->until, error)))
    return FALSE;
  if (range->from < range->until)
    return TRUE;

  return ballast_fail (error, BALLAST_ERROR_OPTION, _ ("A time range must end after it starts."));
}
