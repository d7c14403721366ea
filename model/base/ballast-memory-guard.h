#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* GLib's allocators abort when memory runs out. In guarded work, they end only that work. */

/* Runs @work on a thread of its own, and waits. FALSE if it ran out of memory. Nothing is cleaned
 * up then, since it may be half built: what the work held stays taken, locks included.
 */
gboolean ballast_guard_run (void (*work) (gpointer data), gpointer data, GError **error);

/* g_task_run_in_thread(), where running out of memory is the task's error. */
void ballast_guard_run_task (GTask *task, GTaskThreadFunc work);

/* For the program's log handler. Whether this message tells of a lack of memory; if the
 * thread is guarded, it does not return.
 */
gboolean ballast_guard_catch (GLogLevelFlags level, const char *message);

G_END_DECLS
