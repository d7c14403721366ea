#pragma once

#include "model/capture/ballast-builder.h"
#include "model/capture/ballast-capture-private.h"

G_BEGIN_DECLS

typedef struct
{
  gint64 listed;
  gint64 magnitude; /* the sum without signs: if this fits, every partial sum does */
  gboolean has_negative;
  gboolean is_declared;
  gboolean has_estimates;
  gint64 declared;
  gint64 rounding;
} BallastAccount;

struct _BallastBuilder
{
  BallastCapture *capture;
  GError *error;
  gboolean lacks_times;
  BallastAccount accounts[BALLAST_MAX_METRICS];
  gboolean never_prunes;
  guint n_warnings_left_out;
  gint64 shifted; /* the magnitude of the moments' changes */

  GArray *modules;
  GHashTable *module_ids; /* by key */
  gboolean has_read_spellings;
  void (*when_named) (BallastBuilder *builder, gpointer data);
  gpointer when_named_data;
  GDestroyNotify free_when_named_data;

  /* Most stacks have one record; only the others are hashed. */
  BALLAST_ARRAY (BallastRecordId) first_record_of_stack;
  BallastIndex record_index;
};

/* A printable copy of @text, which lives as long as the capture. */
static inline const char *
keep (BallastBuilder *self, const char *text)
{
  g_autofree char *printable = ballast_dup_printable (ballast_span (text));

  return g_string_chunk_insert_const (self->capture->texts, printable);
}

/* Sets each metric's total from what was listed and what was declared. */
void ballast_builder_settle_totals (BallastBuilder *self);

/* Adds how many were left out, if any. */
void ballast_builder_close_warnings (BallastBuilder *self);

G_END_DECLS
