#include "importers/recording/ballast-waits.h"

gboolean
ballast_apple_is_wait (BallastSpan name)
{
  static const char *const waits[] = {
    "mach_msg_trap",
    "mach_msg2_trap",
    "mach_msg_overwrite_trap",
    "mach_wait_until",
    "semaphore_wait_trap",
    "semaphore_timedwait_trap",
    "semaphore_wait_signal_trap",
    "semaphore_timedwait_signal_trap",
    "semwait_signal",
    "semwait_signal_nocancel",
    "psynch_cvwait",
    "psynch_mutexwait",
    "psynch_rw_rdlock",
    "psynch_rw_wrlock",
    "ulock_wait",
    "ulock_wait2",
    "workq_kernreturn",
    "sem_wait",
    "sigsuspend",
    "sigsuspend_nocancel",
    "sigwait",
    "wait4",
    "kevent",
    "kevent64",
    "kevent_id",
    "kevent_qos",
    "select",
    "select$DARWIN_EXTSN",
    "pselect",
    "poll",
    "accept",
  };

  ballast_span_eat (&name, "__");
  for (guint i = 0; i < G_N_ELEMENTS (waits); i++)
    if (ballast_span_is (name, waits[i]))
      return TRUE;

  return FALSE;
}

gboolean
ballast_stack_is_wait (BallastBuilder *builder, BallastStackId stack)
{
  static const char *const waits[] = {
    "(idle)",
    /* Linux and Android */
    "clock_nanosleep",
    "epoll_pwait",
    "epoll_wait",
    "futex_abstimed_wait_common",
    "futex_wait",
    "lll_lock_wait",
    "nanosleep",
    "ppoll",
    "pthread_cond_timedwait",
    "pthread_cond_wait",
    /* Windows */
    "DelayExecution",
    "RemoveIoCompletion",
    "UserMsgWaitForMultipleObjectsEx",
    "WaitForAlertByThreadId",
    "WaitForMultipleObjects",
    "WaitForSingleObject",
    "WaitForWorkViaWorkerFactory",
  };
  const BallastStacks *stacks = ballast_builder_get_stacks (builder);
  BallastFrameId frame = stacks->stacks.items[stack].frame;
  BallastSpan name = ballast_builder_get_span (builder, stacks->frames.items[frame].name);

  ballast_span_cut (name, "@", &name, NULL);
  if (ballast_apple_is_wait (name))
    return TRUE;

  if (!ballast_span_eat (&name, "__") && !ballast_span_eat (&name, "Nt"))
    ballast_span_eat (&name, "Zw");
  for (guint i = 0; i < G_N_ELEMENTS (waits); i++)
    if (ballast_span_is (name, waits[i]))
      return TRUE;

  return FALSE;
}
