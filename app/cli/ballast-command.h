#pragma once

#include "app/cli/ballast-output.h"
#include "app/workspace/ballast-batch.h"
#include "importers/open/ballast-import.h"
#include "model/review/ballast-review.h"
#include "model/series/ballast-series.h"
#include "model/view/ballast-view.h"

G_BEGIN_DECLS

#define BALLAST_CLI_FONT "Adwaita Sans,Cantarell,Segoe UI,Helvetica Neue,Sans"

enum
{
  BALLAST_EXIT_DONE,
  BALLAST_EXIT_FAILED,
  BALLAST_EXIT_USAGE,
  BALLAST_EXIT_FOUND, /* done, and over the budget */
};

/* One run of a command: its options, and its answer so far. */
typedef struct
{
  GStrv operands;
  BallastViewState *state;
  GHashTable *choices; /* borrows the texts below */
  GStrv symbols;
  char *format, *event, *direction, *column, *table, *siblings, *member;
  char *moment, *baseline_moment;

  gboolean as_json;
  int limit;
  char *output, *to, *title;
  int width, height;
  double scale;
  gboolean is_dark;
  gboolean keeps_homes;
  gboolean keeps_strings;
  gboolean joins;
  GStrv baselines;
  char *fail_over;
  gboolean lists_unchanged;
  char *fail_on_leak; /* the least confidence */
  GStrv suppressions;
  GHashTable *packed_paths; /* from where a review's capture was unpacked to the path given */

  BallastBatch *batch; /* once the operands have been read */

  /* A command fills one of these; the JSON is an open object. */
  JsonBuilder *json;
  GString *text;
  int status; /* if all goes well */
} BallastInvocation;

typedef enum
{
  BALLAST_OPTIONS_CAPTURE = 1 << 0,
  BALLAST_OPTIONS_LIMIT = 1 << 1,
  BALLAST_OPTIONS_OUTPUT = 1 << 2,
  BALLAST_OPTIONS_BASELINE = 1 << 3, /* also allows more operands */
  BALLAST_OPTIONS_DIFF = 1 << 4,
  BALLAST_OPTIONS_LEAKS = 1 << 5, /* also allows more operands */
  BALLAST_OPTIONS_REPORT = 1 << 6,
} BallastOptionSets;

typedef struct
{
  const char *name;
  const char *operands;
  const char *summary;
  guint n_operands;
  BallastOptionSets options;

  /* A BALLAST_ERROR_OPTION is wrong usage; any other error is a failure. */
  gboolean (*run) (BallastInvocation *invocation, GError **error);
} BallastCommand;

extern const BallastCommand ballast_command_diff;
extern const BallastCommand ballast_command_export;
extern const BallastCommand ballast_command_formats;
extern const BallastCommand ballast_command_info;
extern const BallastCommand ballast_command_insights;
extern const BallastCommand ballast_command_leaks;
extern const BallastCommand ballast_command_report;
extern const BallastCommand ballast_command_top;
extern const BallastCommand ballast_command_why;

/* @arguments start with the command's name. Gives the exit status. */
int ballast_invocation_run (const BallastCommand *command, GStrv arguments);

/* Sets the batch, and prints its warnings. */
gboolean ballast_invocation_read (BallastInvocation *self, BallastWant want, GError **error);

/* The batch's capture, borrowed, if the view options fit it. */
BallastCapture *ballast_invocation_check_view (BallastInvocation *self, GError **error);

/* What the batch left out, as JSON. */
void ballast_invocation_add_omissions (BallastInvocation *self);

/* For a gate that found nothing, but could not judge all: the answer stands, with status 1. */
void ballast_invocation_close_gate (BallastInvocation *self, const GError *doubt);

/* These read the first operand, print its warnings and name it in their errors.
 * The first only checks the view options.
 */
BallastCapture *ballast_invocation_load (BallastInvocation *self, GError **error);
BallastView *
ballast_invocation_resolve (BallastInvocation *self, BallastViewParts parts, GError **error);

/* The baselines against the operands or, without any, the first operand against the second. */
BallastView *
ballast_invocation_compare (BallastInvocation *self, BallastViewParts parts, GError **error);

/* Parsing with @context then fills in @self. */
void ballast_invocation_add_options (BallastInvocation *self,
                                     GOptionContext *context,
                                     BallastOptionSets sets);

/* Whichever the operands call for: a comparison, a series or one capture. */
BallastView *
ballast_invocation_view (BallastInvocation *self, BallastViewParts parts, GError **error);

/* That there is an output, and that nothing would be lost by writing it. */
gboolean ballast_invocation_check_output (const BallastInvocation *self, GError **error);
gboolean ballast_invocation_write (BallastInvocation *self, GBytes *bytes, GError **error);

/* The rows up to the limit; @n_all gets how many there are without it. */
GArray *
ballast_invocation_list_rows (const BallastInvocation *self, const BallastView *view, guint *n_all);
void ballast_invocation_tell_of_more (BallastInvocation *self, guint n_more);

G_END_DECLS
