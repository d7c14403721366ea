#include "app/workspace/ballast-source.h"

#include "importers/io/ballast-folder.h"
#include "importers/open/ballast-import.h"
#include "model/base/ballast-memory-guard.h"
#include "model/base/ballast-observable.h"
#include "model/capture/ballast-moments.h"
#include "model/capture/ballast-releasing.h"
#include "model/review/ballast-review.h"

#define PROGRESS_INTERVAL_MS 100
#define PRIORITY_OF_REDRAWING (G_PRIORITY_HIGH_IDLE + 20)

struct _BallastSource
{
  GObject parent_instance;

  GFile *file; /* one of these three */
  GBytes *text;
  GInputStream *stream;
  GHashTable *choices;
  GStrv symbols;
  BallastShelf *shelf;
  gboolean splits;
  gboolean has_company;
  gboolean is_log; /* a .br file, which may be a part of a folder's */
  char *name;
  char *label;
  char *sort_key;    /* of the label; NULL until wanted */
  char *twin_choice; /* the value that makes it another reading of its file, or NULL */

  BallastReading *reading; /* the latest that gave a capture; never NULL */
  GPtrArray *members;      /* of BallastReading, or NULL */
  GError *error;
  gboolean is_noticed; /* its reading, by ballast_source_take_news() */
  guint n_noticed;
  GTask *task;
  guint progress_timer;
};

G_DEFINE_FINAL_TYPE (BallastSource, ballast_source, G_TYPE_OBJECT)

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
  g_autofree char *parse_name = g_file_get_parse_name (file);

  self->file = g_object_ref (file);
  self->is_log = ballast_file_has_suffix (file, ".br");
  self->label = dup_label (file);
  self->name = g_utf8_make_valid (parse_name, -1);
  return self;
}

BallastSource *
ballast_source_new_for_text (GBytes *text, const char *label)
{
  BallastSource *self = g_object_new (BALLAST_TYPE_SOURCE, NULL);

  self->text = g_bytes_ref (text);
  self->label = g_strdup (label);
  self->name = g_strdup (label);
  return self;
}

BallastSource *
ballast_source_new_for_stream (GInputStream *stream, const char *name)
{
  BallastSource *self = g_object_new (BALLAST_TYPE_SOURCE, NULL);

  self->stream = g_object_ref (stream);
  self->label = g_strdup (name);
  self->name = g_strdup (name);
  return self;
}

static BallastSource *
new_variant (BallastSource *self, const char *option, const char *value)
{
  BallastSource *variant = g_object_new (BALLAST_TYPE_SOURCE, NULL);

  g_set_object (&variant->file, self->file);
  g_set_object (&variant->stream, self->stream);
  g_set_object (&variant->shelf, self->shelf);
  variant->text = self->text != NULL ? g_bytes_ref (self->text) : NULL;
  variant->symbols = g_strdupv (self->symbols);
  variant->has_company = self->has_company;
  variant->name = g_strdup (self->name);
  variant->label = g_strdup (self->label);
  ballast_source_set_choices (variant, self->choices);
  ballast_source_set_choice (variant, option, value);
  return variant;
}

BallastSource *
ballast_source_new_twin (BallastSource *self, const char *option, const char *value)
{
  BallastSource *twin = new_variant (self, option, value);

  twin->twin_choice = g_strdup (value);
  return twin;
}

/* A failure leaves the capture that was there. */
static void
adopt (BallastSource *self, const BallastReading *reading)
{
  g_clear_error (&self->error);
  if (reading->error != NULL)
    {
      g_autofree char *message = g_utf8_make_valid (reading->error->message, -1);

      self->error = g_error_new_literal (reading->error->domain, reading->error->code, message);
      return;
    }

  ballast_release_later (g_steal_pointer (&self->reading->capture), g_object_unref);
  ballast_reading_free (self->reading);
  self->reading = ballast_reading_copy (reading);
  self->is_noticed = FALSE;
}

BallastSource *
ballast_source_new_moment (BallastSource *whole, const char *moment)
{
  BallastSource *self = ballast_source_new_twin (whole, BALLAST_MOMENT_OPTION, moment);

  adopt (self, whole->reading);
  g_object_unref (self->reading->capture);
  self->reading->capture =
      ballast_capture_choose_moment (whole->reading->capture, moment, &self->error);
  if (self->error != NULL)
    g_clear_pointer (&self->reading->summary, ballast_summary_unref);
  return self;
}

void
ballast_source_allow_splitting (BallastSource *self)
{
  self->splits = self->has_company = TRUE;
}

BallastSource *
ballast_source_new_member (BallastSource *whole, const char *member)
{
  BallastSource *self = new_variant (whole, BALLAST_MEMBER_OPTION, member);
  const char *number = g_str_has_prefix (member, BALLAST_FAILED_MEMBER)
                           ? member + strlen (BALLAST_FAILED_MEMBER)
                           : member;
  gboolean is_number = number[strspn (number, "0123456789")] == '\0';

  g_free (self->name);
  g_free (self->label);
  self->name = g_strjoin ("#", whole->name, member, NULL);
  self->label = is_number ? g_strjoin (" #", whole->label, member, NULL) : g_strdup (member);
  return self;
}

