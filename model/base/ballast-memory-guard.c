#include "model/base/ballast-memory-guard.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"

#ifdef G_OS_UNIX
#include <sys/mman.h>
#endif

/* What is kept free is there for these. */
#define SMALL (32 << 10)

static gsize kept_free;

void
ballast_keep_room (gsize size)
{
  kept_free = size;
}

/* Not malloc() where there is a choice: Linux refuses it any one request beyond the machine's
 * memory, and an estimate may be far too high. The pages are never touched.
 */
static gboolean
is_granted (gsize size)
{
#ifdef G_OS_UNIX
  gpointer pages =
      mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

  return pages != MAP_FAILED && munmap (pages, size) == 0;
#else
  g_autofree gpointer pages = g_try_malloc (size);

  return pages != NULL;
#endif
}

gboolean
ballast_has_room (guint64 size)
{
  return kept_free == 0 || size < SMALL || is_granted (MIN (size + kept_free, G_MAXSIZE));
}

gboolean
ballast_check_room (guint64 size, GError **error)
{
  if (ballast_has_room (size))
    return TRUE;

  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                       _ ("There is not enough memory for this. Save your findings and restart "
                          "Ballast with fewer captures, or record a shorter one."));
  return FALSE;
}
