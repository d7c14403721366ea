#include "importers/android/ballast-simpleperf-levels.h"

#include <glib/gi18n.h>

typedef struct BallastSimpleperfLevel
{
  BallastSimpleperfField key;
  const char *name;
  const char *label;
} Level;

/* From the coarsest to the finest. */
static const Level all_levels[] = {
  { BALLAST_SIMPLEPERF_PID, "process", N_ ("Process") },
  { BALLAST_SIMPLEPERF_COMMAND, "thread", N_ ("Thread") },
  { BALLAST_SIMPLEPERF_TID, "tid", N_ ("Thread id") },
  { BALLAST_SIMPLEPERF_SOURCE_LIBRARY, "source_library", N_ ("Branch source library") },
  { BALLAST_SIMPLEPERF_SOURCE_SYMBOL, "source", N_ ("Branch source") },
  { BALLAST_SIMPLEPERF_LIBRARY, "library", N_ ("Library") },
  { BALLAST_SIMPLEPERF_ADDRESS, "address", N_ ("Address") },
};

static const char *
get_key (const BallastSimpleperfLevels *self,
         const BallastSimpleperfRow *row,
         BallastSimpleperfField key)
{
  return ballast_builder_get_span (self->block->builder, row->keys[key]).data;
}

/* A process is known by its main thread, if that was sampled. */
static void
name_processes (BallastSimpleperfLevels *self)
{
  for (guint32 i = 0; i < self->block->rows.len; i++)
    {
      const BallastSimpleperfRow *row = &self->block->rows.items[i];
      gpointer pid = GUINT_TO_POINTER (row->keys[BALLAST_SIMPLEPERF_PID]);
      g_autofree char *name = NULL;

      if (g_hash_table_lookup (self->processes, pid) != NULL)
        continue;

      if (row->keys[BALLAST_SIMPLEPERF_TID] == row->keys[BALLAST_SIMPLEPERF_PID] &&
          row->keys[BALLAST_SIMPLEPERF_COMMAND] != BALLAST_STRING_EMPTY)
        name = g_strdup_printf ("%s (%s)", get_key (self, row, BALLAST_SIMPLEPERF_COMMAND),
                                get_key (self, row, BALLAST_SIMPLEPERF_PID));
      g_hash_table_insert (
          self->processes, pid,
          GUINT_TO_POINTER (ballast_builder_intern (self->block->builder, ballast_span (name))));
    }
}

static gboolean
is_attribute (const BallastSimpleperfLevels *self, BallastSimpleperfField key)
{
  gboolean has_other = FALSE;

  if (key == BALLAST_SIMPLEPERF_LIBRARY &&
      ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_SYMBOL))
    return FALSE;
  if (key != BALLAST_SIMPLEPERF_PID || !ballast_simpleperf_has (self->block, key))
    return ballast_simpleperf_has (self->block, key);

  for (guint i = 0; i < BALLAST_SIMPLEPERF_N_KEYS; i++)
    has_other |= i != key && ballast_simpleperf_has (self->block, i);
  return !has_other || g_hash_table_size (self->processes) > 1;
}

void
ballast_simpleperf_levels_init (BallastSimpleperfLevels *self, const BallastSimpleperfBlock *block)
{
  *self = (BallastSimpleperfLevels){ block, .processes = g_hash_table_new (NULL, NULL) };
  if (ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_PID))
    name_processes (self);

  for (guint i = 0; i < G_N_ELEMENTS (all_levels); i++)
    if (is_attribute (self, all_levels[i].key))
      self->attributes[self->n_attributes++] = &all_levels[i];

  for (guint i = 0; i < self->n_attributes; i++)
    {
      const Level *level = self->attributes[i];
      BallastAttributeFlags flags = 0;

      if (i + 1 == self->n_attributes &&
          !ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_SYMBOL))
        flags |= BALLAST_ATTRIBUTE_ROWS;
      if (level->key == BALLAST_SIMPLEPERF_LIBRARY)
        flags |= BALLAST_ATTRIBUTE_COLOUR;
      ballast_builder_add_attribute (block->builder, level->name, _ (level->label), flags);
    }
}

