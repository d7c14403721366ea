#pragma once

#include "model/capture/ballast-capture.h"

G_BEGIN_DECLS

/* A sample of a capture's records, in the order of its file. Captures of one program sample the
 * same records, so two outlines show a cut that falls between two lines and leaves no other trace.
 */
typedef struct _BallastOutline BallastOutline;

typedef enum
{
  BALLAST_CUT_NONE,
  BALLAST_CUT_POSSIBLE, /* it fits a cut, but the captures are too small to rule out chance */
  BALLAST_CUT_CLEAR,
} BallastCutSign;

BallastOutline *ballast_outline_new (BallastCapture *capture);
void ballast_outline_free (BallastOutline *self);

/* Whether both have the same records and figures. */
gboolean ballast_outline_equal (const BallastOutline *a, const BallastOutline *b);

/* Whether @self has the start of @whole, and nothing of its end. */
BallastCutSign ballast_outline_find_cut (const BallastOutline *self, const BallastOutline *whole);

G_END_DECLS
