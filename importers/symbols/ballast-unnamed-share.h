#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* For after any importer: names the frames that are spelled "libgame.so[+1a2b]" where their
 * binaries can be found, and sets the property "unsymbolised" to the share that is left.
 */
void ballast_offset_frames_resolve (BallastInput *input, BallastBuilder *builder);

G_END_DECLS
