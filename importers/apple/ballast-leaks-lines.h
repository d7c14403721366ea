#pragma once

#include "importers/apple/ballast-apple-tree.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_LEAKS_PLAIN,
  BALLAST_LEAKS_ROOT_LEAK,
  BALLAST_LEAKS_ROOT_CYCLE, /* on every member of the cycle, at any depth */
  BALLAST_LEAKS_CYCLE_BACK, /* a reference to an earlier block */
} BallastLeaksMark;

/* "owner --> ROOT CYCLE: <Sapling 0x600000004000> [64]  description". Blocks that
 * were merged by class, and regions, have only a label and a name.
 */
typedef struct
{
  BallastSpan label;
  BallastLeaksMark mark;
  BallastSpan name;
  gboolean is_block; /* the next two are known */
  guint64 address;
  gint64 size;
  BallastSpan description;
} BallastLeaksObject;

/* A line of a tree. */
typedef struct
{
  gsize column;
  BallastAppleWeight weight; /* none with BALLAST_LEAKS_CYCLE_BACK */
  gboolean is_total;
  BallastLeaksObject object;
} BallastLeaksNode;

BallastLeaksObject ballast_leaks_parse_object (BallastSpan text);
gboolean ballast_leaks_parse_node (BallastSpan line, BallastLeaksNode *node);

/* These take a line without its indentation. */
gboolean
ballast_leaks_parse_listed (BallastSpan line, BallastLeaksObject *object, BallastSpan *zone);
gboolean ballast_leaks_parse_total (BallastSpan line, gint64 *count, gint64 *bytes);
gboolean ballast_leaks_parse_excluded (BallastSpan line, gint64 *count);

/* "VM: __DATA  0x1000-0x2000 [V=4K] rw-/rw-  /lib/a" is named "VM: __DATA a". */
BallastStringId ballast_leaks_intern_name (BallastBuilder *builder,
                                           const BallastLeaksObject *object);

G_END_DECLS
