#pragma once

#include "model/capture/ballast-capture.h"
#include "model/state/ballast-view-state.h"

G_BEGIN_DECLS

/* Which functions are the user's own, and which are of the system, an engine or another library.
 * It never changes, and any thread may read it.
 */
typedef struct _BallastOwnCode BallastOwnCode;

/* Guessed from the stacks of @capture, unless @state, which may be NULL, says otherwise. */
BallastOwnCode *ballast_own_code_new (BallastCapture *capture, const BallastViewState *state);
void ballast_own_code_free (BallastOwnCode *self);

/* They may be of another capture of the program. @library may be empty. */
gboolean ballast_own_code_has (const BallastOwnCode *self, const char *name, const char *library);
gboolean ballast_own_code_has_library (const BallastOwnCode *self, const char *library);

/* Their names, borrowed; the user's first. */
GPtrArray *ballast_own_code_list_libraries (const BallastOwnCode *self);

/* Whether it is in main's source file, and so surely of no library that is linked in. */
gboolean ballast_own_code_is_beside_main (const BallastOwnCode *self, const char *name);

/* Puts @library in the list of a view state that @is_mine calls for, and in no other. */
void ballast_own_code_correct (GStrv *mine, GStrv *not_mine, const char *library, gboolean is_mine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastOwnCode, ballast_own_code_free)

G_END_DECLS
