#include "widgets/export/ballast-picture.h"

#include <math.h>

#include "model/view/ballast-pins.h"
#include "model/view/ballast-view-veil.h"
#include "model/words/ballast-change-words.h"
#include "model/words/ballast-digest.h"
#include "widgets/charts/map/ballast-map-painter.h"
#include "widgets/charts/owners/ballast-diagram-painter.h"
#include "widgets/charts/paint/ballast-lettering.h"
#include "widgets/charts/paint/ballast-transcript.h"
#include "widgets/charts/trend/ballast-trend-painter.h"
#include "widgets/export/ballast-captions.h"
#include "widgets/export/ballast-tips.h"

#define MARGIN 16.0
#define TITLE_SCALE 1.7
#define MAX_TITLE_LINES 2
#define CAPTION_SPACING 1.15
#define FOOTNOTE_SCALE 0.85
#define MAX_ROW_STRETCH 2.2
#define MAX_FITTED_HEIGHT 4000
#define MAX_CAPTIONS 12

struct _BallastPicture
{
  const BallastExportOptions *options;
  const BallastView *view;
  BallastVeil veil;
  BallastNeighbourhood *neighbourhood; /* the view's, behind the veil */
  GPtrArray *title;                    /* these three by line */
  GPtrArray *captions;
  GPtrArray *footnotes;
  BallastScene *scene; /* NULL unless the chart is made of tiles */
  double margin;
  double width; /* within the margins */
  double top;   /* of the chart */
  double foot;  /* below the chart and its legend */
  double cut;   /* the empty top of the scene, which is left out */
  double shown; /* how much of the scene is left below the cut */
  double height;
};

static void
init_heading (BallastLettering *heading, cairo_t *cr, const BallastStyle *style)
{
  ballast_lettering_init (heading, cr, style->font_family, style->font_size * TITLE_SCALE);
  ballast_lettering_set_bold (heading, TRUE);
}

/* @text, which may be NULL, gets at most a fifth of a picture. */
static GPtrArray *
wrap (const BallastPicture *self, BallastLettering *lettering, const char *text, guint max_lines)
{
  double n_fitting = self->options->height / 5.0 / lettering->line_height;

  if (text == NULL)
    return g_ptr_array_new ();

  return ballast_lettering_wrap (lettering, text, self->width,
                                 self->options->height > 0 ? (guint) CLAMP (n_fitting, 1, max_lines)
                                                           : max_lines);
}

static void
lay_out_words (BallastPicture *self)
{
  const BallastExportOptions *options = self->options;
  const BallastStyle *style = &options->style;
  cairo_surface_t *scratch = options->type == BALLAST_EXPORT_PNG
                                 ? cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1)
                                 : cairo_recording_surface_create (CAIRO_CONTENT_COLOR, NULL);
  cairo_t *cr = cairo_create (scratch);
  g_autofree char *names = ballast_picture_dup_names (self->view, options->names);
  g_autofree char *title = options->is_figure         ? NULL
                           : options->title != NULL   ? g_strdup (options->title)
                           : self->view->rows != NULL ? ballast_digest_dup_headline (self->view)
                                                      : g_steal_pointer (&names);
  g_autofree char *captions = ballast_picture_dup_captions (self->view, names, options->is_figure);
  g_autofree char *footnotes =
      options->is_figure ? NULL : ballast_picture_dup_footnotes (self->view, &self->veil);
  g_auto (BallastLettering) heading = { 0 };
  g_auto (BallastLettering) text = { 0 };
  g_auto (BallastLettering) small = { 0 };

  cairo_scale (cr, options->scale, options->scale);
  ballast_transcript_attach (cr, FALSE)->veil = self->veil;
  init_heading (&heading, cr, style);
  ballast_lettering_init (&text, cr, style->font_family, style->font_size);
  ballast_lettering_init (&small, cr, style->font_family, style->font_size * FOOTNOTE_SCALE);
  self->title = wrap (self, &heading, title, MAX_TITLE_LINES);
  self->captions = wrap (self, &text, captions, MAX_CAPTIONS);
  self->footnotes = wrap (self, &small, footnotes, MAX_CAPTIONS);

  self->top = round (self->margin + heading.line_height * self->title->len +
                     text.line_height * (self->captions->len * CAPTION_SPACING +
                                         (ballast_view_count_pictures (self->view) > 1 ? 2 : 0.6)));
  self->foot = self->margin +
               round (small.line_height * (self->footnotes->len + (footnotes != NULL ? 0.6 : 0)));

  cairo_destroy (cr);
  cairo_surface_destroy (scratch);
}

