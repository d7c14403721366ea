#include "model/code/ballast-own-code.h"

#include "model/capture/ballast-unnamed.h"
#include "model/code/ballast-code-signs.h"
#include "model/code/ballast-families.h"

/* A library that is called through this many times as many functions as it calls back is a
 * service to its caller.
 */
#define LOPSIDED 2

typedef struct
{
  gboolean is_foreign;
  gboolean is_told; /* by the user */
  gboolean entry_has_file;
  gboolean has_files;
  gboolean has_gaps;     /* it lacks some of its symbols */
  gboolean is_versioned; /* as a library that is made for others is */
  gboolean allocates;    /* without going through another that may be the user's */
  GHashTable *callers;   /* from a Library to the set of this one's functions that it calls */
} Library;

struct _BallastOwnCode
{
  GHashTable *libraries;   /* by stem */
  GHashTable *foreign;     /* names of functions in libraries that are the user's */
  GHashTable *beside_main; /* names of those in its source file */
};

typedef struct
{
  BallastOwnCode *code;
  BallastCapture *capture;
  const BallastStacks *stacks;
  Library **of_frame;
  Library *program; /* may be NULL */
  BallastStringId main_file;
} Survey;

/* Without its version, which differs between builds. */
static char *
dup_stem (const char *library)
{
  const char *version = strstr (library, ".so.");

  return version != NULL ? g_strndup (library, version + strlen (".so") - library)
                         : g_strdup (library);
}

static void
free_library (gpointer library)
{
  g_hash_table_unref (((Library *) library)->callers);
  g_free (library);
}

static Library *
ensure_library (BallastOwnCode *self, const char *name)
{
  g_autofree char *stem = dup_stem (name);
  Library *library = g_hash_table_lookup (self->libraries, stem);

  if (library == NULL)
    {
      library = g_new0 (Library, 1);
      library->is_versioned = !g_str_equal (stem, name);
      library->callers =
          g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
      g_hash_table_insert (self->libraries, g_steal_pointer (&stem), library);
    }

  return library;
}

static const char *
get_text (const Survey *self, BallastStringId id)
{
  return ballast_capture_get_string (self->capture, id);
}

static void
read_frames (Survey *self)
{
  g_autoptr (GHashTable) of_module = g_hash_table_new (NULL, NULL);

  for (BallastFrameId id = 0; id < self->stacks->frames.len; id++)
    {
      BallastFrame frame = self->stacks->frames.items[id];
      Library *library = g_hash_table_lookup (of_module, GUINT_TO_POINTER (frame.module));
      const BallastAddress *address = ballast_capture_get_address (self->capture, frame.name);

      if (library == NULL)
        {
          library = ensure_library (self->code, get_text (self, ballast_capture_get_library (
                                                                    self->capture, frame.module)));
          library->is_foreign = ballast_module_is_foreign (get_text (self, frame.module));
          g_hash_table_insert (of_module, GUINT_TO_POINTER (frame.module), library);
        }

      self->of_frame[id] = library;
      library->has_files |= frame.file != BALLAST_STRING_EMPTY;
      library->has_gaps |= address != NULL && address->kind != BALLAST_ADDRESS_UNKNOWN;
      if (g_str_equal (get_text (self, frame.name), "main") && !library->is_foreign)
        {
          library->entry_has_file = frame.file != BALLAST_STRING_EMPTY;
          self->program = library;
          self->main_file = frame.file;
        }
    }
}

/* Calls that pass through the system's libraries count as if they were direct. */
static void
read_calls (Survey *self)
{
  const BallastStackId *records = ballast_capture_get_record_stacks (self->capture);
  g_autofree Library **nearest = g_new0 (Library *, self->stacks->stacks.len);
  g_autofree guint8 *is_passed = g_new (guint8, self->stacks->frames.len);

  for (BallastFrameId id = 0; id < self->stacks->frames.len; id++)
    {
      BallastFrame frame = self->stacks->frames.items[id];

      is_passed[id] =
          self->of_frame[id]->is_foreign || frame.module == BALLAST_STRING_EMPTY ||
          ballast_read_allocator_sign (get_text (self, frame.name), "") == BALLAST_IS_ALLOCATOR;
    }

  for (BallastStackId id = 1; id < self->stacks->stacks.len; id++)
    {
      BallastStack stack = self->stacks->stacks.items[id];
      Library *callee = self->of_frame[stack.frame], *caller = nearest[stack.parent];
      BallastFrame frame = self->stacks->frames.items[stack.frame];
      GHashTable *entries;

      nearest[id] = is_passed[stack.frame] ? caller : callee;
      if (caller == NULL || nearest[id] == caller)
        continue;

      entries = g_hash_table_lookup (callee->callers, caller);
      if (entries == NULL)
        g_hash_table_insert (callee->callers, caller, entries = g_hash_table_new (NULL, NULL));
      g_hash_table_add (entries, GUINT_TO_POINTER (frame.name));
    }

  for (BallastRecordId record = 0; record < ballast_capture_get_n_records (self->capture); record++)
    if (nearest[records[record]] != NULL)
      nearest[records[record]]->allocates = TRUE;
}

