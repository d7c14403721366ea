#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What stands for a key that is the user's data. */
#define BALLAST_KEY "[key]"

/* What is left out of something that goes to other people. A zeroed one hides nothing. */
typedef struct
{
  gboolean hides_homes;
  gboolean hides_data;     /* a heap's keys, and what its blocks contain */
  gboolean hides_literals; /* names such as {"id": 7}, which are a container's contents */
  gboolean hides_excerpts; /* the lines that warnings quote */
  const char *search;      /* a text that is searched for and is itself such data; borrowed */
} BallastVeil;

/* One line of @text as others may see it. */
char *ballast_veil_cover (const BallastVeil *self, const char *text);
char *ballast_veil_cover_warning (const BallastVeil *self, const char *warning);

G_END_DECLS
