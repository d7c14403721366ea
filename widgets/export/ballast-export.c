#include "widgets/export/ballast-export.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/ballast-error.h"
#include "model/base/ballast-signature.h"
#include "model/tree/ballast-room.h"
#include "model/view/ballast-view-veil.h"
#include "widgets/charts/paint/ballast-transcript.h"
#include "widgets/export/ballast-picture.h"
#include "widgets/export/ballast-writers.h"

static const char *const names[] = { "png", "svg", "pdf", "folded", "csv", "pprof", "br" };

gboolean
ballast_export_type_parse (const char *text, BallastExportType *type)
{
  const char *dot = strrchr (text, '.');

  for (*type = 0; *type < BALLAST_N_EXPORT_TYPES; (*type)++)
    if (g_ascii_strcasecmp (dot != NULL ? dot + 1 : text, names[*type]) == 0)
      return TRUE;

  return FALSE;
}

const char *
ballast_export_get_format (const char *text)
{
  BallastExportType type;

  return ballast_export_type_parse (text, &type) ? names[type] : NULL;
}

BallastViewParts
ballast_export_type_get_parts (BallastExportType type)
{
  if (type == BALLAST_EXPORT_CSV)
    return BALLAST_VIEW_ROWS | BALLAST_VIEW_COUNTS;
  if (type == BALLAST_EXPORT_PPROF)
    return BALLAST_VIEW_COUNTS;

  return type == BALLAST_EXPORT_FOLDED || type == BALLAST_EXPORT_BR
             ? 0
             : BALLAST_VIEW_PICTURE | BALLAST_VIEW_ROWS;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_string_append_len (bytes, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *
ballast_export_create_pdf (GString *bytes, double width, double height)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);

  cairo_pdf_surface_restrict_to_version (surface, CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, BALLAST_SIGNATURE);
  return surface;
}

GBytes *
ballast_export_finish (cairo_surface_t *surface,
                       cairo_status_t status,
                       GString *bytes,
                       GError **error)
{
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_string_free_to_bytes (bytes);

  g_string_free (bytes, TRUE);
  ballast_fail (error, BALLAST_ERROR_LIMIT,
                _ ("The picture could not be drawn (%s). Try a smaller size."),
                cairo_status_to_string (status));
  return NULL;
}

/* Replaces the closing tag of what cairo wrote. Each mark comes before an id. */
static void
complete_svg (GString *svg, const BallastTranscript *transcript, const char *id_prefix)
{
  static const char *const marks[] = { " id=\"", "href=\"#", "url(#" };
  const char *end = g_strrstr (svg->str, "</svg>");

  if (end == NULL || transcript == NULL)
    return;

  g_string_truncate (svg, end - svg->str);
  for (guint i = 0; i < G_N_ELEMENTS (marks) && id_prefix != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (svg->str, marks[i], -1);
      g_autofree char *mark = g_strconcat (marks[i], id_prefix, NULL);
      g_autofree char *joined = g_strjoinv (mark, parts);

      g_string_assign (svg, joined);
    }

  ballast_transcript_append_svg (transcript, svg);
  g_string_append (svg, "</svg>\n");
  ballast_sign_svg (svg);
}

static cairo_surface_t *
create_surface (BallastExportType type, double width, double height, GString *bytes)
{
  cairo_surface_t *surface;

  if (type == BALLAST_EXPORT_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) width, (int) height);
  if (type == BALLAST_EXPORT_PDF)
    return ballast_export_create_pdf (bytes, width, height);

  surface = cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

static GBytes *
export_picture (const BallastView *view, const BallastExportOptions *options, GError **error)
{
  g_autoptr (BallastPicture) picture = ballast_picture_new (view, options);
  GString *bytes = g_string_new (NULL);
  cairo_surface_t *surface =
      create_surface (options->type, round (options->width * options->scale),
                      round (ballast_picture_get_height (picture) * options->scale), bytes);
  cairo_t *cr = cairo_create (surface);
  const BallastTranscript *transcript =
      ballast_transcript_attach (cr, options->type == BALLAST_EXPORT_SVG);
  cairo_status_t status;

  cairo_scale (cr, options->scale, options->scale);
  ballast_colour_use (cr, ballast_palette_get (options->style.is_dark)->page.fill);
  cairo_paint (cr);
  ballast_picture_paint (picture, cr);

  status = cairo_status (cr);
  if (status == CAIRO_STATUS_SUCCESS && options->type == BALLAST_EXPORT_PNG)
    {
      status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
      if (status == CAIRO_STATUS_SUCCESS)
        ballast_sign_png (bytes);
    }
  else if (status == CAIRO_STATUS_SUCCESS && options->type == BALLAST_EXPORT_SVG)
    {
      cairo_surface_finish (surface);
      complete_svg (bytes, transcript, options->id_prefix);
    }

  cairo_destroy (cr);
  return ballast_export_finish (surface, status, bytes, error);
}

GBytes *
ballast_export (const BallastView *view, const BallastExportOptions *options, GError **error)
{
  BallastVeil veil = ballast_view_get_veil (view, options->keeps_homes, options->keeps_strings);

  if (!ballast_check_room (ballast_capture_estimate_work (view->capture), error))
    return NULL;
  if (options->type == BALLAST_EXPORT_FOLDED)
    return ballast_view_check_stacks_fit (view, FALSE, error)
               ? ballast_view_write_folded (view, &veil)
               : NULL;
  if (options->type == BALLAST_EXPORT_CSV)
    return ballast_view_write_csv (view, &veil);
  if (options->type == BALLAST_EXPORT_PPROF)
    return ballast_view_write_pprof (view, &veil, error);
  if (options->type == BALLAST_EXPORT_BR)
    return ballast_view_write_br (view, &veil, error);

  return export_picture (view, options, error);
}
