#pragma once

#include "model/map/ballast-map-parts.h"
#include "widgets/charts/ballast-chart.h"

G_BEGIN_DECLS

typedef struct
{
  guint32 first, n_areas;
  BallastRect share; /* grows in step with the scale */
  BallastRect rect;  /* without the gaps */
  BallastRect body;  /* below the heading, if there is room for one */
} BallastMapCard;

typedef enum
{
  BALLAST_SPOT_NOTHING,
  BALLAST_SPOT_CARD,
  BALLAST_SPOT_FOLD,
  BALLAST_SPOT_PAGE,
  BALLAST_SPOT_BLOCK,
} BallastMapSpotKind;

/* The finest thing that can be made out at a place. */
typedef struct
{
  BallastMapSpotKind kind;
  BallastMapCard card;
  guint64 address; /* what a click picks */
  guint64 start, end;
  BallastRect rect; /* of a block: that of its part around the address */
} BallastMapSpot;

/* The pages of a card, in rows. A page in turn is rows of bytes. */
typedef struct
{
  const BallastMap *map;
  const BallastMapArea *area;
  BallastRect rect;
  guint64 n_columns, n_rows;
  double cell_width, cell_height;
} BallastMapGrid;

/* FALSE when the card shows no pages. */
gboolean
ballast_map_grid_init (BallastMapGrid *self, const BallastMap *map, const BallastMapCard *card);
BallastRect ballast_map_grid_get_cell (const BallastMapGrid *self, guint64 slot);
gboolean ballast_map_grid_shows_pages (const BallastMapGrid *self);
gboolean ballast_map_grid_shows_blocks (const BallastMapGrid *self, guint64 page);

/* What @block has from @page to before @end, in @cell: the rest of a line, whole lines and the
 * start of a line. Any of them may have no area. Gives the largest.
 */
BallastRect ballast_map_grid_split_block (const BallastMapGrid *self,
                                          const BallastMapBlock *block,
                                          guint64 page,
                                          guint64 end,
                                          BallastRect cell,
                                          BallastRect parts[3]);

/* Where the first block from @start to before @end begins, or else @start; within the area. */
guint64 ballast_map_grid_find_used (const BallastMapGrid *self, guint64 start, guint64 end);

/* Both narrow down @spot, which is the grid's card. */
void ballast_map_grid_pick (const BallastMapGrid *self, double x, double y, BallastMapSpot *spot);
void ballast_map_grid_locate (const BallastMapGrid *self, guint64 address, BallastMapSpot *spot);

G_END_DECLS
