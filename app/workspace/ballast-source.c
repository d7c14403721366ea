#include "app/workspace/ballast-source.h"

#include "importers/ballast-folder.h"
#include "importers/open/ballast-import.h"
#include "model/ballast-memory-guard.h"
#include "model/ballast-releasing.h"
#include "model/review/ballast-review.h"

#define PROGRESS_INTERVAL_MS 100
#define PRIORITY_OF_REDRAWING (G_PRIORITY_HIGH_IDLE + 20)

/* What a loading thread may touch. */
typedef struct
{
  GFile *file;
  GBytes *text;
  GHashTable *choices;
  GStrv symbols;
  gint progress;
  char *stamp;
  BallastNames *names;
} Load;

struct _BallastSource
{
  GObject parent_instance;

  GFile *file; /* one of these two */
  GBytes *text;
  GHashTable *choices;
  GStrv symbols;
  gboolean is_log; /* a .br file, which may be a part of a folder's */
  char *label;
  char *sort_key;    /* of the label; NULL until wanted */
  char *twin_choice; /* the value that makes it another reading of its file, or NULL */

  BallastCapture *capture;
  char *stamp;
  BallastNames *names;
  char *error;
  GTask *task;
  guint progress_timer;
};

G_DEFINE_FINAL_TYPE (BallastSource, ballast_source, G_TYPE_OBJECT)

static void
emit_changed (BallastSource *self)
{
  g_signal_emit_by_name (self, "changed");
}

/* A file of a log folder is named for the folder: its own name is only a number. */
static char *
dup_label (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (folder != NULL && ballast_file_has_suffix (file, ".br") &&
      name[strspn (name, "0123456789")] == '.')
    {
      g_free (name);
      name = g_file_get_basename (folder);
    }

  return ballast_dup_printable (ballast_span (name));
}

BallastSource *
ballast_source_new_for_file (GFile *file)
{
  BallastSource *self = g_object_new (BALLAST_TYPE_SOURCE, NULL);

  self->file = g_object_ref (file);
  self->is_log = ballast_file_has_suffix (file, ".br");
  self->label = dup_label (file);
  return self;
}

BallastSource *
ballast_source_new_for_text (GBytes *text, const char *label)
{
  BallastSource *self = g_object_new (BALLAST_TYPE_SOURCE, NULL);

  self->text = g_bytes_ref (text);
  self->label = g_strdup (label);
  return self;
}

BallastSource *
ballast_source_new_twin (BallastSource *self, const char *option, const char *value)
{
  BallastSource *twin = self->file != NULL ? ballast_source_new_for_file (self->file)
                                           : ballast_source_new_for_text (self->text, self->label);

  twin->twin_choice = g_strdup (value);
  g_hash_table_insert (twin->choices, g_strdup (option), g_strdup (value));
  return twin;
}

static gboolean
has_part (BallastSource *self, GFile *file)
{
  const char *files =
      self->capture != NULL ? ballast_capture_get_property (self->capture, "files") : NULL;
  g_auto (GStrv) names = g_strsplit (files != NULL ? files : "", ", ", -1);
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (folder == NULL)
    return FALSE;

  return g_file_equal (self->file, folder) || (g_file_has_parent (self->file, folder) &&
                                               g_strv_contains ((const char *const *) names, name));
}

gboolean
ballast_source_is_same (BallastSource *self, BallastSource *other)
{
  if (self == other)
    return TRUE;
  if (g_strcmp0 (self->twin_choice, other->twin_choice) != 0)
    return FALSE;
  if (self->text != NULL && other->text != NULL)
    return g_str_equal (self->label, other->label) && g_bytes_equal (self->text, other->text);
  if (self->file == NULL || other->file == NULL)
    return FALSE;

  return g_file_equal (self->file, other->file) ||
         (other->is_log && has_part (self, other->file)) ||
         (self->is_log && has_part (other, self->file));
}

static const char *
get_sort_key (BallastSource *self)
{
  if (self->sort_key == NULL)
    self->sort_key = g_utf8_collate_key_for_filename (self->label, -1);

  return self->sort_key;
}

int
ballast_source_compare (BallastSource *self, BallastSource *other)
{
  return strcmp (get_sort_key (self), get_sort_key (other));
}

static void
free_load (gpointer data)
{
  Load *load = data;

  g_clear_object (&load->file);
  g_bytes_unref (load->text);
  g_hash_table_unref (load->choices);
  g_strfreev (load->symbols);
  g_free (load->stamp);
  g_clear_pointer (&load->names, ballast_names_unref);
  g_free (load);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  BallastImportOptions options = { .choices = load->choices,
                                   .symbol_paths = (const char *const *) load->symbols,
                                   .cancellable = cancellable,
                                   .progress = &load->progress,
                                   .found_names = load->names };
  g_autoptr (GInputStream) stream =
      load->text != NULL ? g_memory_input_stream_new_from_bytes (load->text) : NULL;
  GError *error = NULL;
  BallastCapture *capture;

  load->stamp = load->file != NULL ? ballast_import_dup_stamp (load->file) : NULL;
  capture = stream != NULL ? ballast_import_stream (stream, &options, &error)
                           : ballast_import_file (load->file, &options, &error);

  if (capture == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  ballast_trim_after (capture);
  g_task_return_pointer (task, capture, g_object_unref);
}

static void
stop_loading (BallastSource *self)
{
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));

  g_clear_object (&self->task);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  BallastSource *self = BALLAST_SOURCE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (BallastCapture) capture = g_task_propagate_pointer (G_TASK (result), &error);

  if (G_TASK (result) != self->task)
    return;

  /* A choice that the file no longer offers must not make every reload fail. */
  if (g_error_matches (error, BALLAST_ERROR, BALLAST_ERROR_OPTION) &&
      g_hash_table_size (self->choices) > 0 && self->twin_choice == NULL)
    {
      g_hash_table_unref (self->choices);
      self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      ballast_source_load (self);
      return;
    }

  stop_loading (self);
  if (capture != NULL)
    {
      Load *load = g_task_get_task_data (G_TASK (result));

      ballast_release_later (self->capture, g_object_unref);
      self->capture = g_steal_pointer (&capture);
      ballast_text_set (&self->stamp, load->stamp);
      g_clear_pointer (&self->names, ballast_names_unref);
      self->names = g_steal_pointer (&load->names);
    }
  self->error = error != NULL ? g_utf8_make_valid (error->message, -1) : NULL;
  emit_changed (self);
}

