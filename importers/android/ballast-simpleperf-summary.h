#pragma once

#include "importers/android/ballast-simpleperf-records.h"

G_BEGIN_DECLS

/* Thousands of small rows can all be rounded up. Takes a large excess back, within each
 * row's rounding; to be called before the records are added.
 */
void ballast_simpleperf_undo_rounding_excess (BallastSimpleperfBlock *block);

/* Once the records are added: declares the totals, sets the shares of broken
 * stacks and of unsymbolised code, and warns of all that is approximate.
 */
void ballast_simpleperf_summarise (const BallastSimpleperfBlock *block);

G_END_DECLS
