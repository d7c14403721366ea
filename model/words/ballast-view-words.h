/* What is said of a view: its labels, shares, filters and notes. */

#pragma once

#include "model/view/ballast-view.h"

G_BEGIN_DECLS

/* What the rows are: "Function", "Class". */
const char *ballast_view_get_row_label (const BallastView *self);

G_END_DECLS
