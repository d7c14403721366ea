#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* Whether @input is a binary .memgraph on disk, and Apple's tools are there to read it. */
gboolean ballast_memgraph_can_run_tools (BallastInput *input);

/* Runs @argv, which is looked for on PATH, and reads what it prints with @tool. */
BallastCapture *ballast_memgraph_run_tool (const BallastImporter *tool,
                                           const char *const *argv,
                                           GCancellable *cancellable,
                                           GError **error);

G_END_DECLS