/* On a slide, a shallow flame graph has taller rows rather than an empty lower half. */
static void
stretch_rows (BallastPicture *self)
{
  BallastViewport viewport = self->scene->viewport;
  double middle = viewport.height / 2, top = viewport.height, bottom = 0, stretch;

  for (guint i = 0; i < self->scene->tiles->len; i++)
    {
      BallastRect rect = g_array_index (self->scene->tiles, BallastTile, i).rect;

      top = MIN (top, rect.y);
      bottom = MAX (bottom, rect.y + rect.height);
    }

  stretch = ballast_view_draws (self->view, BALLAST_DRAWS_CALLERS)
                ? middle / MAX (middle - top, bottom - middle)
                : viewport.height / (bottom - top);
  if (bottom <= top || stretch * viewport.line_height < viewport.line_height + 2)
    return;

  viewport.line_height = floor (viewport.line_height * MIN (stretch, MAX_ROW_STRETCH)) - 1;
  ballast_scene_free (self->scene);
  self->scene = ballast_scene_new (self->view, viewport);
}

/* Without a selection, a suspect's growth has the frame that it is named by outlined. */
static BallastSelection
find_outlined (const BallastView *view)
{
  g_autofree char *named =
      view->trend != NULL ? ballast_name_dup_pin (view->trend->last_name) : NULL;

  return ballast_view_find_pin (view, view->state->select != NULL ? view->state->select : named);
}

/* A flame graph that is too deep for the picture is scrolled to what is marked in it. */
static void
show_marks (BallastPicture *self)
{
  const BallastView *view = self->view;
  BallastSelection selection = find_outlined (view);
  BallastCallout mark = { view->pane.tree, ballast_selection_find_node (selection, view) };
  BallastViewport viewport = self->scene->viewport;

  if (mark.node == BALLAST_NONE && view->callouts->len > 0)
    mark = g_array_index (view->callouts, BallastCallout, 0);
  if (!g_str_equal (view->chart->id, "flame") || mark.node == BALLAST_NONE)
    return;

  viewport.y = ballast_scene_get_y_showing (self->scene, mark.tree, mark.node);
  ballast_scene_free (self->scene);
  self->scene = ballast_scene_new (view, viewport);
}

/* Callers and callees start from the middle, however unequal their depths. */
static void
cut_empty_rows (BallastPicture *self, double margins)
{
  const GArray *tiles = self->scene->tiles;
  double top = self->scene->viewport.height, bottom = 0;

  for (guint i = 0; i < tiles->len; i++)
    {
      BallastRect rect = g_array_index (tiles, BallastTile, i).rect;

      top = MIN (top, MAX (rect.y, 0));
      bottom = MAX (bottom, MIN (rect.y + rect.height, self->scene->viewport.height));
    }

  if (bottom <= top || self->view->callouts->len > 0 || self->scene->minimap.width > 0)
    return;

  self->cut = floor (top);
  self->shown = ceil (bottom) - self->cut;
  self->height = margins + self->shown;
}

