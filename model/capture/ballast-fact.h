#pragma once

#include "model/base/ballast-units.h"

G_BEGIN_DECLS

/* The keys of facts that something reads. Any other is only shown, and needs no name here. */
#define BALLAST_FACT_ALIGNMENT "alignment"
#define BALLAST_FACT_ATTACHED "attached"
#define BALLAST_FACT_BROKEN_STACKS "broken_stacks"
#define BALLAST_FACT_CODE_TYPE "code_type"
#define BALLAST_FACT_EVENT "event"
#define BALLAST_FACT_FILES "files"
#define BALLAST_FACT_FOOTPRINT "physical_footprint"
#define BALLAST_FACT_FOOTPRINT_GAP "footprint_gap"
#define BALLAST_FACT_FOOTPRINT_PEAK "physical_footprint_peak"
#define BALLAST_FACT_HEAP_BASE "heap_base"
#define BALLAST_FACT_HEAP_SIZE "heap_size"
#define BALLAST_FACT_LATE_LOGGING "stack_logging"
#define BALLAST_FACT_LEAKED "leaked"
#define BALLAST_FACT_PAGE_SIZE "page_size"
#define BALLAST_FACT_PATTERN "pattern"
#define BALLAST_FACT_PID "pid"
#define BALLAST_FACT_PROCESS "process"
#define BALLAST_FACT_ROOT_LEAKS "root_leaks"
#define BALLAST_FACT_SAMPLE_PERIOD "sample_period"
#define BALLAST_FACT_TIME "time"
#define BALLAST_FACT_UNSYMBOLISED "unsymbolised"

typedef enum
{
  BALLAST_VALUE_TEXT,
  BALLAST_VALUE_NAMES,
  BALLAST_VALUE_FLAG, /* true by being there */

  /* These have a number. */
  BALLAST_VALUE_AMOUNT,      /* in its unit, and rounded for people */
  BALLAST_VALUE_NUMBER,      /* shown with every digit: a pid, a period */
  BALLAST_VALUE_ADDRESS,     /* its number is the bits of a guint64 */
  BALLAST_VALUE_TIME,        /* as BallastOrigin's */
  BALLAST_VALUE_PART,        /* an amount, out of a whole */
  BALLAST_VALUE_SHARE,       /* of a whole: the metric that its text names, or else the events */
  BALLAST_VALUE_LEAST_SHARE, /* a lower bound, of a whole number of samples */
} BallastValueType;

/* Something that a file says of the whole capture. Users know these as its properties. */
typedef struct
{
  const char *key; /* lower case with underscores: "physical_footprint" */
  BallastValueType type;
  gint64 number;
  BallastUnit unit;
  gint64 whole;
  const char *text; /* of a number, address or time: how the file spells it, or NULL */
  const char *const *names;
} BallastFact;

G_END_DECLS
