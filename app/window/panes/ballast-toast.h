#pragma once

#include "app/window/document/ballast-document.h"
#include <adwaita.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_TOAST (ballast_toast_get_type ())

/* A passing message, for a GtkOverlay. AdwToastOverlay takes the Escape key for itself, and in
 * libadwaita 1.2 it writes to freed memory when a toast is dismissed while it slides in.
 */
G_DECLARE_FINAL_TYPE (BallastToast, ballast_toast, BALLAST, TOAST, AdwBin)

/* Replaces the last one, whose button may be out of date. @offer may be NULL. */
void ballast_toast_show (BallastToast *self, const char *text, const BallastOffer *offer);

G_END_DECLS
