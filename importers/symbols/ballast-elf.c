/* The little of ELF that naming an address takes. It is read here because
 * elfutils does not build on macOS or Windows, where Android's libraries are also examined.
 */

#include "importers/symbols/ballast-elf.h"

#include "importers/io/ballast-span.h"
#include "model/base/ballast-mapping.h"
#include "model/base/ballast-sort.h"
#include "model/capture/ballast-unnamed.h"

enum
{
  FILE_EXECUTABLE = 2,
  FILE_SHARED = 3,
  SEGMENT_LOAD = 1,
  SEGMENT_NOTE = 4,
  SEGMENT_IS_EXECUTABLE = 1,
  SECTION_SYMTAB = 2,
  SECTION_NOTE = 7,
  SECTION_NOBITS = 8,
  SECTION_DYNSYM = 11,
  SYMBOL_FUNCTION = 2,
  SYMBOL_INDIRECT_FUNCTION = 10,
  NOTE_BUILD_ID = 3,
};

/* Where a number is in its record: in a 32-bit file, then in a 64-bit one. */
typedef struct
{
  guint8 offset[2];
  guint8 size[2];
} Field;

typedef struct
{
  Field offset, entry_size, n_entries;
} Table;

static const Field e_type = { { 16, 16 }, { 2, 2 } }, e_machine = { { 18, 18 }, { 2, 2 } },
                   e_shstrndx = { { 50, 62 }, { 2, 2 } };
static const Table segment_table = { { { 28, 32 }, { 4, 8 } },
                                     { { 42, 54 }, { 2, 2 } },
                                     { { 44, 56 }, { 2, 2 } } };
static const Table section_table = { { { 32, 40 }, { 4, 8 } },
                                     { { 46, 58 }, { 2, 2 } },
                                     { { 48, 60 }, { 2, 2 } } };
static const Field p_type = { { 0, 0 }, { 4, 4 } }, p_flags = { { 24, 4 }, { 4, 4 } },
                   p_offset = { { 4, 8 }, { 4, 8 } }, p_vaddr = { { 8, 16 }, { 4, 8 } },
                   p_filesz = { { 16, 32 }, { 4, 8 } }, p_memsz = { { 20, 40 }, { 4, 8 } };
static const Field sh_name = { { 0, 0 }, { 4, 4 } }, sh_type = { { 4, 4 }, { 4, 4 } },
                   sh_offset = { { 16, 24 }, { 4, 8 } }, sh_size = { { 20, 32 }, { 4, 8 } },
                   sh_link = { { 24, 40 }, { 4, 4 } };
static const Field st_name = { { 0, 0 }, { 4, 4 } }, st_value = { { 4, 8 }, { 4, 8 } },
                   st_size = { { 8, 16 }, { 4, 8 } }, st_info = { { 12, 4 }, { 1, 1 } },
                   st_shndx = { { 14, 6 }, { 2, 2 } };
static const Field n_namesz = { { 0, 0 }, { 4, 4 } }, n_descsz = { { 4, 4 }, { 4, 4 } },
                   n_type = { { 8, 8 }, { 4, 4 } };

typedef struct
{
  guint64 start;
  guint64 end;
  const char *name;
  gboolean is_local;
  guint widest; /* of this one and those before it, the one that ends last */
} Function;

/* 0 when the record is too short. */
static guint64
get (const BallastElf *self, BallastSpan record, Field field)
{
  guint offset = field.offset[self->is_wide], size = field.size[self->is_wide];
  guint64 value = 0;

  for (guint i = 0; i < size && offset + size <= record.len; i++)
    value = value << 8 | (guint8) record.data[offset + (self->is_big_endian ? i : size - 1 - i)];

  return value;
}

/* Empty unless all of it is there. */
static BallastSpan
get_part (BallastSpan whole, guint64 offset, guint64 size)
{
  return offset <= whole.len && size <= whole.len - offset
             ? (BallastSpan){ whole.data + offset, size }
             : ballast_span (NULL);
}

static BallastSpan
get_entry (const BallastElf *self, Table table, guint64 index)
{
  guint64 size = get (self, self->bytes, table.entry_size);
  BallastSpan entries = get_part (self->bytes, get (self, self->bytes, table.offset),
                                  size * get (self, self->bytes, table.n_entries));

  return get_part (entries, index * size, size);
}

static BallastSpan
get_contents (const BallastElf *self, guint64 index)
{
  BallastSpan section = get_entry (self, section_table, index);

  return get_part (self->bytes, get (self, section, sh_offset), get (self, section, sh_size));
}

