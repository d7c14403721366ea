#include "model/capture/ballast-symbol-names.h"

#include "model/base/ballast-mapping.h"

#define HEAD "ballast-names 1\n"
#define HEX "%" G_GINT64_MODIFIER "x"

struct _BallastNames
{
  GHashTable *names; /* a set of BallastName */
  GStringChunk *texts;
};

static guint
hash_name (gconstpointer data)
{
  return g_int64_hash (&((const BallastName *) data)->address);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const BallastName *first = a, *second = b;
  int order = strcmp (first->module, second->module);

  if (order == 0)
    order = (first->kind > second->kind) - (first->kind < second->kind);
  return order != 0 ? order
                    : (first->address > second->address) - (first->address < second->address);
}

static gboolean
are_of_one_address (gconstpointer a, gconstpointer b)
{
  return compare_names (a, b) == 0;
}

BallastNames *
ballast_names_new (void)
{
  BallastNames *self = g_atomic_rc_box_new (BallastNames);

  self->names = g_hash_table_new_full (hash_name, are_of_one_address, g_free, NULL);
  self->texts = g_string_chunk_new (4096);
  return self;
}

BallastNames *
ballast_names_ref (BallastNames *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  BallastNames *self = data;

  g_hash_table_unref (self->names);
  g_string_chunk_free (self->texts);
}

void
ballast_names_unref (BallastNames *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gboolean
ballast_names_is_empty (BallastNames *self)
{
  return g_hash_table_size (self->names) == 0;
}

const BallastName *
ballast_names_find (BallastNames *self, const char *module, guint kind, guint64 address)
{
  return g_hash_table_lookup (self->names, &(BallastName){ module, kind, address });
}

/* The texts of @name are already those of @self. */
static void
insert (BallastNames *self, const BallastName *name)
{
  const BallastName *old = g_hash_table_lookup (self->names, name);

  if (old == NULL || old->function[0] == '\0')
    g_hash_table_add (self->names, g_memdup2 (name, sizeof *name));
}

void
ballast_names_add (BallastNames *self, BallastName name)
{
  name.module = g_string_chunk_insert_const (self->texts, name.module);
  name.function = g_string_chunk_insert_const (self->texts, name.function);
  name.file = g_string_chunk_insert_const (self->texts, name.file);
  insert (self, &name);
}

void
ballast_names_add_all (BallastNames *self, BallastNames *other)
{
  GHashTableIter names;
  gpointer name;

  g_hash_table_iter_init (&names, other->names);
  while (g_hash_table_iter_next (&names, &name, NULL))
    ballast_names_add (self, *(BallastName *) name);
}

GBytes *
ballast_names_print (BallastNames *self)
{
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (self->names), compare_names);
  GString *text = g_string_new (HEAD);
  BallastName last = { 0 };

  for (GList *link = names; link != NULL; link = link->next)
    {
      const BallastName *name = link->data;

      if (name->module != last.module)
        g_string_append_printf (text, "module %s\n", name->module);
      if (name->file != last.file)
        g_string_append_printf (text, "file %s\n", name->file);
      if (name->function != last.function)
        g_string_append_printf (text, "function %s\n", name->function);
      g_string_append_printf (text, "at %x " HEX " " HEX "\n", name->kind, name->address,
                              name->number);
      last = *name;
    }

  return g_string_free_to_bytes (text);
}

/* @name is what the lines before it have said. */
static void
read_line (BallastNames *self, char *line, BallastName *name)
{
  char *rest = strchr (line, ' ');

  if (rest == NULL)
    return;

  *rest++ = '\0';
  if (g_str_equal (line, "module"))
    name->module = g_string_chunk_insert_const (self->texts, rest);
  else if (g_str_equal (line, "file"))
    name->file = g_string_chunk_insert_const (self->texts, rest);
  else if (g_str_equal (line, "function"))
    name->function = g_string_chunk_insert_const (self->texts, rest);
  else if (g_str_equal (line, "at"))
    {
      name->kind = (guint) g_ascii_strtoull (rest, &rest, 16);
      name->address = g_ascii_strtoull (rest, &rest, 16);
      name->number = g_ascii_strtoull (rest, &rest, 16);
      insert (self, name);
    }
}

gboolean
ballast_names_read (BallastNames *self, GBytes *text)
{
  gsize size;
  const char *data = g_bytes_get_data (text, &size), *end;
  BallastName name = { .module = "", .function = "", .file = "" };

  if (size < strlen (HEAD) || memcmp (data, HEAD, strlen (HEAD)) != 0)
    return FALSE;

  for (const char *start = data; (end = memchr (start, '\n', size - (start - data))) != NULL;
       start = end + 1)
    {
      g_autofree char *line = g_strndup (start, end - start);

      read_line (self, line, &name);
    }

  return TRUE;
}

gboolean
ballast_names_read_file (BallastNames *self, const char *path)
{
  g_autoptr (GMappedFile) file = ballast_map_file_with_head (path, HEAD);
  g_autoptr (GBytes) text = file != NULL ? g_mapped_file_get_bytes (file) : NULL;

  return text != NULL && ballast_names_read (self, text);
}
