#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Zip archives on GIO's streams. Names are ASCII. Nothing here makes a file from a name. */
typedef struct _BallastZip BallastZip;

gboolean ballast_zip_sniff (GFile *file);

BallastZip *ballast_zip_open (GFile *file, GCancellable *cancellable, GError **error);

/* Goes to the next entry. @name is NULL at the end, and empty for all but plain files. */
gboolean ballast_zip_next (BallastZip *self, const char **name, guint64 *size, GError **error);

/* Inflates the present entry, and fails if it is not of the size that it claims. */
gboolean ballast_zip_extract (BallastZip *self, GOutputStream *to, GError **error);

GBytes *ballast_zip_extract_bytes (BallastZip *self, GError **error);

BallastZip *ballast_zip_create (GOutputStream *stream, GCancellable *cancellable, GError **error);

/* Fails unless @from has just @size bytes. */
gboolean ballast_zip_add (BallastZip *self,
                          const char *name,
                          GInputStream *from,
                          guint64 size,
                          GError **error);

/* Adds the present entry of @from. */
gboolean ballast_zip_copy (BallastZip *self, const char *name, BallastZip *from, GError **error);
gboolean ballast_zip_finish (BallastZip *self, GError **error);

void ballast_zip_free (BallastZip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastZip, ballast_zip_free)

G_END_DECLS
