#include "app/window/document/ballast-actions.h"

#define MAX_MEMBERS 3

typedef struct
{
  gpointer run;
  gpointer owner;
  int detail;
  gpointer map;
} Handler;

static void
on_activate (GAction *action, GVariant *parameter, const Handler *handler)
{
  gboolean is_tuple = parameter != NULL && g_variant_is_container (parameter);
  guint n_members = is_tuple ? (guint) g_variant_n_children (parameter) : parameter != NULL;
  g_autoptr (GClosure) closure =
      g_closure_ref (g_cclosure_new_swap ((GCallback) handler->run, handler->owner, NULL));
  GValue values[2 + MAX_MEMBERS] = { G_VALUE_INIT };

  g_assert (n_members <= MAX_MEMBERS);

  /* A swapped closure is given its first value last. */
  g_value_set_pointer (g_value_init (&values[0], G_TYPE_POINTER), handler->map);
  g_value_set_int (g_value_init (&values[1 + n_members], G_TYPE_INT), handler->detail);
  for (guint i = 0; i < n_members; i++)
    {
      g_autoptr (GVariant) member =
          is_tuple ? g_variant_get_child_value (parameter, i) : g_variant_ref (parameter);

      g_dbus_gvariant_to_gvalue (member, &values[1 + i]);
    }

  g_closure_sink (closure);
  g_cclosure_marshal_generic (closure, NULL, 2 + n_members, values, NULL, NULL);
  for (guint i = 0; i <= n_members; i++)
    g_value_unset (&values[i]);
}

static gboolean
is_set (GBinding *binding, const GValue *from, GValue *to, gpointer data)
{
  g_value_set_boolean (to, G_VALUE_HOLDS_BOOLEAN (from) ? g_value_get_boolean (from)
                                                        : g_value_peek_pointer (from) != NULL);
  return TRUE;
}

void
ballast_add_actions (gpointer map, gpointer owner, gpointer model, const BallastAction *actions)
{
  for (const BallastAction *entry = actions; entry->name != NULL; entry++)
    {
      GActionEntry plain = { entry->name, NULL, entry->parameter, entry->state };
      Handler handler = { entry->run, owner, entry->detail, map };
      GAction *action;

      g_action_map_add_action_entries (map, &plain, 1, NULL);
      action = g_action_map_lookup_action (map, entry->name);
      g_signal_connect_data (action, entry->state != NULL ? "change-state" : "activate",
                             G_CALLBACK (on_activate), g_memdup2 (&handler, sizeof handler),
                             (GClosureNotify) (GCallback) g_free, 0);
      if (entry->needs != NULL)
        g_object_bind_property_full (model, entry->needs, action, "enabled", G_BINDING_SYNC_CREATE,
                                     is_set, NULL, NULL, NULL);
    }
}

void
ballast_add_property_action (gpointer map, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (map, G_ACTION (action));
}

void
ballast_action_set_enabled (gpointer map, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)),
                               is_enabled);
}

void
ballast_action_set_state (gpointer map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}
