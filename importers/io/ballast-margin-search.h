#pragma once

#include "importers/io/ballast-margin.h"
#include "importers/io/ballast-match.h"

G_BEGIN_DECLS

/* The margin without which @head is most like a capture, by @sniff, which may be NULL.
 * Sets @wants_more if @head is the start of a log in which a report may come later.
 */
BallastMargin ballast_margin_find (BallastSpan head, BallastSniffFunc sniff, gboolean *wants_more);

G_END_DECLS
