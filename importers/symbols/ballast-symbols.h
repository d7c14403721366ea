#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

/* The step after every importer: names the addresses in @builder from the binaries that they lie
 * in, and warns of missing and wrong ones. Those are looked for in the options' symbol paths, then
 * beside the capture, then where the capture saw them. A file of BallastNames among those paths
 * comes before any binary.
 */
void ballast_symbols_resolve (BallastInput *input, BallastBuilder *builder);

G_END_DECLS
