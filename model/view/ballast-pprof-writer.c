/* Strings, mappings and locations are written as they are first needed.
 * Each distinct name and library is one function and one location, with the same id.
 */

#include "model/view/ballast-pprof-writer.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "model/ballast-error.h"
#include "model/view/ballast-folded-writer.h"

/* The fields of profile.proto's messages. */
enum
{
  PROFILE_SAMPLE_TYPE = 1,
  PROFILE_SAMPLE,
  PROFILE_MAPPING,
  PROFILE_LOCATION,
  PROFILE_FUNCTION,
  PROFILE_STRING,
  PROFILE_COMMENT = 13,
  PROFILE_DEFAULT_TYPE,
  ID = 1,
  TYPE_NAME = 1,
  TYPE_UNIT,
  SAMPLE_LOCATIONS = 1,
  SAMPLE_VALUES,
  MAPPING_FILE = 5,
  MAPPING_HAS_FUNCTIONS = 7,
  LOCATION_MAPPING = 2,
  LOCATION_LINE = 4,
  LINE_FUNCTION = 1,
  FUNCTION_NAME = 2,
};

typedef struct
{
  const BallastTree *tree;
  const BallastMetric *metrics[2];
  guint n_metrics;
  GString *profile;
  GHashTable *strings;   /* texts to their indices */
  GHashTable *mappings;  /* a library's index to the mapping's id */
  GHashTable *locations; /* the indices of a name and a library to the location's id */
  guint32 *node_locations;
  gboolean has_fractions;
  const BallastVeil *veil;
} Writer;

static void
put_varint (GString *to, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (to, (char) (value | 0x80));
  g_string_append_c (to, (char) value);
}

static void
put_number (GString *to, guint field, guint64 value)
{
  put_varint (to, field << 3);
  put_varint (to, value);
}

/* Takes @message. */
static void
put_message (GString *to, guint field, GString *message)
{
  put_varint (to, field << 3 | 2);
  put_varint (to, message->len);
  g_string_append_len (to, message->str, (gssize) message->len);
  g_string_free (message, TRUE);
}

static GString *
begin_message (guint field, guint64 value)
{
  GString *message = g_string_new (NULL);

  put_number (message, field, value);
  return message;
}

static guint
intern (Writer *self, const char *text)
{
  gpointer index;

  if (!g_hash_table_lookup_extended (self->strings, text, NULL, &index))
    {
      g_autofree char *covered = ballast_veil_cover (self->veil, text);

      index = GUINT_TO_POINTER (g_hash_table_size (self->strings));
      g_hash_table_insert (self->strings, g_strdup (text), index);
      put_message (self->profile, PROFILE_STRING, g_string_new (covered));
    }

  return GPOINTER_TO_UINT (index);
}

static guint
intern_mapping (Writer *self, guint file)
{
  guint id = GPOINTER_TO_UINT (g_hash_table_lookup (self->mappings, GUINT_TO_POINTER (file)));
  GString *mapping;

  if (id != 0)
    return id;

  id = g_hash_table_size (self->mappings) + 1;
  g_hash_table_insert (self->mappings, GUINT_TO_POINTER (file), GUINT_TO_POINTER (id));

  /* Otherwise pprof would look for the binary to name the frames. */
  mapping = begin_message (ID, id);
  put_number (mapping, MAPPING_FILE, file);
  put_number (mapping, MAPPING_HAS_FUNCTIONS, TRUE);
  put_message (self->profile, PROFILE_MAPPING, mapping);
  return id;
}

static guint
intern_location (Writer *self, const char *name_text, const char *library_text)
{
  guint name = intern (self, name_text), library = intern (self, library_text);
  guint64 key = (guint64) library << 32 | name;
  guint id = GPOINTER_TO_UINT (g_hash_table_lookup (self->locations, &key));
  GString *function, *location;

  if (id != 0)
    return id;

  id = g_hash_table_size (self->locations) + 1;
  g_hash_table_insert (self->locations, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (id));

  function = begin_message (ID, id);
  put_number (function, FUNCTION_NAME, name);
  put_message (self->profile, PROFILE_FUNCTION, function);

  location = begin_message (ID, id);
  put_number (location, LOCATION_MAPPING, intern_mapping (self, library));
  put_message (location, LOCATION_LINE, begin_message (LINE_FUNCTION, id));
  put_message (self->profile, PROFILE_LOCATION, location);
  return id;
}

