#include "model/time/ballast-activity.h"

#define STRIDE 128

/* A track, and the work before every STRIDE-th of its samples. */
typedef struct
{
  const BallastTrack *track;
  gint64 *sums;
} Tally;

static void
clear_tally (Tally *self)
{
  g_free (self->sums);
}

static void
clear_thread (BallastThread *self)
{
  g_array_unref (self->tallies);
}

static void
add_track (BallastThread *self, const BallastTrack *track)
{
  Tally tally = { track, g_new (gint64, track->samples.len / STRIDE + 1) };
  gint64 work = 0;

  for (guint32 i = 0; i < track->samples.len; i++)
    {
      if (i % STRIDE == 0)
        tally.sums[i / STRIDE] = work;
      work += ballast_track_get_length (track, i);
    }

  /* The tracks of a thread may overlap, and so add up to any amount. */
  if (work <= G_MAXINT64 - self->work)
    {
      self->work += work;
      g_array_append_val (self->tallies, tally);
    }
  else
    clear_tally (&tally);
}

static int
compare_work (gconstpointer a, gconstpointer b)
{
  const BallastThread *first = a, *second = b;

  return (first->work < second->work) - (first->work > second->work);
}

static void
choose_keys (GArray *threads)
{
  g_autoptr (GHashTable) first_of_name = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < threads->len; i++)
    {
      BallastThread *thread = &g_array_index (threads, BallastThread, i);
      BallastThread *first = g_hash_table_lookup (first_of_name, GUINT_TO_POINTER (thread->name));

      thread->key = first != NULL ? thread->id : thread->name;
      if (first != NULL)
        first->key = first->id;
      else
        g_hash_table_insert (first_of_name, GUINT_TO_POINTER (thread->name), thread);
    }
}

BallastActivity *
ballast_activity_new (BallastCapture *capture)
{
  BallastActivity *self = g_atomic_rc_box_new (BallastActivity);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL); /* by id, from 1 */
  guint n_tracks;
  const BallastTrack *tracks = ballast_capture_get_tracks (capture, &n_tracks);

  self->threads = g_array_new (FALSE, FALSE, sizeof (BallastThread));
  g_array_set_clear_func (self->threads, (GDestroyNotify) clear_thread);
  for (const BallastTrack *track = tracks; track < tracks + n_tracks; track++)
    {
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, GUINT_TO_POINTER (track->id)));

      if (place == 0)
        {
          BallastThread thread = { track->thread, track->id,
                                   .tallies = g_array_new (FALSE, FALSE, sizeof (Tally)) };

          g_array_set_clear_func (thread.tallies, (GDestroyNotify) clear_tally);
          place = g_array_append_val (self->threads, thread)->len;
          g_hash_table_insert (places, GUINT_TO_POINTER (track->id), GUINT_TO_POINTER (place));
        }

      if (!track->is_waiting)
        add_track (&g_array_index (self->threads, BallastThread, place - 1), track);
    }

  g_array_sort (self->threads, compare_work);
  choose_keys (self->threads);
  return self;
}

BallastActivity *
ballast_activity_ref (const BallastActivity *self)
{
  return g_atomic_rc_box_acquire ((BallastActivity *) self);
}

static void
clear_activity (gpointer data)
{
  g_array_unref (((BallastActivity *) data)->threads);
}

void
ballast_activity_unref (BallastActivity *self)
{
  g_atomic_rc_box_release_full (self, clear_activity);
}

static gint64
get_work_before (const Tally *self, gint64 time)
{
  guint32 end = ballast_track_find (self->track, time);
  gint64 work;

  if (end == 0)
    return 0;

  work = self->sums[(end - 1) / STRIDE];
  for (guint32 i = (end - 1) / STRIDE * STRIDE; i < end; i++)
    work += ballast_track_get_length (self->track, i);

  return work - MAX (ballast_track_get_end (self->track, end - 1) - time, 0);
}

gint64
ballast_thread_get_work_before (const BallastThread *self, gint64 time)
{
  gint64 work = 0;

  for (guint i = 0; i < self->tallies->len; i++)
    work += get_work_before (&g_array_index (self->tallies, Tally, i), time);

  return work;
}
