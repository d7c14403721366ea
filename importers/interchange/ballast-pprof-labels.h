#pragma once

#include "importers/interchange/ballast-pprof-file.h"

G_BEGIN_DECLS

/* The label of each attribute. */
typedef struct
{
  guint n_attributes;
  BallastStringId keys[BALLAST_MAX_ATTRIBUTES];
  char *names[BALLAST_MAX_ATTRIBUTES];
} BallastPprofLabels;

/* Adds the attributes to the builder. */
void ballast_pprof_labels_init (BallastPprofLabels *self, BallastPprofFile *file);
void ballast_pprof_labels_clear (BallastPprofLabels *self);

/* Sets a text for each attribute. */
void ballast_pprof_labels_read (const BallastPprofLabels *self,
                                BallastPprofFile *file,
                                BallastSpan sample,
                                BallastStringId *texts);

void ballast_pprof_labels_add_groupings (const BallastPprofLabels *self, BallastBuilder *builder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BallastPprofLabels, ballast_pprof_labels_clear)

G_END_DECLS