static void
lay_out_chart (BallastPicture *self)
{
  const BallastExportOptions *options = self->options;
  const BallastView *view = self->view;
  double line_height = ballast_lettering_get_line_height (options->style.font_size);
  double margins = self->top + round (line_height * 1.6) + self->foot;
  BallastViewport viewport = { .width = ballast_get_picture_width (
                                   self->width, ballast_view_count_pictures (view)),
                               .line_height = line_height };

  self->height = options->height > 0 ? options->height : round (options->width * 0.5625);
  if (!ballast_view_draws_tree (view))
    return;

  if (options->height == 0 && !g_str_equal (view->chart->id, "treemap"))
    {
      g_autoptr (BallastScene) trial = NULL;

      viewport.height = 200;
      trial = ballast_scene_new (view, (BallastViewport){ viewport.width + 100, viewport.height,
                                                          .line_height = line_height });
      self->height = MIN (margins + viewport.height +
                              MAX (trial->max_y, -trial->min_y) *
                                  (ballast_view_draws (view, BALLAST_DRAWS_CALLERS) ? 2 : 1),
                          options->max_height > 0 ? options->max_height : MAX_FITTED_HEIGHT);
    }

  self->shown = viewport.height = MAX (self->height - margins, 1);
  self->scene = ballast_scene_new (view, viewport);
  if (options->height > 0 && !g_str_equal (view->chart->id, "treemap"))
    stretch_rows (self);
  show_marks (self);
  if (options->is_figure && !g_str_equal (view->chart->id, "treemap"))
    cut_empty_rows (self, margins);
}

BallastPicture *
ballast_picture_new (const BallastView *view, const BallastExportOptions *options)
{
  BallastPicture *self = g_new (BallastPicture, 1);
  double margin = options->is_figure ? 1 : MARGIN;

  *self = (BallastPicture){ options, view, .margin = margin, .width = options->width - 2 * margin };
  self->veil = ballast_view_get_veil (view, options->keeps_homes, options->keeps_strings);
  if (view->neighbourhood != NULL)
    self->neighbourhood = self->veil.hides_data
                              ? ballast_neighbourhood_dup_veiled (view->neighbourhood)
                              : ballast_neighbourhood_ref (view->neighbourhood);

  lay_out_words (self);
  lay_out_chart (self);
  return self;
}

void
ballast_picture_free (BallastPicture *self)
{
  g_ptr_array_unref (self->title);
  g_ptr_array_unref (self->captions);
  g_ptr_array_unref (self->footnotes);
  g_clear_pointer (&self->scene, ballast_scene_free);
  g_clear_pointer (&self->neighbourhood, ballast_neighbourhood_unref);
  g_free (self);
}

double
ballast_picture_get_height (const BallastPicture *self)
{
  return self->height;
}

static void
paint_side_title (const BallastPicture *self, BallastLettering *text, BallastSide side, double x)
{
  const BallastView *view = self->scene->view;
  const BallastPaint *page = &ballast_palette_get (self->options->style.is_dark)->page;
  g_autofree char *name = ballast_dup_printable (ballast_span (self->options->names[side]));
  g_autofree char *title = ballast_view_dup_side_title (view, side, name);
  double y = self->top - text->line_height * 1.25, right = x + self->scene->viewport.width;
  double width = ballast_lettering_set (
      text, ballast_change_format_side (view->explanation->whole, view->metric, side).text);

  ballast_lettering_show (text, right - width - 1, y, page->quiet_text);
  ballast_lettering_set_bold (text, TRUE);
  if (ballast_lettering_fit (text, title, right - x - width - MARGIN) > 0)
    ballast_lettering_show (text, x, y, page->text);
  ballast_lettering_set_bold (text, FALSE);
}

static void
paint_pictures (const BallastPicture *self, BallastLettering *text)
{
  const BallastViewport *viewport = &self->scene->viewport;
  guint n_pictures = ballast_view_count_pictures (self->scene->view);

  for (guint picture = 0; picture < n_pictures; picture++)
    {
      double x = self->margin + picture * (viewport->width + BALLAST_PICTURE_GAP);

      if (n_pictures > 1)
        paint_side_title (self, text, picture, x);

      cairo_save (text->cr);
      cairo_translate (text->cr, x, self->top - self->cut);
      cairo_rectangle (text->cr, 0, self->cut, viewport->width, self->shown);
      cairo_clip (text->cr);
      ballast_paint_scene (text->cr, self->scene, &self->options->style, picture);
      ballast_add_scene_tips (text->cr, self->scene);
      ballast_paint_outline (text->cr, self->scene, &self->options->style,
                             find_outlined (self->view));
      g_array_unref (
          ballast_paint_callouts (text->cr, self->scene, &self->options->style, picture));
      cairo_restore (text->cr);
    }
}

