#include "model/base/ballast-error.h"

GQuark
ballast_error_quark (void)
{
  return g_quark_from_static_string ("ballast-error");
}

gboolean
ballast_fail (GError **error, BallastError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BALLAST_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
