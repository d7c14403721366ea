/* Each unit is walked once for all addresses. That also serves files without
 * .debug_aranges, which Clang leaves out and libdw's own lookup needs.
 */

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "importers/symbols/ballast-lines.h"
#include "model/base/ballast-sort.h"

typedef struct
{
  BallastLine *lines;
  guint n_lines;
  BallastBuilder *builder;
  Dwarf_Die unit;
  GPtrArray *covered;
} Reader;

static gboolean
list_covered (Reader *self, Dwarf_Die *entry)
{
  Dwarf_Addr base, start, end;
  ptrdiff_t next = 0;

  /* The linker leaves what it discarded at address 0. */
  g_ptr_array_set_size (self->covered, 0);
  while ((next = dwarf_ranges (entry, next, &base, &start, &end)) > 0)
    for (guint i =
             ballast_count_keys_up_to (self->lines, self->n_lines, sizeof *self->lines, start - 1);
         start > 1 && i < self->n_lines && self->lines[i].address < end; i++)
      g_ptr_array_add (self->covered, &self->lines[i]);

  return self->covered->len > 0;
}

static void
set_line (Reader *self, BallastLine *line, const char *file, guint64 number)
{
  Dwarf_Attribute attribute;
  const char *folder = dwarf_formstring (dwarf_attr (&self->unit, DW_AT_comp_dir, &attribute));
  g_autofree char *path = NULL;

  if (file == NULL)
    return;
  if (folder != NULL && !g_path_is_absolute (file) && !g_str_has_prefix (file, folder))
    path = g_build_filename (folder, file, NULL);

  line->file = ballast_builder_intern (self->builder, ballast_span (path != NULL ? path : file));
  line->line = MIN (number, G_MAXUINT32);
}

static void
read_inlined_call (Reader *self, Dwarf_Die *call)
{
  Dwarf_Attribute attribute;
  Dwarf_Word file, number;
  Dwarf_Files *files;

  if (list_covered (self, call) &&
      dwarf_formudata (dwarf_attr (call, DW_AT_call_file, &attribute), &file) == 0 &&
      dwarf_formudata (dwarf_attr (call, DW_AT_call_line, &attribute), &number) == 0 &&
      dwarf_getsrcfiles (&self->unit, &files, NULL) == 0)
    for (guint i = 0; i < self->covered->len; i++)
      set_line (self, self->covered->pdata[i], dwarf_filesrc (files, file, NULL, NULL), number);
}

static gboolean
is_discarded (Dwarf_Die *entry)
{
  Dwarf_Addr start;

  return dwarf_tag (entry) == DW_TAG_subprogram && dwarf_lowpc (entry, &start) == 0 && start == 0;
}

static void
read_outermost_inlined_calls (Reader *self)
{
  g_autoptr (GArray) parents = g_array_new (FALSE, FALSE, sizeof (Dwarf_Die));

  g_array_append_val (parents, self->unit);
  while (parents->len > 0)
    {
      Dwarf_Die parent = g_array_index (parents, Dwarf_Die, parents->len - 1), entry;

      g_array_set_size (parents, parents->len - 1);
      for (int status = dwarf_child (&parent, &entry); status == 0;
           status = dwarf_siblingof (&entry, &entry))
        if (dwarf_tag (&entry) == DW_TAG_inlined_subroutine)
          read_inlined_call (self, &entry);
        else if (dwarf_haschildren (&entry) > 0 && !is_discarded (&entry))
          g_array_append_val (parents, entry);
    }
}

static void
read_unit (Reader *self)
{
  if (!list_covered (self, &self->unit))
    return;

  for (guint i = 0; i < self->covered->len; i++)
    {
      BallastLine *line = self->covered->pdata[i];
      Dwarf_Line *row = dwarf_getsrc_die (&self->unit, line->address);
      int number;

      if (row != NULL && dwarf_lineno (row, &number) == 0 && number >= 0)
        set_line (self, line, dwarf_linesrc (row, NULL, NULL), number);
    }

  read_outermost_inlined_calls (self);
}

void
ballast_lines_read_with_libdw (const char *path,
                               BallastLine *lines,
                               guint n_lines,
                               BallastBuilder *builder,
                               GCancellable *cancellable)
{
  g_autoptr (GPtrArray) covered = g_ptr_array_new ();
  Reader reader = { .lines = lines, .n_lines = n_lines, .builder = builder, .covered = covered };
  int descriptor = g_open (path, O_RDONLY | O_CLOEXEC, 0);
  Dwarf_CU *unit = NULL;
  Dwarf *dwarf;

  if (descriptor < 0)
    return;

  dwarf = dwarf_begin (descriptor, DWARF_C_READ);
  while (dwarf != NULL && !g_cancellable_is_cancelled (cancellable) &&
         dwarf_get_units (dwarf, unit, &unit, NULL, NULL, &reader.unit, NULL) == 0)
    read_unit (&reader);

  dwarf_end (dwarf);
  g_close (descriptor, NULL);
}
