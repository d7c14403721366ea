#pragma once

#include "widgets/export/ballast-export-options.h"

G_BEGIN_DECLS

/* A picture laid out, to be painted as part of a page. It borrows @view and @options. */
typedef struct _BallastPicture BallastPicture;

BallastPicture *ballast_picture_new (const BallastView *view, const BallastExportOptions *options);
void ballast_picture_free (BallastPicture *self);
double ballast_picture_get_height (const BallastPicture *self);

/* @cr must have a transcript. */
void ballast_picture_paint (const BallastPicture *self, cairo_t *cr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPicture, ballast_picture_free)

G_END_DECLS
