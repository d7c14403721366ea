#include "importers/interchange/ballast-pprof-metrics.h"

#include "model/base/ballast-names.h"
#include "model/capture/ballast-metric-choice.h"

#define SECOND G_GINT64_CONSTANT (1000000000)

static const struct
{
  const char *names;
  BallastUnit unit;
  gint64 factor;
} units[] = {
  { "b byte", BALLAST_UNIT_BYTES, 1 },
  { "kb kib kbyte kilobyte", BALLAST_UNIT_BYTES, 1 << 10 },
  { "mb mib mbyte megabyte", BALLAST_UNIT_BYTES, 1 << 20 },
  { "gb gib gbyte gigabyte", BALLAST_UNIT_BYTES, 1 << 30 },
  { "tb tib tbyte terabyte", BALLAST_UNIT_BYTES, G_GINT64_CONSTANT (1) << 40 },
  { "ns nanosecond", BALLAST_UNIT_NANOSECONDS, 1 },
  { "us µs μs microsecond", BALLAST_UNIT_NANOSECONDS, 1000 },
  { "ms millisecond", BALLAST_UNIT_NANOSECONDS, 1000000 },
  { "s sec second", BALLAST_UNIT_NANOSECONDS, SECOND },
  { "min minute", BALLAST_UNIT_NANOSECONDS, 60 * SECOND },
  { "hr hour", BALLAST_UNIT_NANOSECONDS, 3600 * SECOND },
};

static const struct
{
  const char *name;
  const char *label;
  const char *meaning;
} usual_types[] = {
  { "inuse_space", N_ ("Bytes in use"), N_ ("The bytes that were allocated and not yet freed.") },
  { "inuse_objects", N_ ("Objects in use"),
    N_ ("The objects that were allocated and not yet freed.") },
  { "alloc_space", N_ ("Bytes allocated"),
    N_ ("All bytes ever allocated, the freed ones included.") },
  { "alloc_objects", N_ ("Objects allocated"),
    N_ ("All objects ever allocated, the freed ones included.") },
  { "cpu", N_ ("CPU time"), N_ ("The time spent running, summed over threads.") },
  { "delay", N_ ("Delay"), N_ ("The time spent waiting, summed over threads.") },
};

BallastUnit
ballast_pprof_parse_unit (BallastSpan name, gint64 *factor)
{
  g_autofree char *printable = ballast_dup_printable (name);

  if (name.len > 2 && g_ascii_tolower (name.data[name.len - 1]) == 's' &&
      g_str_is_ascii (printable))
    printable[strlen (printable) - 1] = '\0';

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    {
      BallastSpan rest = ballast_span (units[i].names), word;

      *factor = units[i].factor;
      while (ballast_span_next (&rest, ' ', &word))
        if (ballast_span_is_caseless (word, printable))
          return units[i].unit;
    }

  *factor = 1;
  return BALLAST_UNIT_COUNT;
}

static void
read_type (BallastPprofFile *file, guint32 type, guint64 *fields)
{
  ballast_protobuf_read_numbers (ballast_pprof_file_get (file, BALLAST_PPROF_SAMPLE_TYPES, type),
                                 fields, BALLAST_PPROF_N_TYPE_FIELDS);
}

/* The file names it by a string, which it may hold twice. BALLAST_NONE if a name is missing. */
static guint32
find_default_type (BallastPprofFile *file, guint32 n_types)
{
  guint32 n_strings = ballast_pprof_file_count (file, BALLAST_PPROF_STRINGS);
  BallastStringId wanted =
      ballast_pprof_file_intern (file, file->numbers[BALLAST_PPROF_DEFAULT_TYPE]);
  guint32 found = n_types - 1;

  for (guint32 type = n_types; type-- > 0;)
    {
      guint64 fields[BALLAST_PPROF_N_TYPE_FIELDS];

      read_type (file, type, fields);
      if (MAX (fields[BALLAST_PPROF_TYPE_NAME], fields[BALLAST_PPROF_TYPE_UNIT]) >= n_strings)
        return BALLAST_NONE;
      if (wanted != BALLAST_STRING_EMPTY &&
          wanted == ballast_pprof_file_intern (file, fields[BALLAST_PPROF_TYPE_NAME]))
        found = type;
    }

  return found;
}

