#pragma once

#include "widgets/export/ballast-export-options.h"

G_BEGIN_DECLS

/* From a type's name, or a file name that ends in it. */
gboolean ballast_export_type_parse (const char *text, BallastExportType *type);

/* The type's name, which for data is its importer's; NULL if @text names no type. */
const char *ballast_export_get_format (const char *text);

/* What the view must have. */
BallastViewParts ballast_export_type_get_parts (BallastExportType type);

/* A picture has its title, totals, filters and legend. Slow. */
GBytes *
ballast_export (const BallastView *view, const BallastExportOptions *options, GError **error);

/* A signed PDF that is written to @bytes. */
cairo_surface_t *ballast_export_create_pdf (GString *bytes, double width, double height);

/* Takes @surface and the @bytes that it writes to. @status is that of its context. */
GBytes *ballast_export_finish (cairo_surface_t *surface,
                               cairo_status_t status,
                               GString *bytes,
                               GError **error);

G_END_DECLS
