#pragma once

#include "widgets/parts/ballast-theme.h"

G_BEGIN_DECLS

/* A widget's picture on its way through the painting thread. */
typedef struct
{
  gpointer subject;
  GDestroyNotify unref_subject;
  BallastStyle style;
  int width, height, device_scale;
  GdkTexture *texture; /* the result; NULL if it is too large */
} BallastPainting;

/* At @widget's size and style; takes @subject. @size is that of a struct that begins with one. */
gpointer ballast_painting_new (gsize size,
                               GtkWidget *widget,
                               gpointer subject,
                               GDestroyNotify unref_subject);
void ballast_painting_free (gpointer painting);

/* A context to paint in, on any thread; ending it sets the texture. */
cairo_t *ballast_painting_begin (const BallastPainting *self);
void ballast_painting_end (BallastPainting *self, cairo_t *cr);

static inline gboolean
ballast_widget_has_area (GtkWidget *widget)
{
  return gtk_widget_get_width (widget) > 0 && gtk_widget_get_height (widget) > 0;
}

G_END_DECLS
