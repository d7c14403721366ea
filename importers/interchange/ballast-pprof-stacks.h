#pragma once

#include "importers/interchange/ballast-pprof-file.h"

G_BEGIN_DECLS

/* Turns the locations of a profile into frames, and those of a sample into a stack. */
typedef struct _BallastPprofStacks BallastPprofStacks;

/* Borrows @file. On a lack of memory it fails the builder. */
BallastPprofStacks *ballast_pprof_stacks_new (BallastPprofFile *file);
void ballast_pprof_stacks_free (BallastPprofStacks *self);

BallastStackId ballast_pprof_stacks_intern (BallastPprofStacks *self, BallastSpan sample);

/* The path of the first mapping, which by convention is the program. */
BallastSpan ballast_pprof_get_first_path (BallastPprofFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPprofStacks, ballast_pprof_stacks_free)

G_END_DECLS
