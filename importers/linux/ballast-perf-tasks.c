#include "importers/linux/ballast-perf-tasks.h"

#include <glib/gi18n.h>

#define MAX_MAPS 10000000

typedef struct
{
  BallastStringId name;
  guint32 pid;
  guint32 number; /* BALLAST_NONE until it is sampled */
} Thread;

struct _BallastPerfTasks
{
  BallastRecording *recording;
  BallastBuilder *builder;
  GHashTable *threads;   /* by tid */
  GHashTable *processes; /* a pid to a GTree whose keys are its BallastPerfMaps */
  guint n_maps;
};

BallastPerfTasks *
ballast_perf_tasks_new (BallastRecording *recording, BallastBuilder *builder)
{
  BallastPerfTasks *self = g_new0 (BallastPerfTasks, 1);

  self->recording = recording;
  self->builder = builder;
  self->threads = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->processes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_tree_unref);
  return self;
}

void
ballast_perf_tasks_free (BallastPerfTasks *self)
{
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->processes);
  g_free (self);
}

static Thread *
start_thread (BallastPerfTasks *self, guint32 tid, BallastStringId name)
{
  Thread *thread = g_new (Thread, 1);

  *thread = (Thread){ .name = name, .number = BALLAST_NONE };
  g_hash_table_insert (self->threads, GUINT_TO_POINTER (tid), thread);
  return thread;
}

void
ballast_perf_tasks_rename (BallastPerfTasks *self, guint32 tid, BallastSpan name)
{
  start_thread (self, tid, ballast_builder_intern (self->builder, name));
}

guint32
ballast_perf_tasks_get_thread (BallastPerfTasks *self, guint32 pid, guint32 tid)
{
  Thread *thread = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (tid));

  /* No record names the idle task. */
  if (thread == NULL)
    thread = start_thread (
        self, tid,
        ballast_builder_intern (self->builder, ballast_span (tid == 0 ? "swapper" : "")));

  if (thread->number == BALLAST_NONE || thread->pid != pid)
    {
      thread->pid = pid;
      thread->number = ballast_recording_add_thread (self->recording, tid);
      ballast_recording_name_thread (self->recording, thread->number, pid, thread->name);
    }

  return thread->number;
}

/* Mappings that overlap are equal, which finds them; no two in a tree do. */
static int
compare_maps (gconstpointer a, gconstpointer b, gpointer data)
{
  const BallastPerfMap *first = a, *second = b;

  return (first->start >= second->end) - (first->end <= second->start);
}

static GTree *
start_process (BallastPerfTasks *self, guint32 pid)
{
  GTree *maps = g_tree_new_full (compare_maps, NULL, g_free, NULL);

  g_hash_table_insert (self->processes, GUINT_TO_POINTER (pid), maps);
  return maps;
}

static void
insert (BallastPerfTasks *self, GTree *maps, const BallastPerfMap *map)
{
  BallastPerfMap *copy = g_memdup2 (map, sizeof *map);

  g_tree_insert (maps, copy, copy);
  if (++self->n_maps == MAX_MAPS)
    ballast_builder_fail (self->builder, BALLAST_ERROR_LIMIT,
                          _ ("The recording has more than 10 million mappings. Record fewer "
                             "processes, or for a shorter time."));
}

void
ballast_perf_tasks_fork (BallastPerfTasks *self,
                         guint32 pid,
                         guint32 parent_pid,
                         guint32 tid,
                         guint32 parent_tid)
{
  const Thread *parent = g_hash_table_lookup (self->threads, GUINT_TO_POINTER (parent_tid));
  GTree *inherited = g_hash_table_lookup (self->processes, GUINT_TO_POINTER (parent_pid)), *maps;

  start_thread (self, tid, parent != NULL ? parent->name : BALLAST_STRING_EMPTY);
  if (pid == parent_pid || pid != tid || ballast_builder_has_failed (self->builder))
    return;

  maps = start_process (self, pid);
  for (GTreeNode *node = inherited != NULL ? g_tree_node_first (inherited) : NULL; node != NULL;
       node = g_tree_node_next (node))
    insert (self, maps, g_tree_node_key (node));
}

void
ballast_perf_tasks_map (BallastPerfTasks *self, guint32 pid, BallastPerfMap map)
{
  GTree *maps = g_hash_table_lookup (self->processes, GUINT_TO_POINTER (pid));
  const BallastPerfMap *overlapped;

  if (map.start >= map.end)
    return;
  if (maps == NULL)
    maps = start_process (self, pid);

  while ((overlapped = g_tree_lookup (maps, &map)) != NULL)
    {
      BallastPerfMap below = *overlapped, above = *overlapped;

      g_tree_remove (maps, &below);
      below.end = map.start;
      above.offset += map.end - above.start;
      above.start = map.end;
      if (below.start < below.end)
        insert (self, maps, &below);
      if (above.start < above.end)
        insert (self, maps, &above);
    }

  insert (self, maps, &map);
}

const BallastPerfMap *
ballast_perf_tasks_find_map (BallastPerfTasks *self, guint32 pid, guint64 address)
{
  GTree *maps = g_hash_table_lookup (self->processes, GUINT_TO_POINTER (pid));
  BallastPerfMap byte = { .start = address, .end = address + 1 };

  return maps != NULL && address != G_MAXUINT64 ? g_tree_lookup (maps, &byte) : NULL;
}
