#pragma once

#include "model/ballast-view-state.h"

G_BEGIN_DECLS

#define BALLAST_REVIEW_SUFFIX ".ballast"
#define BALLAST_REVIEW_VERSION 1

typedef enum
{
  BALLAST_PRESENCE_SAME,
  BALLAST_PRESENCE_CHANGED, /* its contents are not those that were reviewed */
  BALLAST_PRESENCE_MISSING,
} BallastPresence;

/* A capture as a review refers to it. */
typedef struct
{
  char *label;
  GFile *file;         /* to import; where it was, if it is missing. NULL for pasted text */
  GBytes *text;        /* pasted text, which the review itself holds */
  GHashTable *choices; /* option to value, as in BallastImportOptions; never NULL */
  GStrv symbols;       /* absolute paths */
  char *sha256;        /* of what was reviewed; NULL until it is first saved */
  GPtrArray *parts;    /* the GFiles that it is made of; NULL until it is first saved */
  BallastPresence presence;
} BallastReviewCapture;

typedef struct
{
  char *title;
  char *note;       /* may be NULL */
  GArray *captures; /* guint indices into the review's, A's runs first */
  guint n_before;
  gboolean is_series;
  BallastViewState *state; /* without the budget and the known suspects, which are the review's */
} BallastFinding;

/* All that a review file holds. */
typedef struct
{
  GPtrArray *captures; /* of BallastReviewCapture */
  GPtrArray *findings; /* of BallastFinding, in the order of presenting */
  char *budget;        /* these two as in BallastViewState */
  GStrv known;
  gboolean is_bundle; /* it was loaded from a file with its captures, so save it that way */
} BallastReview;

BallastReview *ballast_review_new (void);

/* Shares nothing that changes, so it can go to another thread. */
BallastReview *ballast_review_copy (const BallastReview *self);
void ballast_review_free (BallastReview *self);

/* Both append an empty one, for the caller to fill. The finding takes @state. */
BallastReviewCapture *ballast_review_add_capture (BallastReview *self, const char *label);
BallastFinding *
ballast_review_add_finding (BallastReview *self, const char *title, BallastViewState *state);

/* The finding's state with the review's budget and known suspects. */
BallastViewState *ballast_review_dup_state (const BallastReview *self,
                                            const BallastFinding *finding);

/* A new list of the same GFiles. */
GPtrArray *ballast_files_copy (GPtrArray *files);

/* Both are tables from option to value that own their strings. */
void ballast_choices_copy (GHashTable *from, GHashTable *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastReview, ballast_review_free)

G_END_DECLS