static void
outline_spot (cairo_t *cr,
              const BallastView *view,
              const BallastStyle *style,
              double width,
              double height)
{
  BallastMapSpot spot = ballast_map_locate (
      view->map, ballast_map_viewport_fit (style, width, height), view->spot.address, TRUE);

  if (spot.kind == BALLAST_SPOT_NOTHING)
    return;

  ballast_colour_use (cr, ballast_palette_get (style->is_dark)->page.text);
  cairo_set_line_width (cr, 3);
  cairo_new_path (cr);
  cairo_rectangle (cr, spot.rect.x + 0.5, spot.rect.y + 0.5, spot.rect.width - 1,
                   spot.rect.height - 1);
  cairo_stroke (cr);
}

static void
paint_whole (const BallastPicture *self, cairo_t *cr)
{
  const BallastView *view = self->view;
  const BallastStyle *style = &self->options->style;
  double height = MAX (self->height - self->top - self->foot, 1);

  cairo_save (cr);
  cairo_translate (cr, self->margin, self->top);
  if (ballast_view_draws (view, BALLAST_DRAWS_SERIES))
    ballast_paint_trend_page (cr, view, style, self->width, height);
  else if (ballast_view_draws (view, BALLAST_DRAWS_MAP))
    ballast_paint_map (cr, view->map, style, self->width, height);
  else if (self->neighbourhood != NULL)
    ballast_paint_neighbourhood (cr, self->neighbourhood, style, self->width, height);

  if (ballast_view_draws (view, BALLAST_DRAWS_MAP) && view->spot.has_address)
    outline_spot (cr, view, style, self->width, height);
  ballast_add_chart_tips (cr, view, self->neighbourhood, style, self->width, height);
  cairo_restore (cr);
}

/* Gives the y below them. */
static double
paint_lines (BallastLettering *text,
             const GPtrArray *lines,
             double x,
             double y,
             double spacing,
             BallastColour colour)
{
  for (guint i = 0; i < lines->len; i++)
    {
      ballast_lettering_set (text, lines->pdata[i]);
      ballast_lettering_show (text, x, y, colour);
      y += text->line_height * spacing;
    }

  return y;
}

static void
paint (const BallastPicture *self, cairo_t *cr)
{
  const BallastStyle *style = &self->options->style;
  const BallastPaint *page = &ballast_palette_get (style->is_dark)->page;
  g_auto (BallastLettering) heading = { 0 };
  g_auto (BallastLettering) text = { 0 };
  g_auto (BallastLettering) small = { 0 };
  double y;

  init_heading (&heading, cr, style);
  ballast_lettering_init (&text, cr, style->font_family, style->font_size);
  y = paint_lines (&heading, self->title, self->margin, self->margin, 1, page->text);
  paint_lines (&text, self->captions, self->margin, y + text.line_height * 0.1, CAPTION_SPACING,
               page->quiet_text);
  ballast_lettering_init (&small, cr, style->font_family, style->font_size * FOOTNOTE_SCALE);
  paint_lines (&small, self->footnotes, self->margin,
               self->height - self->margin - small.line_height * self->footnotes->len, 1,
               page->quiet_text);
  if (self->scene == NULL)
    {
      paint_whole (self, cr);
      return;
    }

  ballast_paint_legend (cr, self->view, style,
                        (BallastRect){ self->margin, self->height - self->foot - text.line_height,
                                       self->width, text.line_height });
  paint_pictures (self, &text);
}

void
ballast_picture_paint (const BallastPicture *self, cairo_t *cr)
{
  BallastTranscript *transcript = ballast_transcript_get (cr);

  transcript->veil = self->veil;
  paint (self, cr);
  transcript->veil = (BallastVeil){ 0 };
}