static guint
count_entries (const Library *callee, const Library *caller)
{
  GHashTable *entries = g_hash_table_lookup (callee->callers, caller);

  return entries != NULL ? g_hash_table_size (entries) : 0;
}

/* Of two that call each other, an engine calls a game through a few hooks, and the game calls
 * it for everything. So does an app call a library that has a few callbacks.
 */
static gboolean
serves (const Library *library, const Library *client)
{
  guint n_in = count_entries (library, client), n_out = count_entries (client, library);

  if (n_in == 0 || n_out == 0 || n_out > LOPSIDED * n_in)
    return FALSE;

  return n_in > LOPSIDED * n_out || (library->allocates && !client->allocates);
}

/* One that came ready-made lacks what the user's own build has. */
static gboolean
looks_imported (const Survey *self, const Library *library)
{
  const Library *program = self->program;

  return program != NULL && library != program && g_hash_table_size (program->callers) == 0 &&
         ((library->has_gaps && !program->has_gaps) ||
          (library->is_versioned && !(library->has_files && program->has_files)));
}

static void
judge_libraries (Survey *self)
{
  g_autoptr (GPtrArray) services = g_ptr_array_new ();
  GHashTableIter libraries, callers;
  gpointer library, caller;

  g_hash_table_iter_init (&libraries, self->code->libraries);
  while (g_hash_table_iter_next (&libraries, NULL, &library))
    {
      if (looks_imported (self, library))
        g_ptr_array_add (services, library);

      g_hash_table_iter_init (&callers, ((Library *) library)->callers);
      while (g_hash_table_iter_next (&callers, &caller, NULL))
        if (serves (library, caller))
          g_ptr_array_add (services, library);
    }

  for (guint i = 0; i < services->len; i++)
    ((Library *) services->pdata[i])->is_foreign |= !((Library *) services->pdata[i])->is_told;
}

static void
tell (BallastOwnCode *self, GStrv names, gboolean is_foreign)
{
  for (; names != NULL && *names != NULL; names++)
    {
      g_autofree char *base = g_path_get_basename (*names);
      Library *library = ensure_library (self, base);

      library->is_foreign = is_foreign;
      library->is_told = TRUE;
    }
}

/* Where main has a source file, a function without one was linked in from an archive. */
static void
judge_functions (Survey *self)
{
  g_autofree guint8 *is_foreign = g_new0 (guint8, self->stacks->frames.len);
  g_autofree guint8 *of_file =
      g_new0 (guint8, ballast_strings_get_n (ballast_capture_get_strings (self->capture)));

  for (BallastFrameId id = 1; id < self->stacks->frames.len; id++)
    {
      BallastFrame frame = self->stacks->frames.items[id];
      const Library *library = self->of_frame[id];

      if (frame.file != BALLAST_STRING_EMPTY && frame.file == self->main_file)
        g_hash_table_add (self->code->beside_main, g_strdup (get_text (self, frame.name)));
      if (frame.file != BALLAST_STRING_EMPTY && of_file[frame.file] == 0)
        of_file[frame.file] = 1 + ballast_source_file_is_foreign (get_text (self, frame.file));

      is_foreign[id] =
          library->is_foreign || ballast_function_is_foreign (get_text (self, frame.name)) ||
          (frame.file != BALLAST_STRING_EMPTY ? of_file[frame.file] > 1 : library->entry_has_file);
    }

  ballast_mark_families (self->capture, is_foreign);
  for (BallastFrameId id = 1;
       id < self->stacks->frames.len && self->main_file != BALLAST_STRING_EMPTY; id++)
    if (self->stacks->frames.items[id].file == self->main_file)
      is_foreign[id] = FALSE;

  ballast_mark_hooks (self->capture, is_foreign);
  for (BallastFrameId id = 1; id < self->stacks->frames.len; id++)
    if (is_foreign[id] && !self->of_frame[id]->is_foreign)
      g_hash_table_add (self->code->foreign,
                        g_strdup (get_text (self, self->stacks->frames.items[id].name)));

  /* Of a function with code inlined from a foreign header, the frames of its own file count. */
  for (BallastFrameId id = 1;
       id < self->stacks->frames.len && g_hash_table_size (self->code->foreign) > 0; id++)
    if (!is_foreign[id])
      g_hash_table_remove (self->code->foreign,
                           get_text (self, self->stacks->frames.items[id].name));
}