static gboolean
on_progress_timer (gpointer self)
{
  g_signal_emit_by_name (self, "progress");
  return G_SOURCE_CONTINUE;
}

void
ballast_source_load (BallastSource *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Load *load = g_new0 (Load, 1);

  stop_loading (self);
  g_clear_pointer (&self->error, g_free);

  g_set_object (&load->file, self->file);
  load->text = self->text != NULL ? g_bytes_ref (self->text) : NULL;
  load->choices = g_hash_table_ref (self->choices);
  load->symbols = g_strdupv (self->symbols);
  load->names = ballast_names_new ();

  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_timer, self);
  self->task = g_task_new (self, cancellable, on_loaded, NULL);
  g_task_set_task_data (self->task, load, free_load);

  /* Behind other tasks, so that a dropped folder does not hold up the picture. Its result comes
   * at the same priority, where it takes turns with redrawing: either would starve a lower one.
   */
  g_task_set_priority (self->task, PRIORITY_OF_REDRAWING);
  ballast_guard_run_task (self->task, load_in_thread);
  emit_changed (self);
}

void
ballast_source_cancel (BallastSource *self)
{
  if (self->task == NULL)
    return;

  stop_loading (self);
  if (self->capture == NULL)
    self->error = g_strdup (_ ("Loading was cancelled."));
  emit_changed (self);
}

GHashTable *
ballast_source_get_choices (BallastSource *self)
{
  return self->choices;
}

static gboolean
choice_differs (gpointer option, gpointer value, gpointer choices)
{
  return g_strcmp0 (value, g_hash_table_lookup (choices, option)) != 0;
}

gboolean
ballast_source_has_choices (BallastSource *self, GHashTable *choices)
{
  return g_hash_table_size (self->choices) == g_hash_table_size (choices) &&
         g_hash_table_find (choices, choice_differs, self->choices) == NULL;
}

void
ballast_source_set_choices (BallastSource *self, GHashTable *choices)
{
  g_autoptr (GHashTable) old = self->choices;

  /* A new table, since a thread may be reading the old one. */
  self->choices = g_hash_table_new_similar (old);
  ballast_choices_copy (choices, self->choices);
}

void
ballast_source_choose (BallastSource *self, const char *option, const char *value)
{
  ballast_source_set_choices (self, self->choices);
  g_hash_table_insert (self->choices, g_strdup (option), g_strdup (value));
  ballast_source_load (self);
}

GBytes *
ballast_source_get_text (BallastSource *self)
{
  return self->text;
}

GStrv
ballast_source_get_symbols (BallastSource *self)
{
  return self->symbols;
}

void
ballast_source_add_symbols (BallastSource *self, GStrv paths)
{
  for (; paths != NULL && *paths != NULL; paths++)
    ballast_list_add (&self->symbols, *paths);
}

const char *
ballast_source_get_label (BallastSource *self)
{
  return self->label;
}

void
ballast_source_set_label (BallastSource *self, const char *label)
{
  char *printable = ballast_dup_printable (ballast_span (label));

  g_free (self->label);
  self->label = printable;
  g_clear_pointer (&self->sort_key, g_free);
  emit_changed (self);
  g_signal_emit_by_name (self, "renamed");
}

GFile *
ballast_source_get_file (BallastSource *self)
{
  return self->file;
}

BallastCapture *
ballast_source_get_capture (BallastSource *self)
{
  return self->capture;
}

const char *
ballast_source_get_stamp (BallastSource *self)
{
  return self->stamp;
}

BallastNames *
ballast_source_get_names (BallastSource *self)
{
  return self->names;
}

const char *
ballast_source_get_error (BallastSource *self)
{
  return self->error;
}

gboolean
ballast_source_is_loading (BallastSource *self)
{
  return self->task != NULL;
}

double
ballast_source_get_progress (BallastSource *self)
{
  return self->task != NULL
             ? g_atomic_int_get (&((Load *) g_task_get_task_data (self->task))->progress) / 1000.0
             : 1;
}

static void
ballast_source_finalize (GObject *object)
{
  BallastSource *self = BALLAST_SOURCE (object);

  g_clear_object (&self->file);
  ballast_release_later (self->capture, g_object_unref);
  g_bytes_unref (self->text);
  g_hash_table_unref (self->choices);
  g_strfreev (self->symbols);
  g_free (self->label);
  g_free (self->sort_key);
  g_free (self->stamp);
  g_clear_pointer (&self->names, ballast_names_unref);
  g_free (self->error);
  g_free (self->twin_choice);

  G_OBJECT_CLASS (ballast_source_parent_class)->finalize (object);
}

static void
ballast_source_class_init (BallastSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_source_finalize;

  g_signal_new ("changed", BALLAST_TYPE_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("renamed", BALLAST_TYPE_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("progress", BALLAST_TYPE_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
ballast_source_init (BallastSource *self)
{
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
