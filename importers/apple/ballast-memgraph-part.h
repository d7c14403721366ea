#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* One report, already imported, on its way into a joined capture. */
typedef struct
{
  char *name; /* of its file or tool */
  BallastCapture *capture;
  BallastBuilder *builder;
  BallastStringId *strings; /* the builder's ids for the capture's; 0 until copied */
  BallastStackId *stacks;
} BallastMemgraphPart;

/* Takes @capture and borrows @builder. */
BallastMemgraphPart *
ballast_memgraph_part_new (const char *name, BallastCapture *capture, BallastBuilder *builder);
void ballast_memgraph_part_free (BallastMemgraphPart *self);

gboolean ballast_memgraph_part_is (const BallastMemgraphPart *self, const char *format);

/* These give the builder's id for one of the capture's. A text brings its description. */
BallastStringId ballast_memgraph_part_copy_string (BallastMemgraphPart *self, BallastStringId id);
BallastStackId ballast_memgraph_part_copy_stack (BallastMemgraphPart *self, BallastStackId stack);

/* The capture must have a graph. */
void ballast_memgraph_part_copy_graph (BallastMemgraphPart *self);

G_END_DECLS
