#pragma once

#include "importers/io/ballast-input.h"
#include "importers/symbols/ballast-symbol-kind.h"

G_BEGIN_DECLS

/* The symbol files that one capture may draw on. */
typedef struct _BallastBinaries BallastBinaries;

/* What was found of a module. Any of these may be NULL; all belong to the BallastBinaries. */
typedef struct
{
  BallastBuild build;
  const BallastSymbolFile *other_build;
  const BallastSymbolFile *debug_only;
  const BallastSymbolFile *rivals[2]; /* different builds that fit equally well */
} BallastFound;

/* Lists the folders, and warns of those that are too large. */
BallastBinaries *ballast_binaries_new (BallastInput *input, BallastBuilder *builder);
void ballast_binaries_free (BallastBinaries *self);

BallastFound ballast_binaries_find (BallastBinaries *self, const BallastWanted *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastBinaries, ballast_binaries_free)

G_END_DECLS