/* Without an unterminated end, so that every offset into it is a string. */
static BallastSpan
get_strings (const BallastElf *self, guint64 index)
{
  BallastSpan strings = get_contents (self, index);

  while (strings.len > 0 && strings.data[strings.len - 1] != '\0')
    strings.len--;

  return strings;
}

static const char *
get_string (BallastSpan strings, guint64 offset)
{
  return offset < strings.len ? strings.data + offset : "";
}

static void
read_notes (BallastElf *self, BallastSpan notes)
{
  while (notes.len > 0 && self->build_id == NULL)
    {
      guint64 start = 12 + (get (self, notes, n_namesz) + 3) / 4 * 4;
      guint64 size = get (self, notes, n_descsz);
      BallastSpan id = get_part (notes, start, size);

      if (get (self, notes, n_type) == NOTE_BUILD_ID &&
          ballast_span_is (get_part (notes, 12, 3), "GNU"))
        {
          g_autoptr (GString) hex = g_string_new (NULL);

          for (gsize i = 0; i < MIN (id.len, 20); i++)
            g_string_append_printf (hex, "%02x", (guint8) id.data[i]);
          self->build_id = ballast_build_id_dup (ballast_span (hex->str));
        }

      notes = ballast_span_from (notes, MIN (notes.len, start + (size + 3) / 4 * 4));
    }
}

static void
read_sections (BallastElf *self)
{
  BallastSpan titles = get_strings (self, get (self, self->bytes, e_shstrndx));

  for (guint64 i = 0; i < get (self, self->bytes, section_table.n_entries); i++)
    {
      BallastSpan section = get_entry (self, section_table, i);
      const char *title = get_string (titles, get (self, section, sh_name));
      guint64 type = get (self, section, sh_type);

      if (type == SECTION_NOTE)
        read_notes (self, get_contents (self, i));
      if (type == SECTION_SYMTAB || (type == SECTION_DYNSYM && !self->has_symtab))
        {
          self->symbols = get_contents (self, i);
          self->names = get_strings (self, get (self, section, sh_link));
          self->has_symtab = type == SECTION_SYMTAB;
        }

      self->has_dwarf |= g_str_equal (title, ".debug_line") || g_str_equal (title, ".zdebug_line");
      self->has_code &= type != SECTION_NOBITS || !g_str_equal (title, ".text");
    }
}

static void
read_segments (BallastElf *self)
{
  for (guint64 i = 0; i < get (self, self->bytes, segment_table.n_entries); i++)
    {
      BallastSpan entry = get_entry (self, segment_table, i);
      BallastSegment segment = { get (self, entry, p_vaddr), get (self, entry, p_memsz),
                                 get (self, entry, p_offset), get (self, entry, p_filesz) };

      if (get (self, entry, p_type) == SEGMENT_NOTE)
        read_notes (self, get_part (self->bytes, segment.offset, segment.size_in_file));
      if (get (self, entry, p_type) == SEGMENT_LOAD &&
          (get (self, entry, p_flags) & SEGMENT_IS_EXECUTABLE))
        g_array_append_val (self->segments, segment);
    }
}

BallastElf *
ballast_elf_open (const char *path)
{
  g_autoptr (BallastElf) self = g_new0 (BallastElf, 1);
  guint64 type;

  self->segments = g_array_new (FALSE, FALSE, sizeof (BallastSegment));
  self->file = ballast_map_file_with_head (path, BALLAST_ELF_MAGIC);
  if (self->file == NULL || g_mapped_file_get_length (self->file) < 64)
    return NULL;

  self->bytes = (BallastSpan){ g_mapped_file_get_contents (self->file),
                               g_mapped_file_get_length (self->file) };
  self->is_wide = self->bytes.data[4] == 2;
  self->is_big_endian = self->bytes.data[5] == 2;
  type = get (self, self->bytes, e_type);
  if (type != FILE_EXECUTABLE && type != FILE_SHARED)
    return NULL;

  self->path = g_strdup (path);
  self->machine = get (self, self->bytes, e_machine);
  self->has_code = TRUE;
  read_sections (self);
  read_segments (self);
  if (self->build_id == NULL)
    self->build_id = g_strdup ("");

  return g_steal_pointer (&self);
}

void
ballast_elf_free (BallastElf *self)
{
  g_clear_pointer (&self->file, g_mapped_file_unref);
  g_clear_pointer (&self->functions, g_array_unref);
  g_array_unref (self->segments);
  g_free (self->build_id);
  g_free (self->path);
  g_free (self);
}

