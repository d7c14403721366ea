#pragma once

#include "app/window/panes/ballast-viewer.h"
#include "app/window/review/ballast-findings.h"

G_BEGIN_DECLS

typedef struct
{
  GtkApplicationWindow *window;
  BallastFindings *findings;
  GtkWidget *header;
  GtkBox *caption; /* empty; it takes the header's place */
  BallastViewer *viewer;
  GtkRevealer *sidebars[2];
} BallastPresentedParts;

/* The action "present", which fills the screen with the picture and its finding. */
void ballast_add_presenting (BallastPresentedParts parts);

G_END_DECLS
