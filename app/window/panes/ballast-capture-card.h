#pragma once

#include <adwaita.h>

#include "app/window/document/ballast-document.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_CAPTURE_CARD (ballast_capture_card_get_type ())

/* What the capture list shows of one source. */
G_DECLARE_FINAL_TYPE (BallastCaptureCard, ballast_capture_card, BALLAST, CAPTURE_CARD, AdwBin)

GtkWidget *ballast_capture_card_new (BallastDocument *document, BallastSource *source);
void ballast_capture_card_rename (BallastCaptureCard *self);

G_END_DECLS
