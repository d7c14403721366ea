#pragma once

#include "model/map/ballast-map-parts.h"
#include "model/view/ballast-selection.h"
#include "model/words/ballast-detail-lines.h"

G_BEGIN_DECLS

/* The parts of ballast_details_new(), each in the file of its subject. */
void ballast_details_describe_change (BallastDetails *self,
                                      const BallastView *view,
                                      BallastSelection selection);
void ballast_details_describe_spot (BallastDetails *self, const BallastView *view);
void ballast_details_describe_series (BallastDetails *self, const BallastView *view);
void ballast_details_add_meaning (BallastDetails *self,
                                  BallastCapture *capture,
                                  const BallastTree *tree,
                                  BallastNodeId node);

/* @node is the selected one, or for a name an occurrence in the scope, or BALLAST_NONE. */
void ballast_details_set_titles (BallastDetails *self,
                                 const BallastView *view,
                                 BallastSelection selection,
                                 BallastNodeId node);

/* The files of the selected function in the stacks of @records. */
void ballast_details_add_sources (BallastDetails *self,
                                  const BallastView *view,
                                  BallastSelection selection,
                                  const GArray *records);
void ballast_details_add_group_stack (BallastDetails *self,
                                      const BallastView *view,
                                      const BallastTree *tree,
                                      const BallastNodeId *groups,
                                      guint n_groups);

/* The links above @node under @heading, and then the groups that it is in. */
void ballast_details_add_ancestors (BallastDetails *self,
                                    const BallastView *view,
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
                                     const BallastView *view,
                                     BallastStringId class_name);

/* Adds lines on the page, region and zone at @address. */
void ballast_map_describe (const BallastMap *self, guint64 address, BallastDetails *details);

G_END_DECLS
