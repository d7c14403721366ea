/* A game loop with planted hitches, to be recorded with perf.
 *
 * Usage: regatta SEED PACE HITCHES [SIDE]
 *   PACE     vsync, uncapped, jittery (frames of uneven cost) or flat (one function)
 *   HITCHES  how many
 *   SIDE     baker (a thread that is always slow) or menu (another scene for a while)
 *
 * Prints each hitch's cause, start and end, in nanoseconds of CLOCK_MONOTONIC.
 */

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define N_FRAMES 240
#define FRAME_NS 16666667
#define SECOND 1000000000

#define APART __attribute__ ((noinline))

/* A macro, so that the samples fall in the function that spins. In registers, each turn takes the
 * same time wherever its code lies.
 */
#define SPIN(ms)                                                                                   \
  for (register uint64_t left = (uint64_t) (spins_per_ms * (ms)), noise = 1; left > 0; left--)     \
    {                                                                                              \
      noise *= noise * noise + 2;                                                                  \
    }

static double spins_per_ms = 1e6;
static atomic_int is_over;

static int64_t
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (int64_t) now.tv_sec * SECOND + now.tv_nsec;
}

static void
sleep_until (int64_t time)
{
  struct timespec until = { time / SECOND, time % SECOND };

  clock_nanosleep (CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

APART static void
calibrate (void)
{
  int64_t start = read_clock (CLOCK_THREAD_CPUTIME_ID);

  SPIN (30);
  spins_per_ms *= 30e6 / (double) (read_clock (CLOCK_THREAD_CPUTIME_ID) - start);
}

#define WORK(name)                                                                                 \
  APART static void name (double ms) { SPIN (ms); }

WORK (float_hulls)
WORK (open_node)
WORK (close_node)
WORK (cull_waves)
WORK (draw_sails)
WORK (read_number)
WORK (read_string)
WORK (mark_objects)
WORK (decode_texture)
WORK (draw_menu)
WORK (play_jingle)
WORK (bake_tile)
WORK (tick)

APART static void
plot_course (double ms)
{
  for (int i = 0; i < (int) (ms * 10); i++)
    {
      open_node (0.05);
      close_node (0.05);
    }
}

APART static void
parse_chart (double ms)
{
  for (int i = 0; i < (int) ms; i++)
    {
      read_number (0.3);
      read_string (0.3);
      SPIN (0.4);
    }
}

APART static void
render (double scale)
{
  cull_waves (scale);
  draw_sails (2 * scale);
}

APART static void
hitch (long kind, double ms)
{
  static const char *const causes[] = { "parse_chart", "mark_objects", "decode_texture",
                                        "plot_course" };
  void (*const works[]) (double) = { parse_chart, mark_objects, decode_texture, plot_course };
  int64_t start = read_clock (CLOCK_MONOTONIC);

  works[kind](ms);
  printf ("%s %lld %lld\n", causes[kind], (long long) start,
          (long long) read_clock (CLOCK_MONOTONIC));
}

APART static void
run_frame (const char *pace, double excess)
{
  double scale = strcmp (pace, "jittery") == 0 ? 0.5 + 1.3 * drand48 () : 1;
  int is_flat = strcmp (pace, "flat") == 0;

  if (is_flat)
    tick (5);
  else
    {
      float_hulls (1.7 * scale);
      plot_course (1.3 * scale);
    }

  if (excess > 0)
    hitch (lrand48 () % 4, excess);
  if (!is_flat)
    render (scale);
}

static void *
bake (void *unused)
{
  while (!is_over)
    {
      bake_tile (40);
      sleep_until (read_clock (CLOCK_MONOTONIC) + 60000000);
    }

  return unused;
}

int
main (int argc, char *argv[])
{
  const char *side = argc > 4 ? argv[4] : "";
  double excesses[N_FRAMES] = { 0 };
  long n_hitches;
  pthread_t baker = 0;
  int64_t due;

  if (argc < 4)
    return 2;

  srand48 (strtol (argv[1], NULL, 10));
  n_hitches = strtol (argv[3], NULL, 10);
  for (long i = 0; i < n_hitches; i++)
    excesses[20 + i * 200 / n_hitches + lrand48 () % 10] = 30 + 120 * drand48 () * drand48 ();

  calibrate ();
  if (strcmp (side, "baker") == 0)
    pthread_create (&baker, NULL, bake, NULL);

  due = read_clock (CLOCK_MONOTONIC);
  for (int frame = 0; frame < N_FRAMES; frame++)
    {
      if (strcmp (side, "menu") == 0 && frame >= 160 && frame < 210)
        {
          draw_menu (4);
          play_jingle (1);
        }
      else
        run_frame (argv[2], excesses[frame]);

      while (due <= read_clock (CLOCK_MONOTONIC))
        due += FRAME_NS;
      if (strcmp (argv[2], "uncapped") != 0)
        sleep_until (due);
    }

  is_over = 1;
  if (strcmp (side, "baker") == 0)
    pthread_join (baker, NULL);
  return 0;
}
