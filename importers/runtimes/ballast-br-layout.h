#pragma once

#include "importers/ballast-importer.h"
#include "importers/runtimes/ballast-cells.h"

G_BEGIN_DECLS

/* One line of a block-reference log, whatever its layout: @parent refers to @index. */
typedef struct
{
  guint64 index;
  guint64 parent;
  gboolean is_root; /* then there is no parent */
  gboolean is_hex;  /* how the index is written */
  gint64 size;      /* or BALLAST_UNKNOWN */
  BallastSpan type; /* each of these may be empty */
  BallastSpan description;
  BallastSpan label;
} BallastBrRecord;

typedef enum
{
  BALLAST_BR_INDEX,
  BALLAST_BR_PARENT,
  BALLAST_BR_SIZE,
  BALLAST_BR_TYPE,
  BALLAST_BR_DESCRIPTION,
  BALLAST_BR_LABEL,
  BALLAST_BR_N_COLUMNS
} BallastBrColumn;

typedef struct
{
  char separator;
  guint positions[BALLAST_BR_N_COLUMNS]; /* BALLAST_NONE for an absent column */
  guint n_cells;
} BallastBrHeader;

/* The first header and what stands above it. */
typedef struct
{
  BallastBrHeader header; /* its separator is 0 if there is none */
  BallastSpan format;
  BallastSpan capture;
  gboolean has_title; /* lines that are neither comments nor blank */
} BallastBrHead;

BallastMatch ballast_br_sniff (BallastSpan text);
BallastBrHead ballast_br_parse_head (BallastSpan text);

/* Leaves @header alone if @line is none. @cells is working space. */
gboolean ballast_br_parse_header (BallastSpan line, BallastCells *cells, BallastBrHeader *header);

/* Whether @line is a comment or blank. @key is empty unless it reads "# key: value". */
gboolean ballast_br_parse_comment (BallastSpan line, BallastSpan *key, BallastSpan *value);

/* NULL, or else what was expected. */
const char *ballast_br_parse_record (const BallastCells *cells,
                                     const BallastBrHeader *header,
                                     BallastBrRecord *record);

G_END_DECLS