BallastOwnCode *
ballast_own_code_new (BallastCapture *capture, const BallastViewState *state)
{
  BallastOwnCode *self = g_new (BallastOwnCode, 1);
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autofree Library **of_frame = g_new (Library *, stacks->frames.len);
  Survey survey = { self, capture, stacks, of_frame };

  self->libraries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_library);
  self->foreign = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->beside_main = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  read_frames (&survey);
  tell (self, state != NULL ? state->not_mine : NULL, TRUE);
  tell (self, state != NULL ? state->mine : NULL, FALSE);
  read_calls (&survey);
  judge_libraries (&survey);
  judge_functions (&survey);
  return self;
}

void
ballast_own_code_free (BallastOwnCode *self)
{
  g_hash_table_unref (self->libraries);
  g_hash_table_unref (self->foreign);
  g_hash_table_unref (self->beside_main);
  g_free (self);
}

static const Library *
find_library (const BallastOwnCode *self, const char *name)
{
  const Library *library = g_hash_table_lookup (self->libraries, name);
  g_autofree char *stem = library == NULL ? dup_stem (name) : NULL;

  return library != NULL ? library : g_hash_table_lookup (self->libraries, stem);
}

gboolean
ballast_own_code_has_library (const BallastOwnCode *self, const char *name)
{
  const Library *library = find_library (self, name);

  return library != NULL ? !library->is_foreign : !ballast_module_is_foreign (name);
}

gboolean
ballast_own_code_has (const BallastOwnCode *self, const char *name, const char *library_name)
{
  const Library *library = find_library (self, library_name);

  if (!ballast_own_code_has_library (self, library_name) ||
      ballast_read_allocator_sign (name, library_name) == BALLAST_IS_ALLOCATOR)
    return FALSE;

  return (library != NULL && library->is_told) ||
         !(ballast_function_is_foreign (name) || g_hash_table_contains (self->foreign, name));
}

static int
compare_libraries (gconstpointer a, gconstpointer b, gpointer self)
{
  const char *first = *(char *const *) a, *second = *(char *const *) b;
  int order =
      ballast_own_code_has_library (self, second) - ballast_own_code_has_library (self, first);

  return order != 0 ? order : g_ascii_strcasecmp (first, second);
}

GPtrArray *
ballast_own_code_list_libraries (const BallastOwnCode *self)
{
  GPtrArray *names = g_ptr_array_new ();
  GHashTableIter libraries;
  gpointer name;

  g_hash_table_iter_init (&libraries, self->libraries);
  while (g_hash_table_iter_next (&libraries, &name, NULL))
    if (*(char *) name != '\0')
      g_ptr_array_add (names, name);

  g_ptr_array_sort_with_data (names, compare_libraries, (gpointer) self);
  return names;
}

gboolean
ballast_own_code_is_beside_main (const BallastOwnCode *self, const char *name)
{
  return g_hash_table_contains (self->beside_main, name);
}

void
ballast_own_code_correct (GStrv *mine, GStrv *not_mine, const char *library, gboolean is_mine)
{
  g_autofree char *stem = dup_stem (library);

  for (guint i = 0; i < 2; i++)
    {
      ballast_list_remove (i == 0 ? mine : not_mine, library);
      ballast_list_remove (i == 0 ? mine : not_mine, stem);
    }

  ballast_list_add (is_mine ? mine : not_mine, stem);
}
