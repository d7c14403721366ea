#include "importers/interchange/ballast-pprof-labels.h"

#include "model/base/ballast-names.h"

enum
{
  LABEL_KEY = 1,
  LABEL_TEXT,
  LABEL_NUMBER,
  LABEL_UNIT,
  N_LABEL_FIELDS,
};

/* Takes the next label that has a key and a value. */
static gboolean
next_label (BallastPprofFile *file, BallastSpan *sample, guint64 *fields, BallastStringId *key)
{
  BallastField field;

  while (ballast_protobuf_next_field (sample, &field))
    if (field.number == BALLAST_PPROF_SAMPLE_LABELS)
      {
        ballast_protobuf_read_numbers (field.bytes, fields, N_LABEL_FIELDS);
        *key = ballast_pprof_file_intern (file, fields[LABEL_KEY]);
        if (*key != BALLAST_STRING_EMPTY &&
            (fields[LABEL_TEXT] | fields[LABEL_NUMBER] | fields[LABEL_UNIT]) != 0)
          return TRUE;
      }

  return FALSE;
}

/* Keys with texts come before those with numbers, which are often timestamps or ids. */
static GArray *
list_keys (BallastPprofFile *file)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) of_numbers = g_array_new (FALSE, FALSE, sizeof (BallastStringId));
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (BallastStringId));

  for (guint32 row = 0; row < ballast_pprof_file_count (file, BALLAST_PPROF_SAMPLES); row++)
    {
      BallastSpan sample = ballast_pprof_file_get (file, BALLAST_PPROF_SAMPLES, row);
      guint64 fields[N_LABEL_FIELDS];
      BallastStringId key;

      while (next_label (file, &sample, fields, &key))
        if (g_hash_table_add (seen, GUINT_TO_POINTER (key)))
          g_array_append_val (fields[LABEL_TEXT] != 0 ? keys : of_numbers, key);
    }

  return g_array_append_vals (keys, of_numbers->data, of_numbers->len);
}

static gboolean
is_taken (const BallastPprofLabels *self, const char *name)
{
  static const char *const reserved[] = { "stack", "function", "library", "module", "file",
                                          "usage", "retained", "owners",  "kind",   NULL };

  for (guint i = 0; i < self->n_attributes; i++)
    if (g_str_equal (self->names[i], name))
      return TRUE;

  return g_strv_contains (reserved, name);
}

/* One that a grouping can list: lower case, and without commas or spaces. */
static char *
dup_attribute_name (const BallastPprofLabels *self, const char *key)
{
  GString *name = g_string_ascii_down (g_string_new (key));

  g_strdelimit (name->str, ", ", '_');
  while (is_taken (self, name->str))
    g_string_prepend (name, "label_");

  return g_string_free (name, FALSE);
}

void
ballast_pprof_labels_init (BallastPprofLabels *self, BallastPprofFile *file)
{
  g_autoptr (GArray) keys = list_keys (file);
  const BallastStrings *strings = ballast_builder_get_strings (file->builder);

  *self = (BallastPprofLabels){ 0 };
  for (guint i = 0; i < MIN (keys->len, BALLAST_MAX_ATTRIBUTES); i++)
    {
      const char *key = ballast_strings_get (strings, g_array_index (keys, BallastStringId, i));
      g_autofree char *label = ballast_key_dup_label (key);

      self->keys[i] = g_array_index (keys, BallastStringId, i);
      self->names[i] = dup_attribute_name (self, key);
      self->n_attributes++;
      ballast_builder_add_attribute (file->builder, self->names[i], label, 0);
    }

  if (keys->len > BALLAST_MAX_ATTRIBUTES)
    ballast_builder_warn (file->builder,
                          _ ("The samples have %u kinds of label, and only %d can be grouped by; "
                             "“%s” is the first that cannot. The values are not affected."),
                          keys->len, BALLAST_MAX_ATTRIBUTES,
                          ballast_strings_get (strings, g_array_index (keys, BallastStringId,
                                                                       BALLAST_MAX_ATTRIBUTES)));
}

void
ballast_pprof_labels_clear (BallastPprofLabels *self)
{
  for (guint i = 0; i < self->n_attributes; i++)
    g_free (self->names[i]);
}

static BallastStringId
intern_value (BallastPprofFile *file, const guint64 *fields)
{
  g_autofree char *unit = NULL;
  g_autofree char *text = NULL;

  if (fields[LABEL_TEXT] != 0)
    return ballast_pprof_file_intern (file, fields[LABEL_TEXT]);

  /* Every digit, since rounding would merge different values. */
  unit = ballast_dup_printable (ballast_pprof_file_get_string (file, fields[LABEL_UNIT]));
  text = g_strdup_printf ("%" G_GINT64_FORMAT " %s", (gint64) fields[LABEL_NUMBER], unit);
  return ballast_builder_intern (file->builder, ballast_span_trim_end (ballast_span (text)));
}

void
ballast_pprof_labels_read (const BallastPprofLabels *self,
                           BallastPprofFile *file,
                           BallastSpan sample,
                           BallastStringId *texts)
{
  const BallastStrings *strings = ballast_builder_get_strings (file->builder);
  GString *joined[BALLAST_MAX_ATTRIBUTES] = { NULL }; /* where a key comes more than once */
  guint64 fields[N_LABEL_FIELDS];
  BallastStringId key;

  memset (texts, 0, self->n_attributes * sizeof *texts);
  while (self->n_attributes > 0 && next_label (file, &sample, fields, &key))
    for (guint i = 0; i < self->n_attributes; i++)
      if (self->keys[i] == key)
        {
          BallastStringId earlier = texts[i];

          texts[i] = intern_value (file, fields);
          if (earlier != BALLAST_STRING_EMPTY && joined[i] == NULL)
            joined[i] = g_string_new (ballast_strings_get (strings, earlier));
          if (joined[i] != NULL)
            g_string_append_printf (joined[i], ", %s", ballast_strings_get (strings, texts[i]));
        }

  for (guint i = 0; i < self->n_attributes; i++)
    if (joined[i] != NULL)
      {
        texts[i] = ballast_builder_intern (file->builder, ballast_span (joined[i]->str));
        g_string_free (joined[i], TRUE);
      }
}

void
ballast_pprof_labels_add_groupings (const BallastPprofLabels *self, BallastBuilder *builder)
{
  for (guint i = 0; i < self->n_attributes; i++)
    {
      g_autofree char *label = ballast_key_dup_label (self->names[i]);
      g_autofree char *levels = g_strconcat (self->names[i], ",stack", NULL);

      ballast_builder_add_grouping (builder, label, levels);
    }
}
