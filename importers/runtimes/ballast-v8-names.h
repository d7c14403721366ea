#pragma once

#include "importers/runtimes/ballast-v8-snapshot.h"

G_BEGIN_DECLS

/* Turns the file's numbers into texts of the capture, each string on its first use. */
typedef struct _BallastV8Names BallastV8Names;

/* Borrows @snapshot. NULL when out of memory. */
BallastV8Names *ballast_v8_names_new (const BallastV8Snapshot *snapshot);
void ballast_v8_names_free (BallastV8Names *self);

/* Empty when the file lacks it. */
BallastSpan ballast_v8_names_get_raw (const BallastV8Names *self, guint32 string);

/* Gives @object its class, type and description. */
void ballast_v8_names_resolve (BallastV8Names *self, BallastObject *object);

/* Then puts "Detached " before its class, unless an older browser already has. */
void ballast_v8_names_detach (BallastV8Names *self, BallastObject *object);

BallastStringId ballast_v8_names_intern (BallastV8Names *self, guint32 string);

/* The text of @string if it has been used; otherwise empty. */
BallastStringId ballast_v8_names_get_used (const BallastV8Names *self, guint32 string);

/* "[12]" */
BallastStringId ballast_v8_names_intern_index (BallastV8Names *self, guint32 index);

/* Whether a string that was asked for is not in the file. */
gboolean ballast_v8_names_are_incomplete (const BallastV8Names *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastV8Names, ballast_v8_names_free)

G_END_DECLS
