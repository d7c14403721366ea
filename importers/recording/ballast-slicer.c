#include "importers/recording/ballast-slicer.h"

static BallastStackId
find_callee (const BallastStacks *stacks, BallastStackId caller, BallastStackId stack)
{
  while (stacks->stacks.items[stack].parent != caller)
    stack = stacks->stacks.items[stack].parent;

  return stack;
}

BallastStackId
ballast_slicer_step (BallastSlicer *self,
                     const BallastStacks *stacks,
                     BallastStackId stack,
                     gboolean lasts)
{
  /* A stack has a lower id than those that it calls. */
  BallastStackId caller = MIN (self->shallowest, stack), before = self->latest;

  self->shallowest = caller;
  if (!lasts)
    return BALLAST_NONE;

  *self = (BallastSlicer){ stack, stack };
  return caller != before && caller != stack &&
                 find_callee (stacks, caller, before) == find_callee (stacks, caller, stack)
             ? caller
             : BALLAST_NONE;
}
