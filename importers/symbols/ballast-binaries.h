#pragma once

#include "importers/symbols/ballast-fit.h"

G_BEGIN_DECLS

/* The ELF files that one capture may draw on. */
typedef struct _BallastBinaries BallastBinaries;

/* What the capture knows of a module. */
typedef struct
{
  char *path;
  char *build_id; /* empty if unknown */
  guint64 inode;
  GPtrArray *locations;
  gboolean is_minor;
  char *key; /* as in BallastName */
} BallastWanted;

/* What was found of it. Any of these may be NULL; all belong to the BallastBinaries. */
typedef struct
{
  BallastElf *binary; /* fits the locations */
  BallastElf *names;  /* of the same build, with the most symbols */
  BallastElf *lines;  /* of the same build, with DWARF */

  BallastElf *other_build;
  BallastElf *debug_only;
  BallastElf *rivals[2]; /* different builds that fit equally well */
} BallastFound;

/* Lists the folders, and warns of those that are too large. */
BallastBinaries *ballast_binaries_new (BallastInput *input, BallastBuilder *builder);
void ballast_binaries_free (BallastBinaries *self);

BallastFound ballast_binaries_find (BallastBinaries *self, const BallastWanted *wanted);

/* What follows the last slash. */
const char *ballast_module_get_base_name (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastBinaries, ballast_binaries_free)

G_END_DECLS
