#pragma once

#include "widgets/charts/tiles/ballast-tile-painter.h"

G_BEGIN_DECLS

#define BALLAST_MAX_EXPORT_SIDE 16384

typedef enum
{
  BALLAST_EXPORT_PNG,
  BALLAST_EXPORT_SVG,
  BALLAST_EXPORT_PDF,
  BALLAST_EXPORT_FOLDED,
  BALLAST_EXPORT_CSV,
  BALLAST_EXPORT_PPROF,
  BALLAST_EXPORT_BR,
  BALLAST_N_EXPORT_TYPES,
} BallastExportType;

typedef struct
{
  BallastExportType type;
  const char *title; /* NULL for the headline, or without rows for the names */
  int width;
  int height; /* 0 fits a flame graph's depth */
  double scale;
  BallastStyle style;
  const char *names[BALLAST_N_SIDES]; /* a single capture is side B */
  int max_height;                     /* of a fitted picture; 0 for the usual */
  gboolean is_figure; /* for a report: no title, margins or notes, which the report has */
  gboolean keeps_homes;
  gboolean keeps_strings; /* a heap's, and its keys */
  const char *id_prefix;  /* sets an SVG's ids apart from those of others on its page */
} BallastExportOptions;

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