GPtrArray *
ballast_source_take_members (BallastSource *self)
{
  g_autoptr (GPtrArray) readings = g_steal_pointer (&self->members);
  GPtrArray *members = readings != NULL ? g_ptr_array_new_with_free_func (g_object_unref) : NULL;

  self->splits = FALSE;
  for (guint i = 0; readings != NULL && i < readings->len; i++)
    {
      const BallastReading *reading = readings->pdata[i];

      g_ptr_array_add (members, ballast_source_new_member (self, reading->member));
      adopt (members->pdata[i], reading);
    }

  return members;
}

static const char *
get_member (BallastSource *self)
{
  return g_hash_table_lookup (self->choices, BALLAST_MEMBER_OPTION);
}

gboolean
ballast_source_is_member (BallastSource *self)
{
  return get_member (self) != NULL;
}

static gboolean
has_part (BallastSource *self, GFile *file)
{
  BallastCapture *capture = self->reading->capture;
  const char *const *names =
      capture != NULL ? ballast_capture_get_names (capture, BALLAST_FACT_FILES) : NULL;
  g_autofree char *name = g_file_get_basename (file);
  g_autoptr (GFile) folder = g_file_get_parent (file);

  if (folder == NULL)
    return FALSE;

  return g_file_equal (self->file, folder) ||
         (g_file_has_parent (self->file, folder) && names != NULL && g_strv_contains (names, name));
}

gboolean
ballast_source_is_same (BallastSource *self, BallastSource *other)
{
  if (self == other)
    return TRUE;
  if (g_strcmp0 (self->twin_choice, other->twin_choice) != 0 ||
      g_strcmp0 (get_member (self), get_member (other)) != 0)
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

static BallastLoad *
new_load (BallastSource *self, gboolean is_reviewable)
{
  BallastLoad fields = { .choices = g_hash_table_ref (self->choices),
                         .symbols = g_strdupv (self->symbols),
                         .splits = self->splits,
                         .outlines = self->has_company || is_reviewable,
                         .is_reviewable = is_reviewable };

  g_set_object (&fields.file, self->file);
  g_set_object (&fields.stream, self->stream);
  g_set_object (&fields.shelf, self->shelf);
  if (self->text != NULL)
    fields.stream = g_memory_input_stream_new_from_bytes (self->text);

  return ballast_load_new (fields);
}

static void
adopt_all (BallastSource *self, GPtrArray *readings)
{
  guint first = 0;

  while (first + 1 < readings->len && ((BallastReading *) readings->pdata[first])->error != NULL)
    first++;

  adopt (self, readings->pdata[first]);
  g_clear_pointer (&self->members, g_ptr_array_unref);
  if (readings->len > 1)
    self->members = g_ptr_array_ref (readings);
}

void
ballast_source_read (BallastSource *self)
{
  g_autoptr (BallastLoad) load = new_load (self, FALSE);
  g_autoptr (GPtrArray) readings = ballast_load_run (load, NULL);

  adopt_all (self, readings);
}

void
ballast_source_drop_capture (BallastSource *self)
{
  if (self->file != NULL && !ballast_source_is_member (self) &&
      !self->reading->summary->lists_leaks &&
      g_file_query_file_type (self->file, G_FILE_QUERY_INFO_NONE, NULL) != G_FILE_TYPE_SPECIAL)
    g_clear_object (&self->reading->capture);
}

gboolean
ballast_source_restore_capture (BallastSource *self, GError **error)
{
  if (self->reading->capture == NULL)
    ballast_source_read (self);
  if (self->reading->capture == NULL)
    g_propagate_prefixed_error (error, g_error_copy (self->error), "%s: ", self->name);

  return self->reading->capture != NULL;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer load, GCancellable *cancellable)
{
  g_task_return_pointer (task, ballast_load_run (load, cancellable),
                         (GDestroyNotify) g_ptr_array_unref);
}

static void
stop_loading (BallastSource *self)
{
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));

  g_clear_object (&self->task);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
}

void
ballast_source_take_reading_of (BallastSource *self, BallastSource *other)
{
  stop_loading (self);
  adopt (self, other->error != NULL ? &(BallastReading){ .error = other->error } : other->reading);
  ballast_object_changed (self);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  BallastSource *self = BALLAST_SOURCE (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) readings = g_task_propagate_pointer (G_TASK (result), &error);

  if (G_TASK (result) != self->task)
    return;

  if (readings != NULL)
    adopt_all (self, readings);
  else
    adopt (self, &(BallastReading){ .error = error });

  /* A choice that the file no longer offers must not make every reload fail. */
  if (g_error_matches (self->error, BALLAST_ERROR, BALLAST_ERROR_OPTION) &&
      g_hash_table_size (self->choices) > 0 && self->twin_choice == NULL &&
      !ballast_source_is_member (self))
    {
      g_hash_table_unref (self->choices);
      self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      ballast_source_load (self);
      return;
    }

  stop_loading (self);
  ballast_object_changed (self);
}

static gboolean
on_progress_timer (gpointer self)
{
  g_object_notify (self, "progress");
  return G_SOURCE_CONTINUE;
}

