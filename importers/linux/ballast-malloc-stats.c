/* An allocator's own accounts, anywhere in a log: glibc's malloc_stats and malloc_info,
 * tcmalloc's GetStats and jemalloc's malloc_stats_print.
 *
 *   Arena 0:                       <heap nr="0">
 *   system bytes     = 135168        <total type="rest" count="1" size="61440"/>
 *   in use bytes     =  73728        <system type="current" size="135168"/>
 *   Total (incl. mmap):
 *                                  MALLOC: +  2449408 (  2.3 MiB) Bytes in page heap freelist
 *   Allocated: 4096, active: 8192, metadata: 512 (n_thp 0), resident: 12288, mapped: 16384
 *
 * malloc_stats counts in 32 bits. malloc_info lists what is free, repeats its elements for
 * the whole process, and leaves mapped blocks out of "system".
 */

#include "importers/ballast-importer.h"

#define WRAP (G_GINT64_CONSTANT (1) << 32)

/* With MAX_PARTS, this keeps every sum within 63 bits. */
#define MAX_BYTES (G_GINT64_CONSTANT (1) << 46)
#define MAX_DEPTH 64
#define MAX_PARTS 32768

#define IN_USE "In use"
#define HELD "Held but free"
#define BOOKKEEPING "Bookkeeping"

#define TCMALLOC_IN_USE "Bytes in use by application"

typedef enum
{
  DIALECT_NONE,
  DIALECT_STATS,
  DIALECT_INFO,
  DIALECT_TCMALLOC,
  DIALECT_JEMALLOC,
} Dialect;

typedef struct
{
  BallastStringId name;
  gint64 system, in_use;
  gboolean is_bookkeeping;
} Part;

typedef struct
{
  BallastInput *input;
  BallastBuilder *builder;
  GArray *parts;
  Part total;    /* system is BALLAST_UNKNOWN unless it is stated */
  Part *current; /* what the next figures are of, or NULL */
  gint64 released;
  Dialect dialect;
  guint n_arena_figures;
  gboolean is_complete;
  gboolean is_one_of_several;
  GMarkupParseContext *markup; /* inside malloc_info */
} Report;

