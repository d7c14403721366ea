#pragma once

#include "model/review/ballast-review.h"
#include "widgets/charts/tiles/ballast-tile-painter.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_REPORT_HTML,
  BALLAST_REPORT_MARKDOWN,
  BALLAST_REPORT_PDF,
  BALLAST_N_REPORT_TYPES,
} BallastReportType;

typedef struct
{
  BallastReportType type;
  BallastStyle style; /* its size is not used */
  gboolean keeps_homes;
  gboolean keeps_strings; /* a heap's, and its keys */
  gboolean notes_lead;    /* a note, as an insight's, stands in for the sentence of figures */
  const char *title;      /* NULL makes one of the captures' labels */
  GFile *folder;          /* commands give the captures in it by relative paths; may be NULL */
} BallastReportOptions;

/* From a type's name, or a file name that ends in it. */
gboolean ballast_report_type_parse (const char *text, BallastReportType *type);

/* @views has a BallastView, with BALLAST_VIEW_ALL, for each finding, or NULL where a capture is
 * missing. The pictures of "a.md" are "a-1.png" and so on. Never replaces one of
 * the captures, nor a picture beside it that Ballast did not make. Slow.
 */
gboolean ballast_report_write (const BallastReview *review,
                               GPtrArray *views,
                               const BallastReportOptions *options,
                               GFile *file,
                               GError **error);

/* The same for a stream, where Markdown has no pictures. */
GBytes *ballast_report_render (const BallastReview *review,
                               GPtrArray *views,
                               const BallastReportOptions *options,
                               GError **error);

G_END_DECLS
