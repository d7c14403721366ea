#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

/* How much of a file is sniffed at first. */
#define BALLAST_HEAD_SIZE (64 << 10)

/* A program's own output can push a report far down, so an unknown file gets a longer look. */
#define BALLAST_LONG_HEAD_SIZE (4 << 20)

typedef enum
{
  BALLAST_MATCH_NONE,
  BALLAST_MATCH_WEAK,    /* the shape of its lines fits, as other files' might */
  BALLAST_MATCH_LIKELY,  /* a marker that a related format could have too */
  BALLAST_MATCH_CERTAIN, /* a marker that only this format has */
} BallastMatch;

/* Rates the start of a file, whose last line may be cut. */
typedef BallastMatch (*BallastSniffFunc) (BallastSpan head);

G_END_DECLS