static void
report_clear (Report *self)
{
  g_clear_pointer (&self->parts, g_array_unref);
  g_clear_pointer (&self->markup, g_markup_parse_context_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Report, report_clear)

static gboolean
to_bytes (BallastSpan text, gint64 *bytes)
{
  return ballast_span_to_count (ballast_span_trim (text), bytes) && *bytes <= MAX_BYTES;
}

/* A program may put a prefix of its own before each line. */
static gboolean
find_arena (BallastSpan line, gint64 *number)
{
  return ballast_span_cut_last (line, "Arena ", NULL, &line) &&
         ballast_span_eat_count (&line, number) && ballast_span_is (line, ":");
}

static gboolean
find_figure (BallastSpan line, const char *key, BallastSpan *value)
{
  if (!ballast_span_cut (line, key, NULL, value))
    return FALSE;

  *value = ballast_span_trim_start (*value);
  return ballast_span_eat (value, "=");
}

static gboolean
split_tcmalloc (BallastSpan line, gboolean *is_sum, gint64 *bytes, BallastSpan *label)
{
  BallastSpan number;

  if (!ballast_span_cut (line, "MALLOC:", NULL, &line))
    return FALSE;

  line = ballast_span_trim_start (line);
  *is_sum = ballast_span_eat (&line, "=");
  ballast_span_eat (&line, "+");
  return ballast_span_cut (line, "(", &number, &line) && to_bytes (number, bytes) &&
         ballast_span_cut (line, "B) ", NULL, label);
}

static gboolean
starts_tcmalloc (BallastSpan line)
{
  BallastSpan label;
  gboolean is_sum;
  gint64 bytes;

  return split_tcmalloc (line, &is_sum, &bytes, &label) && ballast_span_is (label, TCMALLOC_IN_USE);
}

/* Older versions lack some of the figures. */
static gint64
find_jemalloc_figure (BallastSpan line, const char *label)
{
  gint64 bytes;

  return ballast_span_cut (line, label, NULL, &line) && ballast_span_eat_count (&line, &bytes) &&
                 bytes <= MAX_BYTES
             ? bytes
             : BALLAST_UNKNOWN;
}

static gboolean
is_jemalloc (BallastSpan line)
{
  return ballast_span_starts_with (ballast_span_trim_start (line), "Allocated: ") &&
         find_jemalloc_figure (line, ", active: ") != BALLAST_UNKNOWN &&
         find_jemalloc_figure (line, ", mapped: ") != BALLAST_UNKNOWN;
}

static gboolean
starts_info (BallastSpan line)
{
  return ballast_span_starts_with (ballast_span_trim_start (line), "<malloc version=\"1\">");
}

static BallastMatch
malloc_stats_sniff (BallastSpan head)
{
  gboolean is_after_arena = FALSE;
  BallastSpan line, value;
  gint64 number;

  while (ballast_span_next_line (&head, &line))
    if (starts_info (line) || starts_tcmalloc (line) || is_jemalloc (line) ||
        (is_after_arena && find_figure (line, "system bytes", &value) && to_bytes (value, &number)))
      return BALLAST_MATCH_LIKELY;
    else if (line.len > 0)
      is_after_arena = find_arena (line, &number);

  return BALLAST_MATCH_NONE;
}

static Part *
add_part (Report *self, BallastSpan name)
{
  Part part = { ballast_builder_intern (self->builder, name) };

  if (self->parts->len == MAX_PARTS)
    ballast_builder_fail (self->builder, BALLAST_ERROR_LIMIT,
                          _ ("The report has more arenas than the limit of 32,768."));

  g_array_append_val (self->parts, part);
  return self->current = &g_array_index (self->parts, Part, self->parts->len - 1);
}

static void
add_arena (Report *self, gint64 number)
{
  g_autofree char *name = g_strdup_printf ("Arena %" G_GINT64_FORMAT, number);

  add_part (self, ballast_span (name));
}

static void
add_mapped (Report *self, gint64 bytes)
{
  Part *part = add_part (self, ballast_span ("Mapped blocks"));

  part->system = part->in_use = bytes;
  self->current = NULL;
  ballast_builder_describe (
      self->builder, part->name,
      _ ("Large blocks with their own mappings, which are returned to the system when freed."));
}

/* The least that @figure can stand for if it is not below @least. */
static gint64
unwrap (Report *self, gint64 figure, gint64 least)
{
  if (figure >= least)
    return figure;

  ballast_builder_warn (
      self->builder, _ ("These counters overflowed at 4 GiB. They were corrected by the smallest "
                        "amount that makes them consistent, and may still be too low."));
  return figure + (least - figure + WRAP - 1) / WRAP * WRAP;
}

static void
end_stats (Report *self)
{
  gint64 in_arenas = 0;

  if (self->n_arena_figures != 2 * self->parts->len)
    ballast_builder_warn (self->builder,
                          _ ("A line of an arena is missing or damaged, so its values are wrong. "
                             "Save the report without other output mixed in."));
  if (self->total.system == BALLAST_UNKNOWN)
    ballast_builder_warn (
        self->builder,
        _ ("A report's total lacks its system bytes, so mapped blocks are missing."));
  for (guint i = 0; i < self->parts->len; i++)
    in_arenas += g_array_index (self->parts, Part, i).system;

  self->total.system = self->total.system != BALLAST_UNKNOWN
                           ? unwrap (self, self->total.system, in_arenas)
                           : in_arenas;
  add_mapped (self, self->total.system - in_arenas);
  self->is_complete = TRUE;
}

static void
read_stats_line (Report *self, BallastSpan line)
{
  BallastSpan value;
  gint64 number;
  gboolean is_system = find_figure (line, "system bytes", &value);

  if (find_arena (line, &number))
    add_arena (self, number);
  else if (ballast_span_ends_with (line, "Total (incl. mmap):"))
    self->current = &self->total;
  else if (self->current == NULL || (!is_system && !find_figure (line, "in use bytes", &value)))
    return;
  else if (!to_bytes (value, &number) || ballast_input_line_is_unterminated (self->input))
    ballast_input_reject_line (self->input, _ ("a whole line with a number of bytes"));
  else if (is_system)
    {
      self->current->system = number;
      self->n_arena_figures += self->current != &self->total;
    }
  else if (self->current == &self->total)
    end_stats (self);
  else
    {
      self->n_arena_figures++;
      self->current->in_use = number;
      self->current->system = unwrap (self, self->current->system, number);
    }
}

static void
read_tcmalloc_line (Report *self, BallastSpan line)
{
  BallastSpan label;
  gboolean is_sum;
  gint64 bytes;

  if (!split_tcmalloc (line, &is_sum, &bytes, &label))
    return;

  if (self->is_complete && ballast_span_starts_with (label, "Bytes released to OS"))
    self->released = bytes;
  else if (!self->is_complete && is_sum)
    {
      self->total.system = bytes;
      self->is_complete = TRUE;
    }
  else if (!self->is_complete)
    {
      Part *part = add_part (self, label);

      part->system = bytes;
      part->in_use = ballast_span_is (label, TCMALLOC_IN_USE) ? bytes : 0;
      part->is_bookkeeping = ballast_span_contains (label, "metadata");
    }
}

/* Each part is what a figure has beyond the last. Mapped memory is the whole. */
static void
read_jemalloc_line (Report *self, BallastSpan line)
{
  gint64 active = find_jemalloc_figure (line, ", active: "), reached = 0;
  gint64 mapped = MAX (find_jemalloc_figure (line, ", mapped: "), active);
  gint64 resident = find_jemalloc_figure (line, ", resident: ");
  const struct
  {
    const char *name;
    gint64 end;
  } parts[] = {
    { "Allocated blocks", find_jemalloc_figure (line, "Allocated: ") },
    { "Gaps in active pages", active },
    { "Metadata", active + MAX (find_jemalloc_figure (line, ", metadata: "), 0) },
    { "Unused dirty pages", resident },
    { resident != BALLAST_UNKNOWN ? "Mapped but not resident" : "Inactive pages", mapped },
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      Part *part = add_part (self, ballast_span (parts[i].name));

      part->system = CLAMP (parts[i].end, reached, mapped) - reached;
      part->in_use = i == 0 ? part->system : 0;
      part->is_bookkeeping = g_str_equal (parts[i].name, "Metadata");
      reached += part->system;
    }

  self->released = find_jemalloc_figure (line, ", retained: ");
  self->is_complete =
      !ballast_input_line_is_unterminated (self->input) || self->released != BALLAST_UNKNOWN;
}

static BallastSpan
get_attribute (const char **names, const char **values, const char *name)
{
  while (*names != NULL && !g_str_equal (*names, name))
    names++, values++;

  return ballast_span (*names != NULL ? *values : NULL);
}

static void
on_start_element (GMarkupParseContext *context,
                  const char *element,
                  const char **names,
                  const char **values,
                  gpointer data,
                  GError **error)
{
  Report *self = data;
  Part *arena = self->current;
  BallastSpan type = get_attribute (names, values, "type");
  gboolean is_heap = g_str_equal (element, "heap"), is_total = g_str_equal (element, "total");
  gint64 number;

  if (g_slist_length ((GSList *) g_markup_parse_context_get_element_stack (context)) > MAX_DEPTH)
    {
      g_set_error (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                   _ ("Elements are nested more than %d deep"), MAX_DEPTH);
      return;
    }
  if (!is_heap && !is_total &&
      !(g_str_equal (element, "system") && ballast_span_is (type, "current")))
    return;

  if (!to_bytes (get_attribute (names, values, is_heap ? "nr" : "size"), &number))
    g_set_error (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, _ ("<%s> lacks its number"),
                 element);
  else if (is_heap)
    add_arena (self, number);
  else if (ballast_span_is (type, "mmap"))
    add_mapped (self, number);
  else if (arena != NULL && is_total)
    arena->in_use = MAX (arena->in_use - number, -MAX_BYTES);
  else if (arena != NULL && arena->system == 0)
    {
      arena->system = number;
      arena->in_use += number;
    }
}

static void
on_end_element (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Report *self = data;

  if (g_str_equal (element, "heap"))
    self->current = NULL;
  self->is_complete |= g_str_equal (element, "malloc");
}

static gboolean
read_info_line (Report *self, BallastSpan line, GError **error)
{
  static const GMarkupParser parser = { on_start_element, on_end_element };
  g_autoptr (GError) cause = NULL;
  g_autofree char *printable = NULL;

  if (self->markup == NULL)
    self->markup = g_markup_parse_context_new (&parser, 0, self, NULL);

  /* The program's own output may come between the elements. */
  if (!ballast_span_starts_with (ballast_span_trim_start (line), "<") ||
      g_markup_parse_context_parse (self->markup, line.data, (gssize) line.len, &cause))
    return TRUE;

  printable = ballast_dup_printable (ballast_span_slice (ballast_span (cause->message), 0, 200));
  return ballast_input_fail (self->input, error, _ ("malloc_info's XML is damaged: %s"), printable);
}

static gboolean
read_line (Report *self, BallastSpan line, GError **error)
{
  gint64 number;
  gboolean is_in_stats = self->dialect == DIALECT_STATS && !self->is_complete;
  Dialect started = starts_info (line)                                            ? DIALECT_INFO
                    : starts_tcmalloc (line)                                      ? DIALECT_TCMALLOC
                    : is_jemalloc (line)                                          ? DIALECT_JEMALLOC
                    : find_arena (line, &number) && (number == 0 || !is_in_stats) ? DIALECT_STATS
                                                                                  : DIALECT_NONE;

  if (started != DIALECT_NONE && self->dialect != DIALECT_NONE)
    {
      ballast_input_end_report (self->input);
      self->is_one_of_several = TRUE;
      return TRUE;
    }

  if (started != DIALECT_NONE)
    self->dialect = started;
  if (started == DIALECT_STATS && number > 0)
    ballast_builder_warn (
        self->builder,
        _ ("A report lacks its first arenas; their memory counts as mapped blocks."));

  if (started == DIALECT_JEMALLOC)
    read_jemalloc_line (self, line);
  else if (self->dialect == DIALECT_TCMALLOC)
    read_tcmalloc_line (self, line);
  else if (self->dialect == DIALECT_STATS && !self->is_complete)
    read_stats_line (self, line);
  else if (self->dialect == DIALECT_INFO && !self->is_complete)
    return read_info_line (self, line, error);

  return TRUE;
}

static void
add_record (Report *self, const char *state, BallastStringId name, const gint64 *values)
{
  const BallastStringId texts[] = { ballast_builder_intern (self->builder, ballast_span (state)),
                                    name };

  if (values[0] > 0)
    ballast_builder_add_record (self->builder, BALLAST_STACK_ROOT, texts, values);
}

static void
add_report (Report *self)
{
  BallastBuilder *builder = self->builder;
  guint system = ballast_builder_add_metric (
      builder, "system", _ ("From the system"), BALLAST_UNIT_BYTES,
      _ ("Memory that the allocator has obtained from the system, whether or not it is resident."));
  guint held;

  ballast_builder_add_metric (
      builder, "in_use", _ ("In use"), BALLAST_UNIT_BYTES,
      _ ("Memory in blocks that the program has not freed, including the allocator's rounding."));
  held = ballast_builder_add_metric (
      builder, "free", _ ("Held but free"), BALLAST_UNIT_BYTES,
      _ ("Free memory that the allocator keeps for reuse and has not returned to the system."));
  if (self->released != BALLAST_UNKNOWN)
    ballast_builder_set_bytes (builder, "released_to_the_system", self->released);

  ballast_builder_add_attribute (builder, "state", _ ("State"), BALLAST_ATTRIBUTE_COLOUR);
  ballast_builder_add_attribute (builder, "part", _ ("Part"), BALLAST_ATTRIBUTE_ROWS);
  ballast_builder_add_grouping (builder, _ ("State"), "state,part");
  ballast_builder_add_grouping (builder, _ ("Part"), "part,state");
  for (guint i = 0; i < self->parts->len; i++)
    {
      const Part *part = &g_array_index (self->parts, Part, i);
      gint64 in_use = CLAMP (part->in_use, 0, part->system), rest = part->system - in_use;

      add_record (self, IN_USE, part->name, (gint64[]){ in_use, in_use, 0 });
      add_record (self, part->is_bookkeeping ? BOOKKEEPING : HELD, part->name,
                  (gint64[]){ rest, 0, part->is_bookkeeping ? 0 : rest });
    }

  if (self->is_complete && self->total.system != BALLAST_UNKNOWN)
    ballast_builder_declare_total (builder, system, self->total.system, 0);

  ballast_builder_set_text (builder, "allocator",
                            ballast_span (self->dialect == DIALECT_TCMALLOC   ? "tcmalloc"
                                          : self->dialect == DIALECT_JEMALLOC ? "jemalloc"
                                                                              : "glibc"));
  ballast_builder_set_fact (builder, (BallastFact){ "held_but_free", BALLAST_VALUE_PART,
                                                    ballast_builder_get_listed (builder, held),
                                                    BALLAST_UNIT_BYTES,
                                                    ballast_builder_get_listed (builder, system) });

  /* One arena that has wrapped leaves no trace in the report. */
  if (self->dialect == DIALECT_STATS)
    ballast_builder_warn (builder,
                          _ ("malloc_stats counts in 32 bits, so a heap of more than 4 GiB "
                             "reads too low. Call malloc_info instead."));
}

static gboolean
malloc_stats_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  g_auto (Report) self = { .input = input,
                           .builder = builder,
                           .parts = g_array_new (FALSE, FALSE, sizeof (Part)),
                           .total.system = BALLAST_UNKNOWN,
                           .released = BALLAST_UNKNOWN,
                           .is_one_of_several = ballast_input_get_line_number (input) > 0 };
  BallastSpan line;

  while (ballast_input_next_line (input, &line))
    if (!read_line (&self, line, error))
      return FALSE;

  /* Half a report would show memory that is in use as free. */
  if (!self.is_complete && self.is_one_of_several)
    ballast_builder_warn_cut_off (builder, _ ("The report is truncated before its totals."));
  else if (!self.is_complete)
    return ballast_input_fail (
        input, error,
        self.dialect != DIALECT_NONE
            ? _ ("the report is truncated before its totals.")
            : _ ("expected the statistics of glibc's malloc, tcmalloc or jemalloc."));

  add_report (&self);
  return TRUE;
}

const BallastImporter ballast_importer_malloc_stats = {
  .id = "malloc-stats",
  .title = N_ ("An allocator's memory: in use, and held but free"),
  .platform = "Linux",
  .command = "malloc_info(0, stderr)",
  .sniff = malloc_stats_sniff,
  .parse = malloc_stats_parse,
  .shows_last_report = TRUE,
};
