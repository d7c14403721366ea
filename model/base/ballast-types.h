#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Borrowed bytes, not terminated. */
typedef struct
{
  const char *data;
  gsize len;
} BallastSpan;

typedef guint32 BallastStringId;
typedef guint32 BallastFrameId;
typedef guint32 BallastStackId;
typedef guint32 BallastRecordId;
typedef guint32 BallastObjectId;
typedef guint32 BallastNodeId;

/* No index of any kind. */
#define BALLAST_NONE G_MAXUINT32

/* A figure that the capture does not give, which is not the same as zero. */
#define BALLAST_UNKNOWN G_MININT64

#define BALLAST_STRING_EMPTY 0
#define BALLAST_STACK_ROOT 0

/* NULL gives the empty span. */
static inline BallastSpan
ballast_span (const char *text)
{
  return text != NULL ? (BallastSpan){ text, strlen (text) } : (BallastSpan){ "", 0 };
}

G_END_DECLS
