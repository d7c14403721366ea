/* DYLD_PRINT_STATISTICS, anywhere in a console log:
 *
 *   Total pre-main time: 500.00 milliseconds (100.0%)
 *            dylib loading time: 200.00 milliseconds (40.0%)
 *              initializer time: 300.00 milliseconds (60.0%)
 *              slowest intializers :
 *                          Orchard : 250.00 milliseconds (50.0%)
 *
 * DYLD_PRINT_STATISTICS_DETAILS prints a block that starts with "total time:". Below a summary
 * it is the same launch, and only adds initialisers. Each launch becomes a run of the capture.
 */

#include "importers/apple/ballast-apple-report.h"
#include "importers/apple/ballast-dyld-launch.h"
#include "model/capture/ballast-capture-runs.h"

#define MAX_LAUNCHES 1000

typedef struct
{
  BallastAppleReport report;
  BallastStrings *names;
  GArray *launches;
  GHashTable *listed; /* the names of the last launch's images */

  /* The open block. */
  BallastDyldTime lines[BALLAST_DYLD_N_LINES];
  gboolean are_details;
  gboolean repeats_summary;
  gsize prefix_width; /* of what a logger puts before each line */
} Parser;

static const struct
{
  const char *label;
  gboolean is_detail;
  BallastDyldLine line;
} labels[] = {
  { "Total pre-main time", FALSE, BALLAST_DYLD_TOTAL },
  { "dylib loading time", FALSE, BALLAST_DYLD_LOADING },
  { "rebase/binding time", FALSE, BALLAST_DYLD_REBASE },
  { "ObjC setup time", FALSE, BALLAST_DYLD_OBJC },
  { "initializer time", FALSE, BALLAST_DYLD_INITIALISERS },
  { "total time", TRUE, BALLAST_DYLD_TOTAL },
  { "total images loading time", TRUE, BALLAST_DYLD_LOADING },
  { "total load time in ObjC", TRUE, BALLAST_DYLD_OBJC },
  { "total debugger pause time", TRUE, BALLAST_DYLD_PAUSE },
  { "total rebase fixups time", TRUE, BALLAST_DYLD_REBASE },
  { "total binding fixups time", TRUE, BALLAST_DYLD_BIND },
  { "total weak binding fixups time", TRUE, BALLAST_DYLD_WEAK_BIND },
  { "total redo shared cached bindings time", TRUE, BALLAST_DYLD_REBIND },
  { "total time in initializers and ObjC +load", TRUE, BALLAST_DYLD_INITIALISERS },
  { "total time in initializers and ObjC setup", TRUE, BALLAST_DYLD_INITIALISERS },
  { "total time in initializers", TRUE, BALLAST_DYLD_INITIALISERS },
  { "total initializer time", TRUE, BALLAST_DYLD_INITIALISERS },
};

static gboolean
split_line (BallastSpan line, BallastSpan *label, BallastSpan *figures)
{
  if (!ballast_span_ends_with (line, "%)") || !ballast_span_cut_last (line, ":", label, figures))
    return FALSE;

  *figures = ballast_span_trim_start (*figures);
  return ballast_span_contains (*figures, "seconds (");
}

static guint
find_label (BallastSpan label)
{
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (ballast_span_ends_with (label, labels[i].label))
      return i;

  return BALLAST_NONE;
}

/* A logger may put anything before a line, but these begin a comment in source code. */
static gboolean
is_comment (BallastSpan line)
{
  return line.len > 0 &&
         (line.data[0] == '*' || line.data[0] == '#' || ballast_span_starts_with (line, "//") ||
          ballast_span_starts_with (line, "/*"));
}

static BallastMatch
rate_line (BallastSpan line)
{
  BallastSpan label, figures;
  BallastDyldTime time;

  return !is_comment (line) && split_line (line, &label, &figures) &&
                 ballast_dyld_to_time (figures, &time) &&
                 (ballast_span_ends_with (label, "Total pre-main time") ||
                  ballast_span_ends_with (label, "total images loading time"))
             ? BALLAST_MATCH_CERTAIN
             : BALLAST_MATCH_NONE;
}

