#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_START_PAGE (ballast_start_page_get_type ())

/* What shows while nothing is open: how to open a capture, and how to make one. */
G_DECLARE_FINAL_TYPE (BallastStartPage, ballast_start_page, BALLAST, START_PAGE, AdwBin)

G_END_DECLS
