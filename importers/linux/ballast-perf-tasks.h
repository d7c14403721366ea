#pragma once

#include "importers/linux/ballast-perf-modules.h"

G_BEGIN_DECLS

/* The threads and mappings of the recorded machine, as of the latest record. */
typedef struct _BallastPerfTasks BallastPerfTasks;

/* Stands for the kernel, whose mappings all processes share. */
#define BALLAST_PERF_KERNEL_PID G_MAXUINT32

/* Borrows both. */
BallastPerfTasks *ballast_perf_tasks_new (BallastRecording *recording, BallastBuilder *builder);
void ballast_perf_tasks_free (BallastPerfTasks *self);

void ballast_perf_tasks_rename (BallastPerfTasks *self, guint32 tid, BallastSpan name);
void ballast_perf_tasks_fork (BallastPerfTasks *self,
                              guint32 pid,
                              guint32 parent_pid,
                              guint32 tid,
                              guint32 parent_tid);

/* The recording's number for the thread under its present name. */
guint32 ballast_perf_tasks_get_thread (BallastPerfTasks *self, guint32 pid, guint32 tid);

/* Replaces what @map overlaps. */
void ballast_perf_tasks_map (BallastPerfTasks *self, guint32 pid, BallastPerfMap map);

/* NULL if there is none. Valid until the next change. */
const BallastPerfMap *
ballast_perf_tasks_find_map (BallastPerfTasks *self, guint32 pid, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPerfTasks, ballast_perf_tasks_free)

G_END_DECLS
