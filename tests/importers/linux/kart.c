/* Something for perf to record: two threads, a shared leaf and recursion. Build it with -O0. */

#include <pthread.h>
#include <sys/prctl.h>

#define SPIN(millions)                                                                             \
  for (volatile long i = 0; i < (millions) *1000000L; i++)                                         \
  continue

static void
dot (void)
{
  SPIN (8);
}

static void
solve (int depth) /* NOLINT(misc-no-recursion) */
{
  SPIN (3);
  if (depth > 0)
    solve (depth - 1);
  else
    dot ();
}

static void
physics (void)
{
  SPIN (5);
  dot ();
  solve (3);
}

static void
draw (void)
{
  SPIN (6);
  dot ();
}

static void *
load (void *unused)
{
  prctl (PR_SET_NAME, "Track Loader 2");
  SPIN (10);
  dot ();
  return NULL;
}

int
main (void)
{
  pthread_t loader;

  if (pthread_create (&loader, NULL, load, NULL) != 0)
    return 1;

  for (int frame = 0; frame < 3; frame++)
    {
      physics ();
      draw ();
    }

  return pthread_join (loader, NULL);
}
