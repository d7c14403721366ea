#include "importers/linux/ballast-heap-addresses.h"

#include <glib/gi18n.h>

#include "importers/linux/ballast-allocators.h"
#include "importers/symbols/ballast-symbols.h"

/* A run of BallastHeapAddresses.frames. */
typedef struct
{
  guint32 start;
  guint32 len;
} Run;

typedef struct
{
  guint64 start;
  guint64 end;
  guint64 offset;
  BallastModuleId module;
} Mapping;

typedef enum
{
  ROLE_UNTESTED,
  ROLE_PROGRAM,
  ROLE_ALLOCATOR,
} Role;

struct _BallastHeapAddresses
{
  BallastBuilder *builder;
  BallastSymbols *symbols;

  BallastIndex index;
  BALLAST_ARRAY (guint64) addresses;
  BALLAST_ARRAY (Run) runs; /* one for each address */
  BALLAST_ARRAY (BallastFrameId) frames;
  BALLAST_ARRAY (guint8) roles; /* by BallastFrameId */
  GHashTable *named;            /* an address to its Run, as the profile itself gives them */

  BALLAST_ARRAY (Mapping) mappings;
  char *build_folder;
};

BallastHeapAddresses *
ballast_heap_addresses_new (BallastInput *input, BallastBuilder *builder)
{
  BallastHeapAddresses *self = g_new0 (BallastHeapAddresses, 1);

  self->builder = builder;
  self->symbols = ballast_symbols_new (input, builder);
  self->named = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  return self;
}

void
ballast_heap_addresses_free (BallastHeapAddresses *self)
{
  ballast_symbols_free (self->symbols);
  ballast_index_clear (&self->index);
  g_hash_table_unref (self->named);
  g_free (self->addresses.items);
  g_free (self->runs.items);
  g_free (self->frames.items);
  g_free (self->roles.items);
  g_free (self->mappings.items);
  g_free (self->build_folder);
  g_free (self);
}

static inline gboolean
address_equal (gconstpointer owner, guint32 row, gconstpointer key)
{
  return ((const guint64 *) owner)[row] == *(const guint64 *) key;
}

guint32
ballast_heap_addresses_intern (BallastHeapAddresses *self, guint64 address)
{
  guint32 hash = ballast_index_hash (address);
  guint32 id =
      ballast_index_find (&self->index, hash, address_equal, self->addresses.items, &address);

  if (id != BALLAST_NONE)
    return id;

  id = self->addresses.len;
  ballast_check_memory (self->builder, ballast_array_append (&self->addresses, address) &&
                                           ballast_index_insert (&self->index, hash, id));
  return id;
}

void
ballast_heap_addresses_name (BallastHeapAddresses *self,
                             guint64 address,
                             const BallastFrame *frames,
                             guint n_frames)
{
  Run run = { self->frames.len, n_frames };

  if (n_frames == 0 || g_hash_table_contains (self->named, &address))
    return;

  for (guint i = 0; i < n_frames; i++)
    ballast_check_memory (
        self->builder, ballast_array_append (
                           &self->frames, ballast_builder_intern_frame (self->builder, frames[i])));
  g_hash_table_insert (self->named, g_memdup2 (&address, sizeof address),
                       g_memdup2 (&run, sizeof run));
}

static void
add_mapping (BallastHeapAddresses *self, Mapping mapping, BallastSpan path, guint64 inode)
{
  g_autoptr (GString) full = g_string_new_len (path.data, (gssize) path.len);
  BallastSpan name;

  if (g_str_has_suffix (full->str, " (deleted)"))
    {
      g_string_truncate (full, full->len - strlen (" (deleted)"));
      inode = 0;
    }
  if (self->build_folder != NULL)
    g_string_replace (full, "$build", self->build_folder, 1);
  g_strdelimit (full->str, "\\", '/');

  /* The program is mapped below its libraries. */
  name = ballast_span (full->str);
  if (self->mappings.len == 0 && ballast_span_cut_last (name, "/", NULL, &name) &&
      !ballast_span_contains (name, ".so"))
    {
      ballast_builder_set_text (self->builder, BALLAST_FACT_PROCESS, name);
      ballast_builder_get_origin (self->builder)->load_address = (gint64) mapping.start;
    }

  mapping.module = ballast_symbols_add_module (
      self->symbols, (BallastModule){ .path = ballast_span (full->str),
                                      .inode = inode,
                                      .is_minor = ballast_is_allocator ("", full->str) });
  ballast_check_memory (self->builder, ballast_array_append (&self->mappings, mapping));
}

/* "START-END r-xp OFFSET DEVICE INODE PATH", or in old files "START-END: PATH". */
gboolean
ballast_heap_addresses_read_mapping (BallastHeapAddresses *self, BallastSpan line)
{
  BallastSpan access, offset, device, digits;
  Mapping mapping = { 0 };
  gint64 inode = 0;

  if (ballast_span_eat (&line, "build="))
    {
      g_free (self->build_folder);
      self->build_folder = g_strndup (line.data, line.len);
      return TRUE;
    }

  if (!ballast_span_eat_hex (&line, &mapping.start) || !ballast_span_eat (&line, "-") ||
      !ballast_span_eat_hex (&line, &mapping.end))
    return FALSE;

  if (!ballast_span_eat (&line, ":"))
    {
      if (!ballast_span_next_word (&line, &access) || !ballast_span_next_word (&line, &offset) ||
          !ballast_span_to_hex (offset, &mapping.offset) ||
          !ballast_span_next_word (&line, &device) || !ballast_span_next_word (&line, &digits))
        return FALSE;
      if (!ballast_span_contains (access, "x"))
        return TRUE;

      ballast_span_to_count (digits, &inode);
    }

  add_mapping (self, mapping, ballast_span_trim (line), inode);
  return TRUE;
}

