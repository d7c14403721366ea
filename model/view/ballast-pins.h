#pragma once

#include "model/view/ballast-selection.h"

G_BEGIN_DECLS

/* A pin is a selection as text, so that it outlives its view: a name, or a path with a ";" before
 * each step. A backslash makes the next ";", "=" or backslash part of a name.
 */

/* NULL when nothing is selected. */
char *ballast_selection_dup_pin (BallastSelection self);
char *ballast_name_dup_pin (const char *name);

/* It borrows from @view, and is empty if @pin is NULL or leads nowhere. @pin may have a remark. */
BallastSelection ballast_view_find_pin (const BallastView *view, const char *pin);

/* In a list of remarks each item is "PIN=TEXT". The first gives NULL when @pin has none;
 * to the second, a NULL @text removes it.
 */
const char *ballast_remarks_find (GStrv remarks, const char *pin);
void ballast_remarks_set (GStrv *remarks, const char *pin, const char *text);

const char *ballast_remark_get_text (const char *remark);

/* Why @view's state has the suspect @name as known, or NULL. */
const char *ballast_view_get_known_reason (const BallastView *view, const char *name);

/* The known leaks of a view state. An entry stands for a name with or without its parameters.
 * The reason is NULL for a name that is not known.
 */
const char *ballast_known_get_reason (GStrv known, const char *name);
void ballast_known_set (GStrv *known, const char *name, const char *reason);

/* A suspect is also known if every site that it took in is. */
const char *ballast_trend_get_known_reason (const BallastTrend *trend, GStrv known);

G_END_DECLS
