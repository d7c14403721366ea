#pragma once

#include "app/workspace/ballast-ordering.h"
#include "app/workspace/ballast-sifting.h"

G_BEGIN_DECLS

/* What the workspace tells the user about its decisions. @notes is an array of sentences. */

/* For JSON: "duplicate", "other_launch". */
const char *ballast_omission_kind_get_name (BallastOmissionKind kind);

/* Completes "Left out NAME: ". */
char *ballast_omission_dup_reason (const BallastOmission *self);

/* One for each reason. */
void ballast_note_omissions (GPtrArray *notes, const GArray *omissions);

/* None for the order given. */
void ballast_note_order (GPtrArray *notes, const GPtrArray *series, BallastOrder order);
void ballast_note_cut (GPtrArray *notes, BallastSource *source);

/* Lines of "NAME: warning: ...". Warnings that differ only in their figures are said once. */
GPtrArray *ballast_list_warnings (const GPtrArray *sources);

G_END_DECLS