static int
compare_mappings (const void *a, const void *b)
{
  const Mapping *first = a, *second = b;

  return (first->start > second->start) - (first->start < second->start);
}

static BallastLocation
locate (BallastHeapAddresses *self, guint64 address)
{
  const Mapping *mapping;
  guint32 low = 0;

  for (guint32 high = self->mappings.len; low < high;)
    {
      guint32 middle = low + (high - low) / 2;

      if (self->mappings.items[middle].start < address)
        low = middle + 1;
      else
        high = middle;
    }

  /* A call at the very end of a mapping returns to just past it. */
  mapping = low > 0 ? &self->mappings.items[low - 1] : NULL;
  if (mapping == NULL || address > mapping->end || mapping->module == BALLAST_NONE)
    return (BallastLocation){ .module = BALLAST_NONE, .address = address };

  return (BallastLocation){ .module = mapping->module,
                            .kind = BALLAST_ADDRESS_RETURN_OFFSET,
                            .address = address - mapping->start + mapping->offset };
}

/* A symbol table has the calls' addresses, and the stacks those or the ones that they return to. */
static const Run *
find_named (BallastHeapAddresses *self, guint64 address)
{
  const Run *run = g_hash_table_lookup (self->named, &address);
  guint64 call = address - 1;

  return run != NULL ? run : g_hash_table_lookup (self->named, &call);
}

void
ballast_heap_addresses_resolve (BallastHeapAddresses *self)
{
  BALLAST_ARRAY (BallastLocation) locations = { 0 };
  gboolean fits = ballast_array_reserve (&self->runs, self->addresses.len);
  gint64 n_unmapped = 0;

  ballast_index_clear (&self->index);
  if (self->mappings.len > 1)
    qsort (self->mappings.items, self->mappings.len, sizeof (Mapping), compare_mappings);

  for (guint32 id = 0; fits && id < self->addresses.len; id++)
    {
      const Run *named = find_named (self, self->addresses.items[id]);

      self->runs.items[id] = named != NULL ? *named : (Run){ self->frames.len + locations.len, 1 };
      if (named == NULL)
        fits = ballast_array_append (&locations, locate (self, self->addresses.items[id]));
    }

  ballast_symbols_resolve (self->symbols, locations.items, locations.len);
  for (guint32 i = 0; fits && i < locations.len; i++)
    {
      fits = ballast_array_append (&self->frames, locations.items[i].frame);
      n_unmapped += locations.items[i].module == BALLAST_NONE;
    }
  while (fits && self->roles.len < ballast_builder_get_stacks (self->builder)->frames.len)
    fits = ballast_array_append (&self->roles, ROLE_UNTESTED);

  if (n_unmapped > 0 && self->mappings.len > 0)
    ballast_builder_warn (
        self->builder,
        _ ("Addresses that lie in no mapped file are shown as unknown[+address]: generated "
           "code, an unloaded library, or a map that was cut short."));

  ballast_check_memory (self->builder, fits);
  g_free (locations.items);
}

static gboolean
is_allocator (BallastHeapAddresses *self, BallastFrameId id)
{
  if (self->roles.items[id] == ROLE_UNTESTED)
    {
      BallastFrame frame = ballast_builder_get_stacks (self->builder)->frames.items[id];
      const BallastStrings *strings = ballast_builder_get_strings (self->builder);

      self->roles.items[id] = ballast_is_allocator (ballast_strings_get (strings, frame.name),
                                                    ballast_strings_get (strings, frame.module))
                                  ? ROLE_ALLOCATOR
                                  : ROLE_PROGRAM;
    }

  return self->roles.items[id] == ROLE_ALLOCATOR;
}

/* Whatever was inlined into an allocator is part of it. */
static guint32
count_program_frames (BallastHeapAddresses *self, Run run)
{
  guint32 n = 0;

  while (n < run.len && !is_allocator (self, self->frames.items[run.start + n]))
    n++;

  return n;
}

BallastStackId
ballast_heap_addresses_push (BallastHeapAddresses *self, const guint32 *ids, guint32 n_ids)
{
  BallastStackId stack = BALLAST_STACK_ROOT;
  guint32 leaf = 0, n_leaf_frames = 0;

  while (leaf < n_ids &&
         (n_leaf_frames = count_program_frames (self, self->runs.items[ids[leaf]])) == 0)
    leaf++;

  /* Where unwinding never left the allocator, its outermost frame is all that there is to show. */
  if (leaf == n_ids && n_ids > 0)
    {
      leaf--;
      n_leaf_frames = 1;
    }

  for (guint32 i = n_ids; i-- > leaf;)
    {
      Run run = self->runs.items[ids[i]];

      for (guint32 j = 0; j < (i == leaf ? n_leaf_frames : run.len); j++)
        stack = ballast_builder_push (self->builder, stack, self->frames.items[run.start + j]);
    }

  return stack;
}
