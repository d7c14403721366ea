#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

/* A property of a final type: a boolean, a guint, a double, a string, an object or a pointer. */
typedef struct
{
  const char *name;
  GType type;

  /* One of these three. A field owns its string or object, and setting it notifies of a change. */
  glong field;
  gpointer get; /* computes the value from the instance, and lends it */
  gpointer dup; /* the same for a string that is given away */

  /* Called with the instance and a string, an object or a pointer, in place of storing it. */
  gpointer set;
} BallastObservable;

/* Installs @properties, up to one without a name, with their accessors, the finalizer and the
 * signal "changed".
 */
void ballast_class_add_properties (gpointer klass, const BallastObservable *properties);

/* Frees those fields and chains up. A type with more to free ends its own finalizer with it. */
void ballast_object_finalize (GObject *object);

/* Notifies of all its computed properties, and then emits "changed". */
void ballast_object_changed (gpointer object);

G_END_DECLS
