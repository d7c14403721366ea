/* Dates and lengths of time in the headers of Apple's reports:
 *
 *   2025-05-06 09:30:00.250 +0200
 *   2009-05-06 09:30:00 -0700
 *   2025-05-06 9:30:00.2500 PM +0200     from a device set to a 12-hour clock
 *   2025-05-06T09:30:00.250+02:00
 */

#include "importers/apple/ballast-apple-time.h"

#include "model/base/ballast-units.h"

#define MAX_DATE_LENGTH 64

gint64
ballast_apple_to_instant (BallastSpan text)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) time = NULL;
  g_autoptr (GString) iso = g_string_new (NULL);
  BallastSpan date = ballast_span_slice (text, 0, strlen ("2025-05-06"));
  gboolean is_pm;
  gint64 hour;

  text = ballast_span_trim (ballast_span_slice (text, date.len + 1, MAX_DATE_LENGTH));
  if (!ballast_span_eat_count (&text, &hour))
    return BALLAST_UNKNOWN;

  is_pm = ballast_span_contains (text, "PM") || ballast_span_contains (text, "pm");
  if (is_pm || ballast_span_contains (text, "AM") || ballast_span_contains (text, "am"))
    hour = hour % 12 + (is_pm ? 12 : 0);

  g_string_printf (iso, "%.*sT%02" G_GINT64_FORMAT, (int) date.len, date.data, hour);
  for (gsize i = 0; i < text.len; i++)
    if (g_ascii_isdigit (text.data[i]) || g_ascii_ispunct (text.data[i]))
      g_string_append_c (iso, text.data[i]);

  time = g_date_time_new_from_iso8601 (iso->str, utc);
  return time != NULL
             ? g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time)
             : BALLAST_UNKNOWN;
}

gint64
ballast_apple_to_duration (BallastSpan text)
{
  static const struct
  {
    const char *prefix;
    guint exponent;
  } units[] = { { "s", 9 }, { "ms", 6 }, { "millis", 6 }, { "us", 3 }, { "micros", 3 } };
  guint decimals;
  gint64 value;

  text = ballast_span_trim_start (text);
  if (!ballast_span_eat_decimal (&text, &value, &decimals))
    return BALLAST_UNKNOWN;

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (ballast_span_starts_with (ballast_span_trim_start (text), units[i].prefix))
      {
        for (; decimals > units[i].exponent; decimals--)
          value /= 10;
        for (; decimals < units[i].exponent; decimals++)
          if (__builtin_mul_overflow (value, 10, &value))
            return BALLAST_UNKNOWN;

        return value > 0 ? value : BALLAST_UNKNOWN;
      }

  return BALLAST_UNKNOWN;
}
