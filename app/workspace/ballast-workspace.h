#pragma once

#include "app/workspace/ballast-arrangement.h"
#include "model/series/ballast-known-leaks.h"

G_BEGIN_DECLS

#define BALLAST_TYPE_WORKSPACE (ballast_workspace_get_type ())

/* What is open, how it is read and what it is judged by. The window opens files in it with
 * ballast-arrival.h, and a command with ballast-batch.h.
 *
 * Signals: "source-changed" with the source, "judged" for a new budget or known leak, and
 * "annotated" for those or a new label.
 */
G_DECLARE_FINAL_TYPE (BallastWorkspace, ballast_workspace, BALLAST, WORKSPACE, GObject)

BallastWorkspace *ballast_workspace_new (void);

/* Of BallastSource, in natural order. */
GListModel *ballast_workspace_get_sources (BallastWorkspace *self);
gboolean ballast_workspace_has (BallastWorkspace *self, BallastSource *source);

/* Gives @source the symbols, for its next reading. */
void ballast_workspace_prepare (BallastWorkspace *self, BallastSource *source);

/* Lists @source, and starts loading it unless it has been read. */
void ballast_workspace_insert (BallastWorkspace *self, BallastSource *source);

/* The same, or reloads the one that has its file. Gives the one that is listed. */
BallastSource *ballast_workspace_add (BallastWorkspace *self, BallastSource *source);

/* All of them, for a NULL @source. */
void ballast_workspace_remove (BallastWorkspace *self, BallastSource *source);
void ballast_workspace_cancel_loads (BallastWorkspace *self);

/* The listed sources of the format and launch of @model; it borrows them. */
GPtrArray *ballast_workspace_list_like (BallastWorkspace *self, BallastSource *model);

/* For sources that are added, or added again, from now on. */
void ballast_workspace_add_symbols (BallastWorkspace *self, const char *path);

/* The budget and the known leaks, as in a view state; they go for every view. */
void ballast_workspace_judge_by (BallastWorkspace *self, const char *budget, GStrv known);
const char *ballast_workspace_get_budget (BallastWorkspace *self);
GStrv ballast_workspace_get_known (BallastWorkspace *self);

/* With a NULL @reason, it is a suspect again. */
void ballast_workspace_mark_known (BallastWorkspace *self, const char *name, const char *reason);

/* The same for the libraries that the user says are their own code, and are not. */
void ballast_workspace_set_own_code (BallastWorkspace *self, GStrv mine, GStrv not_mine);
GStrv ballast_workspace_get_libraries (BallastWorkspace *self, gboolean are_mine);
void ballast_workspace_mark_library (BallastWorkspace *self, const char *library, gboolean is_mine);

/* Errors name the line. This blocks. */
gboolean ballast_workspace_read_suppressions (BallastWorkspace *self, GFile *file, GError **error);

/* Marks @name as known if a suppression file has it or its other @spelling. Gives whether it did.
 */
gboolean
ballast_workspace_suppress (BallastWorkspace *self, const char *name, const char *spelling);

/* A copy of @state with the budget, the known leaks and those libraries. */
BallastViewState *ballast_workspace_dup_state (BallastWorkspace *self,
                                               const BallastViewState *state);

G_END_DECLS
