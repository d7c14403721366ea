#include "model/base/ballast-error.h"

G_DEFINE_QUARK (ballast_error, ballast_error)

gboolean
ballast_fail (GError **error, BallastError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (BALLAST_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
