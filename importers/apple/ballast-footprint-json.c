/* footprint -j. Keys come in any order:
 *
 *   {"bytes per unit": 1, "processes": [{"name": "Orchard", "pid": 410, "footprint": 4096,
 *     "categories": {"IOKit": {"dirty": 4096, "clean": 0, "regions": 1}}, "auxiliary": {}}],
 *    "summary": {"IOKit": {...}, "total": {...}}, "total footprint": 4096}
 *
 * With --sample, the processes and the summary are in each item of "samples".
 */

#include "importers/apple/ballast-apple-time.h"
#include "importers/apple/ballast-footprint-table.h"
#include "importers/io/ballast-json.h"

static void
read_categories (BallastFootprint *self, BallastJson *json, BallastFootprintTable *table)
{
  BALLAST_JSON_FOR_MEMBERS (json)
    {
      BallastFootprintRow row = { 0 };

      if (ballast_json_key_is (json, "total") ||
          ballast_json_get_type (json) != BALLAST_JSON_OBJECT)
        continue;

      row.category = ballast_builder_intern (self->report.builder, ballast_json_get_key (json));
      BALLAST_JSON_FOR_MEMBERS (json)
        {
          guint column = ballast_footprint_find_column (ballast_json_get_key (json));

          if (column != BALLAST_NONE)
            {
              row.figures[column].value = ballast_json_get_count (json);
              self->has_column[column] = TRUE;
            }
        }

      ballast_check_memory (self->report.builder, ballast_array_append (&table->rows, row));
    }
}

static void
read_auxiliary (BallastFootprint *self, BallastJson *json)
{
  BALLAST_JSON_FOR_MEMBERS (json)
    {
      gint64 *value = ballast_footprint_find_auxiliary (self, ballast_json_get_key (json));

      if (value != NULL)
        *value = ballast_json_get_count (json);
    }
}

static void
read_process (BallastFootprint *self, BallastJson *json)
{
  BallastFootprintTable *table = &self->processes;
  g_autoptr (GString) name = g_string_new (NULL);
  guint32 first_row = table->rows.len;
  BallastAppleSize size = { BALLAST_UNKNOWN };

  BALLAST_JSON_FOR_MEMBERS (json)
    {
      if (ballast_json_key_is (json, "name"))
        {
          BallastSpan text = ballast_json_get_text (json);

          g_string_append_len (name, text.data, (gssize) text.len);
        }
      else if (ballast_json_key_is (json, "pid"))
        self->pid = ballast_json_get_count (json);
      else if (ballast_json_key_is (json, "footprint"))
        size.value = ballast_json_get_count (json);
      else if (ballast_json_key_is (json, "categories"))
        read_categories (self, json, table);
      else if (ballast_json_key_is (json, "auxiliary"))
        read_auxiliary (self, json);
    }

  g_string_append_printf (name, " [%" G_GINT64_FORMAT "]", self->pid);
  self->process = ballast_builder_intern (self->report.builder, ballast_span (name->str));
  self->n_processes++;
  if (size.value != BALLAST_UNKNOWN)
    ballast_footprint_add_total (table, BALLAST_FOOTPRINT_DIRTY, size);
  if (size.value != BALLAST_UNKNOWN && table->rows.len == first_row)
    ballast_footprint_add_lump (self, table, self->process, size);
  for (guint32 i = first_row; i < table->rows.len; i++)
    table->rows.items[i].process = self->process;
}

static void
read_time (BallastBuilder *builder, BallastJson *json)
{
  BALLAST_JSON_FOR_MEMBERS (json)
    {
      if (ballast_json_key_is (json, "date"))
        ballast_builder_set_time (builder, ballast_apple_to_instant (ballast_json_get_text (json)),
                                  ballast_json_get_text (json));
      else if (ballast_json_key_is (json, "mach_continuous_time_ns"))
        ballast_builder_get_origin (builder)->uptime = ballast_json_get_count (json) / 1000;
    }
}

/* A member of the whole report, or of one sample. */
static void
read_member (BallastFootprint *self, BallastJson *json)
{
  if (ballast_json_key_is (json, "bytes per unit"))
    self->bytes_per_unit = ballast_json_get_count (json);
  else if (ballast_json_key_is (json, "start_time") &&
           ballast_json_get_type (json) == BALLAST_JSON_OBJECT)
    read_time (self->report.builder, json);
  else if (ballast_json_key_is (json, "summary"))
    read_categories (self, json, &self->summary);
  else if (ballast_json_key_is (json, "total footprint"))
    ballast_footprint_add_total (&self->summary, BALLAST_FOOTPRINT_DIRTY,
                                 (BallastAppleSize){ ballast_json_get_count (json), 0 });
  else if (ballast_json_key_is (json, "processes"))
    {
      BALLAST_JSON_FOR_ITEMS (json)
        read_process (self, json);
    }
  else if (ballast_json_key_is (json, "errors"))
    {
      BALLAST_JSON_FOR_ITEMS (json)
        {
          g_autofree char *text = ballast_span_dup_excerpt (ballast_json_get_text (json));

          ballast_builder_warn (self->report.builder, _ ("footprint reported an error: “%s”."),
                                text);
        }
    }
}

/* The samples after the first are left to be read as the same kind of document. */
static void
read_first_sample (BallastFootprint *self, BallastJson *json)
{
  gboolean is_first = TRUE;

  BALLAST_JSON_FOR_ITEMS (json)
    {
      if (!is_first && ballast_json_get_type (json) == BALLAST_JSON_OBJECT)
        {
          g_autofree char *opening =
              g_strdup_printf ("{\"bytes per unit\":%" G_GINT64_FORMAT ",\"samples\":[{",
                               MAX (self->bytes_per_unit, 1));

          ballast_json_end_report (json, opening);
          return;
        }

      is_first = FALSE;
      BALLAST_JSON_FOR_MEMBERS (json)
        read_member (self, json);
    }
}

gboolean
ballast_footprint_read_json (BallastFootprint *self, GError **error)
{
  g_autoptr (BallastJson) json = ballast_json_new (self->report.input);

  BALLAST_JSON_FOR_MEMBERS (json)
    {
      if (ballast_json_key_is (json, "samples"))
        read_first_sample (self, json);
      else
        read_member (self, json);
    }

  /* Nothing says whether these are in pages too. */
  if (self->bytes_per_unit > 1)
    self->physical[0] = self->physical[1] = 0;

  return ballast_json_finish (json, self->report.builder, error);
}
