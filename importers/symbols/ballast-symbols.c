#include "importers/symbols/ballast-symbols.h"

#include <glib/gi18n.h>

#include "importers/symbols/ballast-binaries.h"
#include "importers/symbols/ballast-demangle.h"
#include "importers/symbols/ballast-lines.h"

#define MAX_MODULES_SHOWN 6

struct _BallastSymbols
{
  BallastInput *input;
  BallastBuilder *builder;
  GPtrArray *modules; /* of BallastWanted */
  GHashTable *module_ids;
};

/* One call of resolving. */
typedef struct
{
  BallastBuilder *builder;
  GCancellable *cancellable;
  gboolean names_all;
  GHashTable *demangled; /* by the symbol's place in its file */
  GPtrArray *missing, *stripped;
  BallastNames *given; /* by files of names among the symbols */
  BallastNames *found; /* may be NULL */
} Pass;

static void
free_module (gpointer data)
{
  BallastWanted *module = data;

  g_free (module->path);
  g_free (module->build_id);
  g_free (module->key);
  g_ptr_array_unref (module->locations);
  g_free (module);
}

BallastSymbols *
ballast_symbols_new (BallastInput *input, BallastBuilder *builder)
{
  BallastSymbols *self = g_new0 (BallastSymbols, 1);

  self->input = input;
  self->builder = builder;
  self->modules = g_ptr_array_new_with_free_func (free_module);
  self->module_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
ballast_symbols_free (BallastSymbols *self)
{
  g_ptr_array_unref (self->modules);
  g_hash_table_unref (self->module_ids);
  g_free (self);
}

BallastModuleId
ballast_symbols_add_module (BallastSymbols *self, BallastModule module)
{
  g_autofree char *path = g_strndup (module.path.data, module.path.len);
  g_autofree char *build_id = ballast_build_id_dup (module.build_id);
  g_autofree char *key = NULL;
  BallastWanted *added;
  gpointer id;

  if (module.path.len == 0)
    return BALLAST_NONE;

  key = g_strdup_printf ("%" G_GUINT64_FORMAT " %s %s", module.inode, build_id, path);
  if (g_hash_table_lookup_extended (self->module_ids, key, NULL, &id))
    return GPOINTER_TO_UINT (id);

  added = g_new (BallastWanted, 1);
  *added = (BallastWanted){
    g_steal_pointer (&path), g_steal_pointer (&build_id), module.inode, g_ptr_array_new (),
    module.is_minor,         g_strescape (key, NULL)
  };
  g_hash_table_insert (self->module_ids, g_steal_pointer (&key),
                       GUINT_TO_POINTER (self->modules->len));
  g_ptr_array_add (self->modules, added);
  return self->modules->len - 1;
}

/* The description also keeps the name from being taken for an address that is yet to be tried. */
static void
name_by_number (Pass *self,
                BallastLocation *location,
                const char *path,
                guint64 number,
                const char *description)
{
  g_autofree char *name = NULL;
  BallastFrame frame = { 0 };

  if (!self->names_all)
    return;

  name = g_strdup_printf ("%s[+%" G_GINT64_MODIFIER "x]",
                          path != NULL ? ballast_module_get_base_name (path) : "unknown", number);
  frame.name = ballast_builder_intern (self->builder, ballast_span (name));
  frame.module = ballast_builder_intern (self->builder, ballast_span (path));
  location->frame = ballast_builder_intern_frame (self->builder, frame);
  ballast_builder_describe (self->builder, frame.name, description);
}

static void
name_without_binary (Pass *self, BallastLocation *location, const char *path)
{
  name_by_number (self, location, path, ballast_location_get_place (location),
                  location->kind == BALLAST_ADDRESS_VIRTUAL
                      ? _ ("Code with no symbol. The number is its address in the binary.")
                      : _ ("Code with no symbol. The number is its offset in the binary's file."));
}

static BallastStringId
intern_symbol (Pass *self, const char *symbol)
{
  BallastStringId name = GPOINTER_TO_UINT (g_hash_table_lookup (self->demangled, symbol));

  if (name == BALLAST_STRING_EMPTY)
    {
      g_autofree char *text = ballast_demangle (symbol);

      name = ballast_builder_intern (self->builder, ballast_span (text));
      g_hash_table_insert (self->demangled, (gpointer) symbol, GUINT_TO_POINTER (name));
    }

  return name;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  const BallastLine *first = a, *second = b;

  return (first->address > second->address) - (first->address < second->address);
}

static GArray *
read_lines (Pass *self, const BallastWanted *module, const BallastFound *found)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (BallastLine));
  BallastLine line = { 0 };

  for (guint i = 0; found->lines != NULL && i < module->locations->len; i++)
    if (ballast_fit_get_address (found->binary, module->locations->pdata[i], &line.address))
      g_array_append_val (lines, line);
  if (found->lines == NULL || lines->len == 0)
    return lines;

  g_array_sort (lines, compare_lines);