static BallastSpan
get_code (const BallastElf *self, const BallastSegment *segment)
{
  return get_part (self->bytes, segment->offset, segment->size_in_file);
}

gboolean
ballast_elf_is_same_build (const BallastElf *self, const BallastElf *other)
{
  gboolean is_same = g_str_equal (self->build_id, other->build_id);

  if (self->build_id[0] != '\0' || self == other)
    return is_same;

  /* With no ids, the code must agree, as far as both files have it. */
  is_same &= self->machine == other->machine && self->segments->len == other->segments->len;
  for (guint i = 0; is_same && i < self->segments->len; i++)
    {
      const BallastSegment *ours = &g_array_index (self->segments, BallastSegment, i);
      const BallastSegment *theirs = &g_array_index (other->segments, BallastSegment, i);
      /* The file's header may be in the segment, and stripping changes it. */
      BallastSpan a = ballast_span_from (get_code (self, ours), 64);
      BallastSpan b = ballast_span_from (get_code (other, theirs), 64);

      is_same = ours->address == theirs->address && ours->size == theirs->size &&
                (!self->has_code || !other->has_code ||
                 (a.len == b.len && memcmp (a.data, b.data, a.len) == 0));
    }

  return is_same;
}

gboolean
ballast_elf_find_code (const BallastElf *self, BallastAddress address, guint64 *code)
{
  gboolean is_virtual = address.kind == BALLAST_ADDRESS_VIRTUAL;
  guint64 place = ballast_address_get_place (address);

  for (guint i = 0; (is_virtual || self->has_code) && i < self->segments->len; i++)
    {
      const BallastSegment *segment = &g_array_index (self->segments, BallastSegment, i);
      guint64 into = place - (is_virtual ? segment->address : segment->offset);

      *code = segment->address + into;
      if (into < (is_virtual ? segment->size : segment->size_in_file))
        return TRUE;
    }

  return FALSE;
}

/* Of aliases, the one that people know comes last: "malloc", not "__libc_malloc". */
static int
compare_functions (gconstpointer a, gconstpointer b)
{
  const Function *first = a, *second = b;
  gsize first_marks, second_marks;

  if (first->start != second->start)
    return first->start < second->start ? -1 : 1;
  if (first->is_local != second->is_local)
    return first->is_local ? -1 : 1;

  first_marks = strspn (first->name, "_");
  second_marks = strspn (second->name, "_");
  if (first_marks != second_marks)
    return first_marks > second_marks ? -1 : 1;

  return strcmp (second->name, first->name);
}

static void
read_functions (BallastElf *self)
{
  gsize entry_size = self->is_wide ? 24 : 16;
  Function *functions;

  self->functions = g_array_new (FALSE, FALSE, sizeof (Function));
  for (gsize offset = 0; offset < self->symbols.len; offset += entry_size)
    {
      BallastSpan symbol = get_part (self->symbols, offset, entry_size);
      guint64 info = get (self, symbol, st_info);
      Function function = {
        .start = get (self, symbol, st_value),
        .name = get_string (self->names, get (self, symbol, st_name)),
        .is_local = info >> 4 == 0,
      };

      /* The lowest bit marks Thumb code. */
      if (self->machine == BALLAST_MACHINE_ARM)
        function.start &= ~(guint64) 1;
      function.end = function.start + get (self, symbol, st_size);
      if (((info & 0xf) == SYMBOL_FUNCTION || (info & 0xf) == SYMBOL_INDIRECT_FUNCTION) &&
          get (self, symbol, st_shndx) != 0 && function.end > function.start &&
          function.name[0] != '\0')
        g_array_append_val (self->functions, function);
    }

  g_array_sort (self->functions, compare_functions);
  functions = (Function *) self->functions->data;
  for (guint i = 1; i < self->functions->len; i++)
    functions[i].widest =
        functions[i].end >= functions[functions[i - 1].widest].end ? i : functions[i - 1].widest;
}

const char *
ballast_elf_find_function (BallastElf *self, guint64 address)
{
  const Function *functions, *found;
  gsize low;

  if (self->functions == NULL)
    read_functions (self);

  functions = (const Function *) self->functions->data;
  low = ballast_count_keys_up_to (functions, self->functions->len, sizeof *functions, address);
  if (low == 0)
    return NULL;

  /* In a stripped file the nearest symbol below is mostly another function's. */
  found = address < functions[low - 1].end ? &functions[low - 1]
                                           : &functions[functions[low - 1].widest];
  return address < found->end ? found->name : NULL;
}