static BallastStringId
get_text (BallastSimpleperfLevels *self,
          const BallastSimpleperfRow *row,
          BallastSimpleperfField key)
{
  g_autofree char *text = NULL;

  if (key == BALLAST_SIMPLEPERF_PID)
    {
      BallastStringId name = GPOINTER_TO_UINT (
          g_hash_table_lookup (self->processes, GUINT_TO_POINTER (row->keys[key])));

      if (name != BALLAST_STRING_EMPTY)
        return name;
      text = g_strconcat ("pid ", get_key (self, row, key), NULL);
    }
  else if (key == BALLAST_SIMPLEPERF_TID &&
           row->keys[BALLAST_SIMPLEPERF_COMMAND] != BALLAST_STRING_EMPTY)
    text = g_strdup_printf ("%s (%s)", get_key (self, row, BALLAST_SIMPLEPERF_COMMAND),
                            get_key (self, row, key));
  else if (key == BALLAST_SIMPLEPERF_TID)
    text = g_strconcat ("tid ", get_key (self, row, key), NULL);
  else if (key == BALLAST_SIMPLEPERF_ADDRESS && is_attribute (self, BALLAST_SIMPLEPERF_LIBRARY))
    {
      /* As a row of its own, an address needs its library. */
      const char *library = get_key (self, row, BALLAST_SIMPLEPERF_LIBRARY);
      const char *slash = strrchr (library, '/');

      text = g_strconcat (slash != NULL ? slash + 1 : library, "+", get_key (self, row, key), NULL);
    }

  return text != NULL ? ballast_builder_intern (self->block->builder, ballast_span (text))
                      : row->keys[key];
}

void
ballast_simpleperf_levels_get_texts (BallastSimpleperfLevels *self,
                                     const BallastSimpleperfRow *row,
                                     BallastStringId *texts)
{
  for (guint i = 0; i < self->n_attributes; i++)
    texts[i] = get_text (self, row, self->attributes[i]->key);
}

BallastStringId
ballast_simpleperf_levels_get_row_name (BallastSimpleperfLevels *self,
                                        const BallastSimpleperfRow *row)
{
  if (ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_SYMBOL))
    return row->keys[BALLAST_SIMPLEPERF_SYMBOL];

  return get_text (self, row, self->attributes[self->n_attributes - 1]->key);
}

static void
add_grouping (BallastSimpleperfLevels *self,
              const char *label,
              const char *outer,
              const char *inner)
{
  g_autofree char *levels = g_strconcat (outer, ",", inner, NULL);

  ballast_builder_add_grouping (self->block->builder, label, levels);
}

/* Each attribute in turn is the outermost, with the finer ones inside. */
static void
add_groupings_of_keys (BallastSimpleperfLevels *self)
{
  for (guint first = 0; first < self->n_attributes; first++)
    {
      g_autoptr (GString) levels = g_string_new (self->attributes[first]->name);

      for (guint i = first + 1; i < self->n_attributes; i++)
        if (self->attributes[i]->key != BALLAST_SIMPLEPERF_TID || i + 1 == self->n_attributes)
          g_string_append_printf (levels, ",%s", self->attributes[i]->name);
      ballast_builder_add_grouping (self->block->builder, _ (self->attributes[first]->label),
                                    levels->str);
    }
}

static void
add_groupings_of_functions (BallastSimpleperfLevels *self)
{
  BallastBuilder *builder = self->block->builder;
  gboolean has_libraries = ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_LIBRARY);
  const char *inner = has_libraries ? "library,function" : "function";
  const char *thread = ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_COMMAND) ? "thread"
                       : ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_TID)   ? "tid"
                                                                                        : NULL;

  if (self->block->has_trees)
    inner = "stack";
  if (thread != NULL)
    add_grouping (self, _ ("Thread"), thread, inner);

  if (self->block->has_trees)
    ballast_builder_add_stack_groupings (builder);
  else
    {
      if (has_libraries)
        ballast_builder_add_grouping (builder, _ ("Library"), "library,function");
      ballast_builder_add_grouping (builder, _ ("Function"), "function");
    }

  for (guint i = 0; i < self->n_attributes; i++)
    {
      const Level *level = self->attributes[i];

      if (level->key == BALLAST_SIMPLEPERF_ADDRESS)
        add_grouping (self, _ (level->label), "function", level->name);
      else if (g_strcmp0 (level->name, thread) != 0)
        add_grouping (self, _ (level->label), level->name, inner);
    }
}

void
ballast_simpleperf_levels_finish (BallastSimpleperfLevels *self)
{
  if (ballast_simpleperf_has (self->block, BALLAST_SIMPLEPERF_SYMBOL))
    add_groupings_of_functions (self);
  else
    add_groupings_of_keys (self);

  ballast_builder_set_default_chart (self->block->builder,
                                     self->block->has_trees ? "flame" : "treemap");
  g_hash_table_unref (self->processes);
}
