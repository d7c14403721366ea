#pragma once

#include "model/base/ballast-veil.h"
#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* What to leave out when @view, which may be NULL, is shared. It borrows from the view. */
BallastVeil
ballast_view_get_veil (const BallastView *view, gboolean keeps_homes, gboolean keeps_strings);

G_END_DECLS