/* Adds it to @taken, which owns it. */
static const char *
make_unique_name (GPtrArray *taken, BallastSpan wanted)
{
  g_autofree char *stem = ballast_dup_printable (wanted.len > 0 ? wanted : ballast_span ("value"));
  char *name = g_strdup (stem);

  for (guint number = 2; g_ptr_array_find_with_equal_func (taken, name, g_str_equal, NULL);
       number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s_%u", stem, number);
    }

  g_ptr_array_add (taken, name);
  return name;
}

static void
add_metric (BallastPprofMetrics *self, BallastPprofFile *file, guint32 type, GPtrArray *taken)
{
  guint64 fields[BALLAST_PPROF_N_TYPE_FIELDS];
  guint metric = self->n_metrics++;
  g_autofree char *label = NULL;
  g_autofree char *unit_name = NULL;
  g_autofree char *meaning = NULL;
  const char *name;
  BallastUnit unit;

  read_type (file, type, fields);
  name = make_unique_name (taken,
                           ballast_pprof_file_get_string (file, fields[BALLAST_PPROF_TYPE_NAME]));
  unit_name =
      ballast_dup_printable (ballast_pprof_file_get_string (file, fields[BALLAST_PPROF_TYPE_UNIT]));
  unit = ballast_pprof_parse_unit (ballast_span (unit_name), &self->factors[metric]);
  self->types[metric] = type;
  self->has_bytes |= unit == BALLAST_UNIT_BYTES;

  for (guint i = 0; i < G_N_ELEMENTS (usual_types); i++)
    if (g_str_equal (name, usual_types[i].name))
      {
        ballast_builder_add_metric (file->builder, name, _ (usual_types[i].label), unit,
                                    _ (usual_types[i].meaning));
        if (g_str_equal (name, "inuse_space"))
          ballast_builder_set_live_metric (file->builder, metric);
        return;
      }

  label = ballast_key_dup_label (name);
  meaning = g_strdup_printf (_ ("The profile's sample type “%s”, which it gives in the unit “%s”."),
                             name, unit_name);
  ballast_builder_add_metric (file->builder, name, label, unit, meaning);
}

gboolean
ballast_pprof_metrics_init (BallastPprofMetrics *self, BallastPprofFile *file)
{
  g_autoptr (GPtrArray) taken = g_ptr_array_new_with_free_func (g_free);
  guint32 n_types = ballast_pprof_file_count (file, BALLAST_PPROF_SAMPLE_TYPES);
  guint32 usual = n_types > 0 ? find_default_type (file, n_types) : BALLAST_NONE;

  *self = (BallastPprofMetrics){ .n_types = n_types };
  if (usual == BALLAST_NONE)
    return FALSE;

  /* The last place goes to the default, if it would otherwise be left out. */
  for (guint32 type = 0; type < MIN (n_types, BALLAST_MAX_METRICS); type++)
    add_metric (self, file, type == BALLAST_MAX_METRICS - 1 ? MAX (type, usual) : type, taken);
  ballast_builder_set_default_metric (file->builder, MIN (usual, BALLAST_MAX_METRICS - 1));

  if (n_types > BALLAST_MAX_METRICS)
    ballast_builder_warn (file->builder,
                          _ ("The profile has %u sample types, of which only %d are shown: the "
                             "first ones and the default."),
                          n_types, BALLAST_MAX_METRICS);
  return TRUE;
}

gboolean
ballast_pprof_metrics_read (const BallastPprofMetrics *self, BallastSpan sample, gint64 *values)
{
  guint32 type = 0;
  guint metric = 0;
  BallastField field;
  guint64 value;

  while (ballast_protobuf_next_field (&sample, &field))
    for (; field.number == BALLAST_PPROF_SAMPLE_VALUES &&
           ballast_protobuf_next_varint (&field.bytes, &value);
         type++)
      if (metric < self->n_metrics && type == self->types[metric])
        {
          /* Saturating makes the builder refuse it as too large. */
          if (__builtin_mul_overflow ((gint64) value, self->factors[metric], &values[metric]))
            values[metric] = G_MININT64;
          metric++;
        }

  return type == self->n_types;
}
