/* The options of the commands, in the order in which --help lists them. */

#include "app/cli/ballast-command.h"

static void
add_judging (BallastInvocation *self, GOptionContext *context, BallastOptionSets sets)
{
  const GOptionEntry leaks[] = {
    { "fail-on-leak", 0, 0, G_OPTION_ARG_FILENAME, &self->fail_on_leak,
      _ ("Exit with 3 if a suspect is not known, and is at least: possible, likely or very-likely; "
         "by default any"),
      "[CONFIDENCE]" },
    { NULL },
  };
  const GOptionEntry baseline[] = {
    { "baseline-moment", 0, 0, G_OPTION_ARG_FILENAME, &self->baseline_moment,
      _ ("Compare with this moment of the baseline, or of the one file"), "N" },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->baselines,
      _ ("Compare with this; repeat for several runs"), "CAPTURE" },
    { NULL },
  };
  const GOptionEntry diff[] = {
    { "fail-over", 0, 0, G_OPTION_ARG_FILENAME, &self->fail_over,
      _ ("Exit with 3 if it grew by more, such as 5MiB or 10%"), "BUDGET" },
    { "all", 0, 0, G_OPTION_ARG_NONE, &self->lists_unchanged,
      _ ("Also list the rows that did not change") },
    { NULL },
  };
  const GOptionEntry limit[] = {
    { "limit", 'n', 0, G_OPTION_ARG_INT, &self->limit, _ ("How many rows; 0 lists all"), "N" },
    { NULL },
  };

  if (sets & BALLAST_OPTIONS_LEAKS)
    g_option_context_add_main_entries (context, leaks, NULL);
  if (sets & BALLAST_OPTIONS_BASELINE)
    g_option_context_add_main_entries (context, baseline, NULL);
  if (sets & BALLAST_OPTIONS_DIFF)
    g_option_context_add_main_entries (context, diff, NULL);
  if (sets & BALLAST_OPTIONS_LIMIT)
    g_option_context_add_main_entries (context, limit, NULL);
}

static void
add_writing (BallastInvocation *self, GOptionContext *context, BallastOptionSets sets)
{
  const GOptionEntry writing[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      _ ("The file to write, or - for standard output"), "FILE" },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &self->title, _ ("The title"), "TEXT" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &self->is_dark, _ ("Draw on a dark background") },
    { "strip-home", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &self->keeps_homes,
      _ ("Show home directories as ~; this is the default") },
    { "keep-home", 0, 0, G_OPTION_ARG_NONE, &self->keeps_homes,
      _ ("Show home directories as they are") },
    { "keep-strings", 0, 0, G_OPTION_ARG_NONE, &self->keeps_strings,
      _ ("Show a heap's keys and the contents of its strings") },
    { NULL },
  };
  const GOptionEntry report[] = {
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to,
      _ ("html, md or pdf; by default FILE's extension"), "TYPE" },
    { NULL },
  };
  const GOptionEntry output[] = {
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to,
      _ ("png, svg, pdf, csv, folded, pprof or br; by default FILE's extension"), "TYPE" },
    { "width", 0, 0, G_OPTION_ARG_INT, &self->width, _ ("The picture's width"), "PIXELS" },
    { "height", 0, 0, G_OPTION_ARG_INT, &self->height, _ ("The picture's height"), "PIXELS" },
    { "scale", 0, 0, G_OPTION_ARG_DOUBLE, &self->scale, _ ("Enlarge everything by this factor"),
      "FACTOR" },
    { NULL },
  };

  g_option_context_add_main_entries (context, writing, NULL);
  if (sets & BALLAST_OPTIONS_REPORT)
    g_option_context_add_main_entries (context, report, NULL);
  if (sets & BALLAST_OPTIONS_OUTPUT)
    g_option_context_add_main_entries (context, output, NULL);
}

static void
add_reading (BallastInvocation *self, GOptionContext *context)
{
  g_autofree GOptionEntry *view = ballast_view_state_dup_options (self->state);
  const GOptionEntry capture[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &self->format,
      _ ("Read as this format, without detection"), "ID" },
    { "symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->symbols,
      _ ("Name addresses from this ELF file, folder or zip; may be repeated"), "PATH" },
    { "suppressions", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->suppressions,
      _ ("Take the leaks that this file names as known; may be repeated"), "FILE" },
    { "event", 0, 0, G_OPTION_ARG_FILENAME, &self->event, _ ("Which of several events to read"),
      "NAME" },
    { "direction", 0, 0, G_OPTION_ARG_FILENAME, &self->direction,
      _ ("How the file's trees run: caller or callee"), "WAY" },
    { "column", 0, 0, G_OPTION_ARG_FILENAME, &self->column,
      _ ("Of two-column folded stacks: after, before or single"), "NAME" },
    { "moment", 0, 0, G_OPTION_ARG_FILENAME, &self->moment,
      _ ("Of a massif or heaptrack file: one point of its trend"), "N" },
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &self->table,
      _ ("Of a heap report: classes or sizes; of footprint: summary or processes; of a log of "
         "Android reports: a number"),
      "NAME" },
    { "member", 0, 0, G_OPTION_ARG_FILENAME, &self->member,
      _ ("Of a log of reports: a number; of an archive: a file's name"), "NAME" },
    { "siblings", 0, 0, G_OPTION_ARG_FILENAME, &self->siblings,
      _ ("The other .br files of a folder: load or ignore"), "WAY" },
    { "join", 0, 0, G_OPTION_ARG_NONE, &self->joins,
      _ ("Read an Apple report with the others of its instant in its folder") },
    { NULL },
  };

  g_option_context_add_main_entries (context, view, NULL);
  g_option_context_add_main_entries (context, capture, NULL);
}

void
ballast_invocation_add_options (BallastInvocation *self,
                                GOptionContext *context,
                                BallastOptionSets sets)
{
  const GOptionEntry always[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->as_json, _ ("Answer in JSON, in base units") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands },
    { NULL },
  };

  g_option_context_add_main_entries (context, always, NULL);
  add_judging (self, context, sets);
  if (sets & (BALLAST_OPTIONS_OUTPUT | BALLAST_OPTIONS_REPORT))
    add_writing (self, context, sets);
  if (sets & BALLAST_OPTIONS_CAPTURE)
    add_reading (self, context);
}
