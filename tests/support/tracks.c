#include "tests/support/tracks.h"

#include "model/capture/ballast-samples.h"

static gint64
get_share (BallastCapture *excerpt, guint metric, BallastRecordId record_of_whole)
{
  BallastRecordId record = ballast_capture_follow_record (excerpt, record_of_whole);

  return record != BALLAST_NONE ? ballast_capture_get_record_values (excerpt, metric)[record] : 0;
}

static void
assert_parts_add_up (BallastCapture *capture, BallastRange range, gboolean is_all)
{
  g_autoptr (BallastCapture) inside =
      ballast_capture_dup_excerpt (capture, &(BallastExcerpt){ TRUE, range });
  g_autoptr (BallastCapture) outside =
      ballast_capture_dup_excerpt (capture, &(BallastExcerpt){ TRUE, range, TRUE });

  for (guint metric = 0; metric < ballast_capture_get_n_metrics (capture); metric++)
    for (BallastRecordId record = 0; ballast_capture_has_times (capture, metric) &&
                                     record < ballast_capture_get_n_records (capture);
         record++)
      g_assert_cmpint (get_share (inside, metric, record) +
                           (is_all ? 0 : get_share (outside, metric, record)),
                       ==, ballast_capture_get_record_values (capture, metric)[record]);
}

static void
assert_track_is_sound (BallastCapture *capture, const BallastTrack *track)
{
  guint threads = ballast_capture_find_attribute (capture, "thread");
  guint ids = ballast_capture_find_attribute (capture, "tid");

  g_assert_cmpuint (threads, !=, BALLAST_NONE);
  g_assert_cmpuint (track->thread, !=, BALLAST_STRING_EMPTY);
  g_assert_cmpuint (track->samples.len, >, 0);
  g_assert_true (track->is_sliced || track->tick > 0);
  for (guint32 i = 0; i < track->samples.len; i++)
    {
      BallastSample sample = track->samples.items[i];

      g_assert_cmpuint (sample.record, <, ballast_capture_get_n_records (capture));
      g_assert_cmpuint (ballast_capture_get_record_texts (capture, threads)[sample.record], ==,
                        track->thread);
      g_assert_cmpuint (ballast_capture_get_record_texts (
                            capture, ids != BALLAST_NONE ? ids : threads)[sample.record],
                        ==, track->id);
      g_assert_cmpint (sample.time, >=, i > 0 ? ballast_track_get_end (track, i - 1) : 0);
      g_assert_cmpint (sample.time, <, ballast_capture_get_end (capture));
    }
}

void
assert_tracks_add_up (BallastCapture *capture)
{
  guint n_tracks;
  const BallastTrack *tracks = ballast_capture_get_tracks (capture, &n_tracks);
  gint64 end = ballast_capture_get_end (capture), start = end;

  for (guint i = 0; i < n_tracks; i++)
    {
      assert_track_is_sound (capture, &tracks[i]);
      start = MIN (start, tracks[i].samples.items[0].time);
    }

  g_assert_cmpint (start, ==, 0);
  assert_parts_add_up (capture, (BallastRange){ 0, end }, TRUE);
  assert_parts_add_up (capture, (BallastRange){ end / 3, end / 7 * 5 + end % 7 }, FALSE);
}

void
assert_tracks (BallastCapture *capture, gint64 nanoseconds, const char *expected)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  g_autoptr (GString) dump = g_string_new (NULL);
  guint n_tracks;
  const BallastTrack *track = ballast_capture_get_tracks (capture, &n_tracks);

  for (; n_tracks-- > 0; track++)
    {
      g_string_append_printf (dump, "%s%s:", ballast_capture_get_string (capture, track->id),
                              track->is_waiting ? " waiting" : "");
      for (guint32 i = 0; i < track->samples.len; i++)
        {
          BallastSample sample = track->samples.items[i];
          BallastStackId stack = ballast_capture_get_record_stacks (capture)[sample.record];
          BallastFrame frame = stacks->frames.items[stacks->stacks.items[stack].frame];

          g_string_append_printf (dump, "%s %" G_GINT64_FORMAT "+%" G_GINT64_FORMAT " %s",
                                  i > 0 ? "," : "", sample.time / nanoseconds,
                                  ballast_track_get_length (track, i) / nanoseconds,
                                  ballast_capture_get_string (capture, frame.name));
        }
      g_string_append_c (dump, '\n');
    }

  g_assert_cmpstr (dump->str, ==, expected);
}