void
ballast_source_load (BallastSource *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  BallastLoad *load = new_load (self, TRUE);

  stop_loading (self);
  g_clear_error (&self->error);

  self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_timer, self);
  self->task = g_task_new (self, cancellable, on_loaded, NULL);
  g_task_set_task_data (self->task, load, (GDestroyNotify) ballast_load_free);

  /* Behind other tasks, so that a dropped folder does not hold up the picture. Its result comes
   * at the same priority, where it takes turns with redrawing: either would starve a lower one.
   */
  g_task_set_priority (self->task, PRIORITY_OF_REDRAWING);
  ballast_guard_run_task (self->task, load_in_thread);
  ballast_object_changed (self);
}

void
ballast_source_cancel (BallastSource *self)
{
  if (self->task == NULL)
    return;

  stop_loading (self);
  if (self->reading->capture == NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                         _ ("Loading was cancelled."));
  ballast_object_changed (self);
}

GHashTable *
ballast_source_get_choices (BallastSource *self)
{
  return self->choices;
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
ballast_source_set_choice (BallastSource *self, const char *option, const char *value)
{
  ballast_source_set_choices (self, self->choices);
  g_hash_table_insert (self->choices, g_strdup (option), g_strdup (value));
}

void
ballast_source_choose (BallastSource *self, const char *option, const char *value)
{
  ballast_source_set_choice (self, option, value);
  ballast_source_load (self);
}

void
ballast_source_set_shelf (BallastSource *self, BallastShelf *shelf)
{
  g_set_object (&self->shelf, shelf);
}

const char *
ballast_source_get_name (BallastSource *self)
{
  return self->name;
}

void
ballast_source_set_name (BallastSource *self, const char *name)
{
  g_free (self->name);
  self->name = ballast_dup_printable (ballast_span (name));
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
  ballast_object_changed (self);
  g_object_notify (G_OBJECT (self), "label");
}

GFile *
ballast_source_get_file (BallastSource *self)
{
  return self->file;
}

BallastCapture *
ballast_source_get_capture (BallastSource *self)
{
  return self->reading->capture;
}

const BallastSummary *
ballast_source_get_summary (BallastSource *self)
{
  return self->reading->summary;
}

const GError *
ballast_source_get_failure (BallastSource *self)
{
  return self->error;
}

gboolean
ballast_source_is_read (BallastSource *self)
{
  return self->reading->summary != NULL || self->error != NULL;
}

const char *
ballast_source_get_stamp (BallastSource *self)
{
  return self->reading->stamp;
}

BallastNames *
ballast_source_get_names (BallastSource *self)
{
  return self->reading->names;
}

const char *
ballast_source_get_error (BallastSource *self)
{
  return self->error != NULL ? self->error->message : NULL;
}

gboolean
ballast_source_is_loading (BallastSource *self)
{
  return self->task != NULL;
}

gboolean
ballast_source_take_news (BallastSource *self)
{
  if (self->file == NULL || self->task != NULL || self->is_noticed)
    return FALSE;

  self->n_noticed++;
  return self->is_noticed = TRUE;
}

gboolean
ballast_source_is_reloaded (BallastSource *self)
{
  return self->n_noticed > 1;
}

double
ballast_source_get_progress (BallastSource *self)
{
  return self->task != NULL
             ? g_atomic_int_get (&((BallastLoad *) g_task_get_task_data (self->task))->progress) /
                   1000.0
             : 1;
}

static void
ballast_source_finalize (GObject *object)
{
  BallastSource *self = BALLAST_SOURCE (object);

  g_clear_object (&self->stream);
  g_clear_object (&self->shelf);
  ballast_release_later (g_steal_pointer (&self->reading->capture), g_object_unref);
  ballast_reading_free (self->reading);
  g_clear_pointer (&self->members, g_ptr_array_unref);
  g_bytes_unref (self->text);
  g_hash_table_unref (self->choices);
  g_strfreev (self->symbols);
  g_free (self->sort_key);
  g_free (self->name);
  g_clear_error (&self->error);
  g_free (self->twin_choice);
  ballast_object_finalize (object);
}

static void
ballast_source_class_init (BallastSourceClass *klass)
{
  const BallastObservable properties[] = {
    { "label", G_TYPE_STRING, offsetof (BallastSource, label), .set = ballast_source_set_label },
    { "file", G_TYPE_FILE, offsetof (BallastSource, file) },
    { "capture", BALLAST_TYPE_CAPTURE, .get = ballast_source_get_capture },
    { "error", G_TYPE_STRING, .get = ballast_source_get_error },
    { "loading", G_TYPE_BOOLEAN, .get = ballast_source_is_loading },
    { "progress", G_TYPE_DOUBLE, .get = ballast_source_get_progress },
    { NULL },
  };

  ballast_class_add_properties (klass, properties);
  G_OBJECT_CLASS (klass)->finalize = ballast_source_finalize;
  g_signal_new ("changed", BALLAST_TYPE_SOURCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
ballast_source_init (BallastSource *self)
{
  self->reading = g_new0 (BallastReading, 1);
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