static BallastMatch
dyld_sniff (BallastSpan head)
{
  return ballast_apple_sniff (head, "dyld", rate_line);
}

static BallastDyldLaunch *
get_last (Parser *self)
{
  return &g_array_index (self->launches, BallastDyldLaunch, self->launches->len - 1);
}

static void
end_block (Parser *self)
{
  if (self->launches->len > 0 && !self->repeats_summary)
    {
      /* Old versions have no line for Objective-C. */
      self->lines[BALLAST_DYLD_OBJC].is_stated |= self->are_details;
      ballast_dyld_launch_set_times (get_last (self), self->lines, self->are_details);
    }

  memset (self->lines, 0, sizeof self->lines);
}

static void
begin_block (Parser *self, gboolean are_details, BallastSpan prefix)
{
  end_block (self);
  self->repeats_summary = are_details && !self->are_details && self->launches->len > 0;
  self->are_details = are_details;
  self->prefix_width = ballast_span_trim_end (prefix).len;
  if (self->repeats_summary)
    return;

  if (self->launches->len == MAX_LAUNCHES)
    ballast_builder_fail (self->report.builder, BALLAST_ERROR_LIMIT,
                          _ ("The log has more than 1,000 launches. Split it into shorter ones."));

  g_array_set_size (self->launches, self->launches->len + 1);
  get_last (self)->images = g_array_new (FALSE, FALSE, sizeof (BallastDyldImage));
  g_hash_table_remove_all (self->listed);
}

static void
read_image (Parser *self, BallastSpan label, BallastDyldTime time)
{
  BallastSpan name = ballast_span_trim (ballast_span_from (label, self->prefix_width));
  BallastDyldImage image = { ballast_strings_intern (self->names, name),
                             ballast_dyld_estimate (self->lines, time) };

  if (image.name == BALLAST_NONE)
    ballast_builder_fail_out_of_memory (self->report.builder);
  else if (name.len > 0 && g_hash_table_add (self->listed, GUINT_TO_POINTER (image.name)))
    g_array_append_val (get_last (self)->images, image);
}

/* dyld finds the phase by subtraction, and prints a result below zero as years. */
static gboolean
has_wrapped (BallastSpan figures)
{
  gint64 seconds;

  return ballast_span_eat_count (&figures, &seconds) && seconds > 1000000 &&
         ballast_span_contains (figures, " seconds (");
}

static void
read_wrapped_phase (Parser *self)
{
  self->lines[BALLAST_DYLD_REBASE] = (BallastDyldTime){ .is_stated = TRUE, .has_wrapped = TRUE };
  ballast_builder_warn (self->report.builder,
                        _ ("dyld's rebase/binding time came out below zero, which it prints as "
                           "years and takes off its total. Here it counts as 0, and the total is "
                           "the sum of the other phases."));
}

static void
read_line (Parser *self, BallastSpan line)
{
  BallastSpan label, figures;
  BallastDyldTime time;
  guint found;

  if (!split_line (line, &label, &figures))
    return;

  found = find_label (label);
  if (found != BALLAST_NONE && labels[found].line == BALLAST_DYLD_REBASE && has_wrapped (figures))
    read_wrapped_phase (self);
  else if (!ballast_dyld_to_time (figures, &time))
    ballast_input_reject_line (self->report.input, _ ("a time of less than a day, and its share"));
  else if (found == BALLAST_NONE)
    {
      if (ballast_span_ends_with (label, " ") && self->lines[BALLAST_DYLD_INITIALISERS].is_stated)
        read_image (self, label, time);
    }
  else if (labels[found].line == BALLAST_DYLD_TOTAL)
    {
      label.len -= strlen (labels[found].label);
      begin_block (self, labels[found].is_detail, label);
      self->lines[BALLAST_DYLD_TOTAL] = time;
    }
  else if (self->lines[BALLAST_DYLD_TOTAL].is_stated &&
           labels[found].is_detail == self->are_details &&
           !self->lines[labels[found].line].is_stated)
    self->lines[labels[found].line] = time;
  else
    ballast_input_reject_line (self->report.input, _ ("the total of a launch above its phases"));
}

