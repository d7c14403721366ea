#include "model/base/ballast-mapping.h"

#include <glib/gstdio.h>

GMappedFile *
ballast_map_file_with_head (const char *path, const char *head)
{
  FILE *stream = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rb") : NULL;
  GMappedFile *file;

  if (stream == NULL)
    return NULL;

  while (*head != '\0' && getc (stream) == (guchar) *head)
    head++;

  file = *head == '\0' ? g_mapped_file_new_from_fd (fileno (stream), FALSE, NULL) : NULL;
  (void) fclose (stream);
  return file;
}
