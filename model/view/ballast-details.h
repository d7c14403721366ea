#pragma once

#include "model/ballast-detail-lines.h"
#include "model/view/ballast-selection.h"

G_BEGIN_DECLS

/* Slow. */
BallastDetails *ballast_details_new (const BallastView *view, BallastSelection selection);

/* Whether they would be of one whole capture, with nothing picked. */
gboolean ballast_details_are_of_capture (const BallastView *view, BallastSelection selection);

/* In a comparison, the occurrence of @name within @top that changed most, or BALLAST_NONE. */
BallastNodeId
ballast_tree_find_most_changed (const BallastTree *tree, BallastNodeId top, BallastStringId name);

/* Parts of ballast_details_new(). */
void ballast_details_describe_change (BallastDetails *self,
                                      const BallastView *view,
                                      BallastSelection selection);
void ballast_details_describe_spot (BallastDetails *self, const BallastView *view);
void ballast_details_describe_series (BallastDetails *self, const BallastView *view);
void ballast_details_add_meaning (BallastDetails *self,
                                  BallastCapture *capture,
                                  const BallastTree *tree,
                                  BallastNodeId node);
void ballast_details_add_ancestors (BallastDetails *self,
                                    const char *heading,
                                    const BallastTree *tree,
                                    BallastNodeId node);
void ballast_details_describe_capture (BallastDetails *self,
                                       BallastCapture *capture,
                                       const BallastMetric *metric);
void ballast_details_describe_block (BallastDetails *self,
                                     BallastCapture *capture,
                                     BallastObjectId object);
void ballast_details_list_instances (BallastDetails *self,
                                     BallastCapture *capture,
                                     BallastStringId class_name);

G_END_DECLS
