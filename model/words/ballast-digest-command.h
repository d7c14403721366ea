#pragma once

#include "model/review/ballast-review.h"
#include "model/words/ballast-digest-topic.h"

G_BEGIN_DECLS

typedef struct
{
  GFile *folder; /* the command gives the captures in it by relative paths; may be NULL */
  gboolean keeps_homes;
  gboolean keeps_strings; /* a heap's, and its keys */
} BallastDigestOptions;

/* The options under which top or diff lists the figures of @topic. */
BallastViewState *ballast_topic_dup_state (const BallastTopic *topic, const BallastView *view);

char *ballast_topic_dup_command (const BallastTopic *topic,
                                 const BallastReview *review,
                                 const BallastFinding *finding,
                                 const BallastView *view,
                                 const BallastDigestOptions *options);

G_END_DECLS
