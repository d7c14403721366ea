/* Address spaces for the tests of the map and of its picture. */

#pragma once

#include "model/map/ballast-map.h"

G_BEGIN_DECLS

#define SAMPLE_BASE G_GUINT64_CONSTANT (0x100000000)
#define SAMPLE_PAGE 4096
#define SAMPLE_SIZE ((guint64) 640 * SAMPLE_PAGE)

/* Random blocks within SAMPLE_SIZE of SAMPLE_BASE, all of them listed; @with_regions as in
 * joined reports, where a block may span regions.
 */
BallastCapture *new_random_space (guint seed, gboolean with_regions);

/* Regions of @pages_each pages, a page apart, in which blocks of 16 bytes lie evenly. */
BallastCapture *new_even_space (guint n_regions, guint64 pages_each, guint blocks_each);

G_END_DECLS
