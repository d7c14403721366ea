#include "model/base/ballast-observable.h"

/* A type's table is kept with the type, and a property's id is its row, from 1. */
static G_DEFINE_QUARK (ballast_observables, table);

static const BallastObservable *
get_table (gpointer object)
{
  return g_type_get_qdata (G_OBJECT_TYPE (object), table_quark ());
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  const BallastObservable *property = &get_table (object)[id - 1];
  gpointer field = G_STRUCT_MEMBER_P (object, property->field);
  gpointer get = property->get;

  if (property->dup != NULL)
    g_value_take_string (value, ((char *(*) (gpointer)) property->dup) (object));
  else if (property->type == G_TYPE_BOOLEAN)
    g_value_set_boolean (value, get != NULL ? ((gboolean (*) (gpointer)) get) (object)
                                            : *(gboolean *) field);
  else if (property->type == G_TYPE_UINT)
    g_value_set_uint (value,
                      get != NULL ? ((guint (*) (gpointer)) get) (object) : *(guint *) field);
  else if (property->type == G_TYPE_DOUBLE)
    g_value_set_double (value,
                        get != NULL ? ((double (*) (gpointer)) get) (object) : *(double *) field);
  else
    {
      gpointer pointer =
          get != NULL ? ((gpointer (*) (gpointer)) get) (object) : *(gpointer *) field;

      if (property->type == G_TYPE_STRING)
        g_value_set_string (value, pointer);
      else if (property->type == G_TYPE_POINTER)
        g_value_set_pointer (value, pointer);
      else
        g_value_set_object (value, pointer);
    }
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  const BallastObservable *property = &get_table (object)[id - 1];
  gpointer field = G_STRUCT_MEMBER_P (object, property->field);
  g_auto (GValue) old = G_VALUE_INIT;

  if (property->set != NULL)
    {
      ((void (*) (gpointer, gpointer)) property->set) (object, g_value_peek_pointer (value));
      return;
    }

  get_property (object, id, g_value_init (&old, property->type), spec);
  if (g_param_values_cmp (spec, &old, value) == 0)
    return;

  if (property->type == G_TYPE_BOOLEAN)
    *(gboolean *) field = g_value_get_boolean (value);
  else if (property->type == G_TYPE_UINT)
    *(guint *) field = g_value_get_uint (value);
  else if (property->type == G_TYPE_STRING)
    {
      g_free (*(char **) field);
      *(char **) field = g_value_dup_string (value);
    }
  else
    g_set_object ((GObject **) field, g_value_get_object (value));

  g_object_notify_by_pspec (object, spec);
}

static GParamSpec *
new_spec (const BallastObservable *property)
{
  const char *name = property->name;
  gboolean is_stored =
      property->field != 0 && property->type != G_TYPE_POINTER && property->type != G_TYPE_DOUBLE;
  GParamFlags flags = G_PARAM_STATIC_STRINGS | G_PARAM_EXPLICIT_NOTIFY |
                      (is_stored || property->set != NULL ? G_PARAM_READWRITE : G_PARAM_READABLE);

  switch (property->type)
    {
    case G_TYPE_BOOLEAN:
      return g_param_spec_boolean (name, NULL, NULL, FALSE, flags);
    case G_TYPE_UINT:
      return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, flags);
    case G_TYPE_DOUBLE:
      return g_param_spec_double (name, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
    case G_TYPE_STRING:
      return g_param_spec_string (name, NULL, NULL, NULL, flags);
    case G_TYPE_POINTER:
      return g_param_spec_pointer (name, NULL, NULL, flags);
    default:
      return g_param_spec_object (name, NULL, NULL, property->type, flags);
    }
}

void
ballast_class_add_properties (gpointer klass, const BallastObservable *properties)
{
  GObjectClass *object_class = klass;
  guint n = 0;

  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = ballast_object_finalize;
  for (; properties[n].name != NULL; n++)
    g_object_class_install_property (klass, n + 1, new_spec (&properties[n]));

  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_type_set_qdata (G_TYPE_FROM_CLASS (klass), table_quark (),
                    g_memdup2 (properties, (n + 1) * sizeof *properties));
}

void
ballast_object_finalize (GObject *object)
{
  for (const BallastObservable *property = get_table (object); property->name != NULL; property++)
    if (property->field != 0 && property->type == G_TYPE_STRING)
      g_free (G_STRUCT_MEMBER (char *, object, property->field));
    else if (property->field != 0 && g_type_is_a (property->type, G_TYPE_OBJECT))
      g_clear_object (&G_STRUCT_MEMBER (GObject *, object, property->field));

  G_OBJECT_CLASS (g_type_class_peek_parent (G_OBJECT_GET_CLASS (object)))->finalize (object);
}

void
ballast_object_changed (gpointer object)
{
  for (const BallastObservable *property = get_table (object); property->name != NULL; property++)
    if (property->field == 0)
      g_object_notify (object, property->name);

  g_signal_emit_by_name (object, "changed");
}