#if HAVE_LIBDW
  ballast_lines_read_with_libdw (found->lines->path, (BallastLine *) lines->data, lines->len,
                                 self->builder, self->cancellable);
#else
  ballast_lines_read_with_llvm (found->lines->path, (BallastLine *) lines->data, lines->len,
                                self->builder, self->cancellable);
#endif
  return lines;
}

static const char *
get_text (Pass *self, BallastStringId id)
{
  return ballast_strings_get_span (ballast_builder_get_strings (self->builder), id).data;
}

static void
keep_name (Pass *self, BallastName name)
{
  if (self->found != NULL)
    ballast_names_add (self->found, name);
}

static void
give_name (Pass *self, const BallastWanted *module, BallastLocation *location, BallastName name)
{
  location->is_named = name.function[0] != '\0';
  if (location->is_named)
    location->frame = ballast_builder_intern_frame (
        self->builder,
        (BallastFrame){ ballast_builder_intern (self->builder, ballast_span (name.function)),
                        ballast_builder_intern (self->builder, ballast_span (module->path)),
                        ballast_builder_intern (self->builder, ballast_span (name.file)),
                        (guint32) name.number });
  else
    name_by_number (self, location, module->path, name.number,
                    _ ("Code with no symbol. The number is its address in the binary."));
  keep_name (self, name);
}

static const BallastName *
find_given (Pass *self, const BallastWanted *module, const BallastLocation *location)
{
  return ballast_names_find (self->given, module->key, location->kind, location->address);
}

/* FALSE if some location is left without a symbol. */
static gboolean
name_as_given (Pass *self, const BallastWanted *module)
{
  gboolean is_complete = TRUE;

  for (guint i = 0; i < module->locations->len; i++)
    {
      const BallastName *name = find_given (self, module, module->locations->pdata[i]);

      if (name != NULL && name->function[0] != '\0')
        give_name (self, module, module->locations->pdata[i], *name);
      else
        is_complete = FALSE;
    }

  return is_complete;
}

/* The same. */
static gboolean
name_from_binary (Pass *self, const BallastWanted *module, const BallastFound *found)
{
  g_autoptr (GArray) lines = read_lines (self, module, found);
  BallastStringId path = ballast_builder_intern (self->builder, ballast_span (module->path));
  gboolean is_complete = TRUE;

  for (guint i = 0; i < module->locations->len; i++)
    {
      BallastLocation *location = module->locations->pdata[i];
      BallastLine line = { 0 };
      gboolean is_code = ballast_fit_get_address (found->binary, location, &line.address);
      const char *symbol = is_code ? ballast_elf_find_function (found->names, line.address) : NULL;
      BallastName name = { module->key, location->kind, location->address, "", "", line.address };
      guint index;

      if (location->is_named)
        continue;
      if (g_array_binary_search (lines, &line, compare_lines, &index))
        line = g_array_index (lines, BallastLine, index);

      location->is_named = symbol != NULL;
      is_complete &= location->is_named;
      if (symbol != NULL)
        {
          BallastFrame frame = { intern_symbol (self, symbol), path, line.file, line.line };

          location->frame = ballast_builder_intern_frame (self->builder, frame);
          name.function = get_text (self, frame.name);
          name.file = get_text (self, frame.file);
          name.number = frame.line;
          keep_name (self, name);
        }
      else if (is_code)
        give_name (self, module, location, name);
      else
        name_without_binary (self, location, module->path);
    }

  return is_complete;
}

/* Gives whether names were given for the module. */
static gboolean
number_the_rest (Pass *self, const BallastWanted *module)
{
  gboolean is_given = FALSE;

  for (guint i = 0; i < module->locations->len; i++)
    {
      BallastLocation *location = module->locations->pdata[i];
      const BallastName *name = find_given (self, module, location);

      is_given |= name != NULL;
      if (name == NULL)
        name_without_binary (self, location, module->path);
      else if (!location->is_named)
        give_name (self, module, location, *name);
    }

  return is_given;
}

