#include "widgets/chart-view/ballast-painting.h"

#include "model/capture/ballast-releasing.h"
#include "widgets/parts/ballast-theme.h"

gpointer
ballast_painting_new (gsize size, GtkWidget *widget, gpointer subject, GDestroyNotify unref_subject)
{
  BallastPainting *self = g_malloc0 (size);

  *self = (BallastPainting){ subject,
                             unref_subject,
                             ballast_widget_get_style (widget),
                             gtk_widget_get_width (widget),
                             gtk_widget_get_height (widget),
                             gtk_widget_get_scale_factor (widget) };
  return self;
}

void
ballast_painting_free (gpointer painting)
{
  BallastPainting *self = painting;

  ballast_release_later (self->subject, self->unref_subject);
  g_clear_object (&self->texture);
  g_free (self);
}

cairo_t *
ballast_painting_begin (const BallastPainting *self)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, self->width * self->device_scale, self->height * self->device_scale);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, self->device_scale, self->device_scale);
  cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  return cr;
}

void
ballast_painting_end (BallastPainting *self, cairo_t *cr)
{
  cairo_surface_t *surface = cairo_surface_reference (cairo_get_target (cr));
  int width = cairo_image_surface_get_width (surface),
      height = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels = NULL;

  cairo_destroy (cr);
  cairo_surface_flush (surface);
  pixels = g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                       (GDestroyNotify) cairo_surface_destroy, surface);
  self->texture = stride > 0
                      ? gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride)
                      : NULL;
}
