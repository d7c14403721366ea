/* One name for a site in all captures, however each spells it. */

#include "model/series/ballast-sites.h"

static BallastStringId
intern (BallastStrings *strings, const char *text)
{
  BallastStringId id = ballast_strings_intern_raw (strings, ballast_span (text));

  if (id == BALLAST_NONE)
    g_error ("No memory for the names of a series");

  return id;
}

BallastStringId
ballast_sites_intern (BallastSites *self,
                      BallastNameKind kind,
                      const char *spelling,
                      gboolean is_unnamed)
{
  BallastStringId id = intern (self->spellings, spelling), name;
  BallastSpelling *spelled;

  if (id == self->name_of_spelling->len)
    {
      /* Between builds an address means nothing, but within a process it is all the name there is.
       */
      g_autofree char *stable =
          is_unnamed ? NULL : ballast_stable_names_dup (self->rules, kind, spelling);

      name = intern (self->names, stable == NULL || stable[0] == '\0' ? spelling : stable);
      g_array_append_val (self->name_of_spelling, name);
      g_array_set_size (self->spelling_of_name, ballast_strings_get_n (self->names));
    }

  name = g_array_index (self->name_of_spelling, BallastStringId, id);
  spelled = &g_array_index (self->spelling_of_name, BallastSpelling, name);
  spelled->varies |= spelled->latest != BALLAST_STRING_EMPTY && spelled->latest != id;
  spelled->latest = id;
  spelled->is_unnamed = is_unnamed;
  return name;
}

const char *
ballast_sites_get_last_name (const BallastSites *self, BallastStringId name)
{
  return name == BALLAST_STRING_EMPTY
             ? BALLAST_NO_NAME
             : ballast_strings_get (
                   self->spellings,
                   g_array_index (self->spelling_of_name, BallastSpelling, name).latest);
}

const char *
ballast_sites_get_name (const BallastSites *self, BallastStringId name)
{
  return g_array_index (self->spelling_of_name, BallastSpelling, name).varies
             ? ballast_strings_get (self->names, name)
             : ballast_sites_get_last_name (self, name);
}

gboolean
ballast_sites_is_unnamed (const BallastSites *self, const char *spelling)
{
  BallastStringId name = ballast_strings_lookup (self->names, ballast_span (spelling));

  return name < self->spelling_of_name->len &&
         g_array_index (self->spelling_of_name, BallastSpelling, name).is_unnamed;
}
