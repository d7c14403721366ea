#pragma once

#include "model/graph/ballast-neighbourhood.h"
#include "widgets/charts/paint/ballast-shapes.h"

G_BEGIN_DECLS

/* The size of fields, figures and the legend, as a part of that of a class. */
#define BALLAST_DIAGRAM_SMALL_TEXT 0.88

typedef enum
{
  BALLAST_ROLE_PATH,
  BALLAST_ROLE_CENTRE,
  BALLAST_ROLE_LOOP,
  BALLAST_ROLE_HOLDER,
  BALLAST_ROLE_HELD,
} BallastCardRole;

typedef struct
{
  BallastRect rect;
  double radius; /* of its corners */
  BallastCardRole role;
  const BallastNeighbour *neighbour; /* of several, the one that a click leads to */
  const BallastObject *block;        /* of that */
  BallastStringId label;             /* of its arrow */
  guint32 n_hidden;                  /* how many it stands for; 0 for a plain block */
  guint column;
} BallastCard;

/* In painting order. */
typedef enum
{
  BALLAST_ARROW_PLAIN,
  BALLAST_ARROW_OTHER_CYCLE,
  BALLAST_ARROW_PATH,
  BALLAST_ARROW_CYCLE,
  BALLAST_N_ARROW_KINDS,
} BallastArrowKind;

typedef struct
{
  double x, y;
} BallastPoint;

typedef struct
{
  BallastArrowKind kind;
  BallastPoint points[5]; /* joined by level and upright lines */
  guint n_points;
  BallastStringId label;
  guint32 n_references;
  BallastRect label_rect; /* the room that it has */
  double label_align;     /* 0 is left, 1 is right */
} BallastArrow;

/* Where everything of a neighbourhood is in a picture. It never changes. */
typedef struct
{
  BallastNeighbourhood *neighbourhood;
  double em;     /* the font's size, which grows in a large picture */
  GArray *cards; /* by role, and then in the order of their lists */
  GArray *arrows;
  guint centre;   /* among the cards */
  guint junction; /* the card that the closing reference leads to */
  BallastRect legend;
} BallastDiagram;

static inline const BallastCard *
ballast_diagram_get_card (const BallastDiagram *self, guint card)
{
  return &g_array_index (self->cards, BallastCard, card);
}

/* Plain text: a card's class or "12 more", its id, and the lines of its tooltip. */
char *ballast_card_dup_title (const BallastCard *card, const BallastNeighbourhood *neighbourhood);
char *ballast_card_dup_id (const BallastCard *card, const BallastNeighbourhood *neighbourhood);
char *ballast_card_dup_figures (const BallastCard *card, const BallastNeighbourhood *neighbourhood);

/* "next", or "next, +2" for three references. */
char *ballast_arrow_dup_label (const BallastNeighbourhood *neighbourhood,
                               BallastStringId label,
                               guint32 n_references);

/* Part of ballast_diagram_new(). */
void ballast_diagram_add_arrows (BallastDiagram *self);

G_END_DECLS