static void
explain_lack (Pass *self, const BallastWanted *module, const BallastFound *found, gboolean is_given)
{
  const char *name = ballast_module_get_base_name (module->path);

  if (module->is_minor)
    return;

  if (found->binary == NULL && found->rivals[0] != NULL)
    ballast_builder_warn (self->builder,
                          _ ("%s has no names: “%s” and “%s” are different builds, and the capture "
                             "does not tell which one ran. Give only that one as symbols."),
                          name, found->rivals[0]->origin, found->rivals[1]->origin);
  else if (found->other_build != NULL && (found->binary == NULL || !found->names->has_symtab))
    ballast_builder_warn (self->builder,
                          _ ("“%s” was not used for %s: it is another build than the one that ran. "
                             "Give that build's file as symbols."),
                          found->other_build->origin, name);
  else if (found->binary == NULL && found->debug_only != NULL)
    ballast_builder_warn (self->builder,
                          _ ("“%s” has only debug information, which cannot place this capture's "
                             "addresses. Also give %s itself, stripped or not."),
                          found->debug_only->origin, name);
  else if (found->binary != NULL || is_given)
    g_ptr_array_add (self->stripped, (gpointer) name);
  else if (name[0] != '[')
    g_ptr_array_add (self->missing, (gpointer) name);
}

static void
resolve_module (Pass *self, BallastBinaries *binaries, const BallastWanted *module)
{
  BallastFound found = ballast_binaries_find (binaries, module);
  gboolean is_given = found.binary == NULL && number_the_rest (self, module);

  if (found.binary == NULL || !name_from_binary (self, module, &found))
    explain_lack (self, module, &found, is_given);
}

static char *
dup_list (GPtrArray *names)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (names->len, MAX_MODULES_SHOWN); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (char *) names->pdata[i]);
  if (names->len > MAX_MODULES_SHOWN)
    g_string_append_printf (list, _ (" and %u more"), names->len - MAX_MODULES_SHOWN);

  return g_string_free (list, FALSE);
}

static void
warn_of_lacks (Pass *self)
{
  g_autofree char *missing = dup_list (self->missing);
  g_autofree char *stripped = dup_list (self->stripped);

  if (self->missing->len > 0)
    ballast_builder_warn (
        self->builder,
        _ ("No binary was found for %s, so that code is shown as module[+offset]. Put the files "
           "beside the capture or give them as symbols (--symbols PATH)."),
        missing);
  if (self->stripped->len > 0)
    ballast_builder_warn (self->builder,
                          _ ("Some code in %s has no symbol and is shown as module[+offset]. Give "
                             "unstripped or debug files as symbols (--symbols PATH)."),
                          stripped);
}

static void
resolve (BallastSymbols *self, BallastLocation *locations, guint32 n, gboolean names_all)
{
  const BallastImportOptions *options = ballast_input_get_options (self->input);
  g_autoptr (BallastBinaries) binaries = NULL;
  g_autoptr (GHashTable) demangled = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();
  g_autoptr (GPtrArray) stripped = g_ptr_array_new ();
  g_autoptr (BallastNames) given = ballast_names_new ();
  Pass pass = { self->builder, options->cancellable, names_all, demangled, missing, stripped,
                given,         options->found_names };
  gboolean wants_all = names_all;

  for (const char *const *path = options->symbol_paths; path != NULL && *path != NULL; path++)
    wants_all |= !ballast_names_read_file (given, *path);

  for (guint32 i = 0; i < n; i++)
    {
      locations[i].frame = 0;
      locations[i].is_named = FALSE;
      if (locations[i].module == BALLAST_NONE)
        name_by_number (&pass, &locations[i], NULL, locations[i].address,
                        _ ("An address that lies in no file that the capture lists."));
      else
        g_ptr_array_add (((BallastWanted *) self->modules->pdata[locations[i].module])->locations,
                         &locations[i]);
    }

  for (guint i = 0; i < self->modules->len; i++)
    {
      const BallastWanted *module = self->modules->pdata[i];

      if (module->locations->len > 0 && !g_cancellable_is_cancelled (options->cancellable) &&
          !name_as_given (&pass, module))
        {
          if (binaries == NULL)
            binaries = ballast_binaries_new (self->input, self->builder);
          resolve_module (&pass, binaries, module);
        }
      g_ptr_array_set_size (module->locations, 0);
    }

  if (wants_all)
    warn_of_lacks (&pass);
}

void
ballast_symbols_resolve (BallastSymbols *self, BallastLocation *locations, guint32 n)
{
  resolve (self, locations, n, TRUE);
}

void
ballast_symbols_resolve_known (BallastSymbols *self, BallastLocation *locations, guint32 n)
{
  resolve (self, locations, n, FALSE);
}