/* They would drag the mean of the missing phases down. One is kept if there is nothing else. */
static void
drop_broken_launches (Parser *self)
{
  guint n_launches = self->launches->len;

  for (guint i = n_launches; i-- > 0 && self->launches->len > 1;)
    if (!g_array_index (self->launches, BallastDyldLaunch, i).is_whole)
      g_array_remove_index (self->launches, i);

  if (self->launches->len < n_launches)
    ballast_builder_warn (self->report.builder,
                          _ ("Launches that lack a phase were left out: %u of %u."),
                          n_launches - self->launches->len, n_launches);
}

/* What a capture keeps of its log, to make the mean of fewer launches. */
typedef struct
{
  GArray *launches;
  BallastStrings *names;
} Log;

static void
free_log (gpointer data)
{
  Log *log = data;

  g_array_unref (log->launches);
  ballast_strings_unref (log->names);
  g_free (log);
}

/* @left_out may be NULL. */
static void
build_mean (BallastBuilder *builder, gconstpointer data, const guint8 *left_out)
{
  const Log *log = data;
  g_autofree BallastDyldLaunch *kept = g_new (BallastDyldLaunch, log->launches->len);
  guint n_kept = 0;

  for (guint i = 0; i < log->launches->len; i++)
    if (left_out == NULL || !left_out[i])
      kept[n_kept++] = g_array_index (log->launches, BallastDyldLaunch, i);

  ballast_dyld_build (builder, kept, n_kept, log->names);
  ballast_builder_set_count (builder, "launches", n_kept);
}

static gboolean
add_runs (Parser *self, GError **error)
{
  Log *log = g_new (Log, 1);

  *log = (Log){ g_array_ref (self->launches), ballast_strings_ref (self->names) };
  ballast_builder_take_averager (self->report.builder,
                                 (BallastAverager){ build_mean, log, free_log });
  for (guint i = 0; i < self->launches->len; i++)
    {
      g_autoptr (BallastBuilder) builder = ballast_builder_new ("dyld");
      BallastCapture *run;

      ballast_dyld_build (builder, &g_array_index (self->launches, BallastDyldLaunch, i), 1,
                          self->names);
      run = ballast_builder_finish (builder, error);
      if (run == NULL)
        return FALSE;

      ballast_builder_take_run (self->report.builder, run);
    }

  return TRUE;
}

static void
clear_launch (gpointer data)
{
  g_array_unref (((BallastDyldLaunch *) data)->images);
}

static gboolean
dyld_parse (BallastInput *input, BallastBuilder *builder, GError **error)
{
  g_autoptr (BallastStrings) names = ballast_strings_new ();
  g_autoptr (GArray) launches = g_array_new (FALSE, TRUE, sizeof (BallastDyldLaunch));
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  Parser self = { { input, builder }, names, launches, listed };
  BallastSpan line;

  g_array_set_clear_func (launches, clear_launch);
  while (!ballast_builder_has_failed (builder) && ballast_input_next_line (input, &line))
    read_line (&self, line);

  end_block (&self);
  if (launches->len == 0 || ballast_builder_has_failed (builder))
    return ballast_input_fail (input, error,
                               _ ("expected “Total pre-main time:”. Set DYLD_PRINT_STATISTICS=1 in "
                                  "the scheme, and save the console from its first line."));

  drop_broken_launches (&self);
  build_mean (builder, &(Log){ launches, names }, NULL);
  return launches->len == 1 || add_runs (&self, error);
}

const BallastImporter ballast_importer_dyld = {
  .id = "dyld",
  .title = N_ ("Launch time before main, by phase"),
  .platform = "Apple",
  .command = "DYLD_PRINT_STATISTICS=1 ./app 2>> launches.txt",
  .sniff = dyld_sniff,
  .parse = dyld_parse,
};
