#pragma once

#include "model/words/ballast-digest.h"

G_BEGIN_DECLS

#define BALLAST_DIGEST_ROWS 5

typedef enum
{
  BALLAST_TOPIC_WHOLE,
  BALLAST_TOPIC_NODE,  /* of the pane's tree */
  BALLAST_TOPIC_ROW,   /* a name, wherever it is in view */
  BALLAST_TOPIC_GROUP, /* a name without a row, such as a thread's */
  BALLAST_TOPIC_SEARCH,
  BALLAST_TOPIC_BLOCK, /* or a region */
  BALLAST_TOPIC_MAP,
  BALLAST_TOPIC_TREND,
} BallastTopicKind;

/* What a view is about. It borrows from the view. */
typedef struct
{
  BallastTopicKind kind;
  const char *name;
  BallastNodeId node;
  guint32 row;
  BallastStringId group;
  BallastWhy why;
  const BallastTrend *trend; /* NULL without a suspect */
} BallastTopic;

BallastTopic ballast_view_get_topic (const BallastView *view);

/* The figures of @topic in full. */
char *ballast_topic_dup_sentence (const BallastTopic *topic, const BallastView *view);

/* The options under which top or diff lists the figures of @topic. */
BallastViewState *ballast_topic_dup_state (const BallastTopic *topic, const BallastView *view);

char *ballast_topic_dup_command (const BallastTopic *topic,
                                 const BallastReview *review,
                                 const BallastFinding *finding,
                                 const BallastView *view,
                                 const BallastDigestOptions *options);

G_END_DECLS