static guint
get_location (Writer *self, BallastNodeId node)
{
  if (self->node_locations[node] == 0)
    self->node_locations[node] =
        node == BALLAST_NODE_ROOT
            ? intern_location (self, ballast_tree_spell (self->tree, BALLAST_STRING_EMPTY), "")
            : intern_location (self, ballast_tree_get_name (self->tree, node),
                               ballast_tree_get_library (self->tree, node));

  return self->node_locations[node];
}

/* Takes @locations. */
static void
put_sample (Writer *self, GString *locations, const gint64 *values)
{
  GString *sample = g_string_new (NULL);

  put_message (sample, SAMPLE_LOCATIONS, locations);
  for (guint column = 0; column < self->n_metrics; column++)
    {
      gint64 value = values[column];

      for (guint i = 0; i < self->metrics[column]->decimals; i++, value /= 10)
        self->has_fractions |= value % 10 != 0;
      put_number (sample, SAMPLE_VALUES, (guint64) value);
    }

  put_message (self->profile, PROFILE_SAMPLE, sample);
}

static void
put_node (Writer *self, BallastNodeId node)
{
  const gint64 values[] = { self->tree->self[0][node],
                            self->n_metrics > 1 ? self->tree->self[1][node] : 0 };
  GString *locations = g_string_new (NULL);

  do
    put_varint (locations, get_location (self, node));
  while ((node = self->tree->nodes[node].parent) != BALLAST_NODE_ROOT);

  put_sample (self, locations, values);
}

static void
put_rounding (Writer *self, gint64 rounding)
{
  GString *locations = g_string_new (NULL);

  put_varint (locations, intern_location (self, BALLAST_ROUNDING, ""));
  put_sample (self, locations, (const gint64[]){ rounding, 0 });
}

static void
put_head (Writer *self, BallastCapture *capture)
{
  const char *process = ballast_capture_get_property (capture, "process");
  guint n_warnings;
  const char *const *warnings = ballast_capture_get_warnings (capture, &n_warnings);

  intern (self, "");
  for (guint column = 0; column < self->n_metrics; column++)
    {
      GString *type = begin_message (TYPE_NAME, intern (self, self->metrics[column]->name));

      put_number (type, TYPE_UNIT,
                  intern (self, ballast_unit_get_name (self->metrics[column]->unit)));
      put_message (self->profile, PROFILE_SAMPLE_TYPE, type);
    }
  put_number (self->profile, PROFILE_DEFAULT_TYPE, intern (self, self->metrics[0]->name));

  /* The first mapping is taken for the program. */
  intern_mapping (self, intern (self, process != NULL ? process : ""));
  for (guint i = 0; i < n_warnings; i++)
    {
      g_autofree char *warning = ballast_veil_cover_warning (self->veil, warnings[i]);

      put_number (self->profile, PROFILE_COMMENT, intern (self, warning));
    }
}

static GBytes *
compress (const GString *profile, GError **error)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));

  if (!g_output_stream_write_all (stream, profile->str, profile->len, NULL, NULL, error) ||
      !g_output_stream_close (stream, NULL, error))
    return NULL;

  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static GBytes *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_OPTION, message);
  return NULL;
}

GBytes *
ballast_view_write_pprof (const BallastView *view, const BallastVeil *veil, GError **error)
{
  const BallastTree *tree = view->filtered->shaped;
  BallastNodeId top = ballast_view_get_additive_top (view);
  g_autoptr (GString) profile = g_string_new (NULL);
  g_autoptr (GHashTable) strings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) mappings = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) locations =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autofree guint32 *node_locations = g_new0 (guint32, tree->n_nodes);
  guint n_metrics = view->count_metric != NULL && tree->schema.n_columns > 1 ? 2 : 1;
  Writer self = { tree,      { view->metric, view->count_metric },
                  n_metrics, profile,
                  strings,   mappings,
                  locations, node_locations };

  if (view->comparison != NULL)
    return refuse (error, _ ("A pprof profile holds one capture. Export each side, and give one "
                             "to pprof as -diff_base."));
  if (!ballast_view_check_stacks_fit (view, error))
    return NULL;

  self.veil = veil;
  put_head (&self, view->capture);
  for (BallastNodeId node = top; node < tree->nodes[top].end; node++)
    if (ballast_tree_has_self (tree, node))
      put_node (&self, node);
  if (ballast_view_get_rounding (view) != 0)
    put_rounding (&self, ballast_view_get_rounding (view));

  if (self.has_fractions)
    return refuse (error, _ ("A pprof profile holds whole numbers, and this capture has "
                             "fractions. Export it as folded or csv."));

  return compress (profile, error);
}
