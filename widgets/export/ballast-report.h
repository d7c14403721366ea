#pragma once

#include "model/view/ballast-view.h"
#include "widgets/export/ballast-report-options.h"

G_BEGIN_DECLS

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

/* The contents for @file. That is NULL for a stream, where Markdown has no pictures. */
GBytes *ballast_report_render (const BallastReview *review,
                               GPtrArray *views,
                               const BallastReportOptions *options,
                               GFile *file,
                               GError **error);

G_END_DECLS
