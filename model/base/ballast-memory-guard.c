/* GLib logs an error before it aborts, and the log handler jumps out of the work first. GLib then
 * takes that thread to be in the middle of logging for good, so it is not used again.
 */

#include "model/base/ballast-memory-guard.h"

#include <glib/gi18n.h>
#include <setjmp.h>

#include "model/base/ballast-error.h"

#define TASK_WORK "ballast-guarded-work"

/* Kept from the work, so that there is some left to tell of its failure. It is never touched. */
#define RESERVE (16 << 20)

typedef struct
{
  void (*work) (gpointer data);
  gpointer data;
  jmp_buf escape;
} Job;

static GPrivate current_job;

static gpointer
run_job (gpointer data)
{
  Job *volatile job = data;

  g_private_set (&current_job, job);
  if (setjmp (job->escape) != 0)
    return NULL;

  job->work (job->data);
  return job;
}

gboolean
ballast_guard_run (void (*work) (gpointer data), gpointer data, GError **error)
{
  Job job = { work, data };
  gpointer reserve = g_try_malloc (RESERVE);
  GThread *thread = reserve != NULL ? g_thread_try_new ("guarded", run_job, &job, NULL) : NULL;
  gboolean is_done = thread != NULL && g_thread_join (thread) != NULL;

  g_free (reserve);
  if (is_done)
    return TRUE;

  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_LIMIT,
                       _ ("There is not enough memory for this. Save your findings and restart "
                          "Ballast with fewer captures, or record a shorter one."));
  return FALSE;
}

static void
do_task (gpointer task)
{
  GTaskThreadFunc work = g_object_get_data (task, TASK_WORK);

  work (task, g_task_get_source_object (task), g_task_get_task_data (task),
        g_task_get_cancellable (task));
}

static void
guard_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (!ballast_guard_run (do_task, task, &error))
    g_task_return_error (task, error);
}

void
ballast_guard_run_task (GTask *task, GTaskThreadFunc work)
{
  g_object_set_data (G_OBJECT (task), TASK_WORK, work);
  g_task_run_in_thread (task, guard_task);
}

gboolean
ballast_guard_catch (GLogLevelFlags level, const char *message)
{
  Job *job = g_private_get (&current_job);

  if (!(level & G_LOG_LEVEL_ERROR) ||
      (strstr (message, "failed to allocate") == NULL && !g_str_has_prefix (message, "No memory")))
    return FALSE;

  if (job != NULL)
    longjmp (job->escape, 1);
  return TRUE;
}
