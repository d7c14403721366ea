#pragma once

#include "app/cli/ballast-command.h"

G_BEGIN_DECLS

void ballast_options_init (BallastInvocation *self);
void ballast_options_clear (BallastInvocation *self);

/* @arguments start with the command's name. */
gboolean ballast_options_parse (BallastInvocation *self,
                                const BallastCommand *command,
                                GStrv arguments,
                                GError **error);

/* Once @command has run, of each option that was given in vain. */
void ballast_options_warn (const BallastInvocation *self, const BallastCommand *command);

/* What the help of @command says, as an object. */
void ballast_options_describe (const BallastCommand *command, JsonBuilder *json);

G_END_DECLS
