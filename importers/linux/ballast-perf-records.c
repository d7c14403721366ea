/* The bodies of all compressed records are one zstd stream of ordinary records, and simpleperf
 * cuts records over 64 KB into pieces. Linux perf writes each processor's buffer in turn, so a
 * sample may come before the mapping that it lies in; but none is later than two rounds.
 */

#include "importers/linux/ballast-perf-records.h"

#include <zstd.h>

#include "importers/io/ballast-little-endian.h"

#define HEADER_SIZE 8
#define CHUNK_SIZE (128 << 10)
#define MAX_RECORD_SIZE (256 << 20)
#define MAX_QUEUE_SIZE (512 << 20)

typedef struct
{
  guint64 time;
  BallastPerfRecord record;
  char body[];
} Queued;

typedef struct
{
  const BallastPerfFile *file;
  const BallastImportOptions *options;
  BallastBuilder *builder;
  BallastPerfVisitor visit;
  gpointer data;
  ZSTD_DStream *zstd;
  GByteArray *unpacked, *pieces;
  GPtrArray *queue;
  gsize queue_size;
  guint64 latest, latest_of_last_round;
  gboolean is_damaged;
} Reader;

static BallastSpan
get_span (const GByteArray *bytes)
{
  return bytes->len > 0 ? (BallastSpan){ (const char *) bytes->data, bytes->len }
                        : ballast_span (NULL);
}

static gboolean
goes_on (const Reader *self)
{
  return !self->is_damaged && !ballast_builder_has_failed (self->builder) &&
         !g_cancellable_is_cancelled (self->options->cancellable);
}

/* FALSE if @rest lacks a whole record. */
static gboolean
take_record (Reader *self, BallastSpan *rest, BallastPerfRecord *record)
{
  guint64 size = ballast_le_get (*rest, 6, 2), extra = 0;
  BallastSpan after = *rest;

  record->type = ballast_le_get (*rest, 0, 4);
  record->misc = ballast_le_get (*rest, 4, 2);
  if (record->type >= BALLAST_PERF_FIRST_OF_SIMPLEPERF)
    size |= (guint64) record->misc << 16;
  if (record->type == BALLAST_PERF_HARDWARE_TRACE)
    extra = ballast_le_get (*rest, HEADER_SIZE, 8);

  if (rest->len < HEADER_SIZE)
    return FALSE;
  if (record->type == 0 || size < HEADER_SIZE || size > MAX_RECORD_SIZE || extra > MAX_RECORD_SIZE)
    {
      self->is_damaged = TRUE;
      return FALSE;
    }
  if (!ballast_le_take_items (&after, size + extra, 1, NULL))
    return FALSE;

  record->body = ballast_span_slice (*rest, HEADER_SIZE, size);
  *rest = after;
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  const Queued *first = *(Queued *const *) a, *second = *(Queued *const *) b;

  return (first->time > second->time) - (first->time < second->time);
}

static void
flush (Reader *self, guint64 until)
{
  guint n = 0;

  g_ptr_array_sort (self->queue, compare_times);
  for (; n < self->queue->len && ((Queued *) self->queue->pdata[n])->time <= until; n++)
    {
      const Queued *queued = self->queue->pdata[n];

      self->queue_size -= sizeof *queued + queued->record.body.len;
      self->visit (&queued->record, self->data);
    }

  if (n > 0)
    g_ptr_array_remove_range (self->queue, 0, n);
}

static void
enqueue (Reader *self, BallastPerfRecord record)
{
  BallastPerfSample sample = { 0 };
  Queued *queued;

  if (record.type != BALLAST_PERF_SAMPLE)
    sample = ballast_perf_file_read_trailer (self->file, record.body);
  else if (ballast_perf_file_read_sample (self->file, record.body, &sample))
    record.body.len = sample.useful_size;

  queued = g_malloc (sizeof *queued + record.body.len);
  queued->time = sample.time != G_MAXUINT64 ? sample.time : 0;
  queued->record = record;
  queued->record.body.data = memcpy (queued->body, record.body.data, record.body.len);
  g_ptr_array_add (self->queue, queued);

  self->latest = MAX (self->latest, queued->time);
  self->queue_size += sizeof *queued + record.body.len;
  if (self->queue_size > MAX_QUEUE_SIZE)
    flush (self, G_MAXUINT64);
}

static void
read_whole (Reader *self, const BallastPerfRecord *record)
{
  if (record->type == BALLAST_PERF_END_OF_ROUND)
    {
      flush (self, self->latest_of_last_round);
      self->latest_of_last_round = self->latest;
    }
  else if (self->file->is_simpleperf || record->type >= BALLAST_PERF_FIRST_OF_TOOL)
    self->visit (record, self->data);
  else
    enqueue (self, *record);
}

static void
read_plain (Reader *self, const BallastPerfRecord *record)
{
  if (record->type == BALLAST_PERF_PIECE)
    {
      g_byte_array_append (self->pieces, (const guint8 *) record->body.data, record->body.len);
      self->is_damaged |= self->pieces->len > MAX_RECORD_SIZE;
    }
  else if (record->type == BALLAST_PERF_END_OF_PIECES)
    {
      BallastSpan rest = get_span (self->pieces);
      BallastPerfRecord joined;

      if (take_record (self, &rest, &joined))
        read_whole (self, &joined);
      else
        self->is_damaged = TRUE;
      g_byte_array_set_size (self->pieces, 0);
    }
  else
    read_whole (self, record);
}

static void
read_compressed (Reader *self, BallastSpan packed)
{
  ZSTD_inBuffer in = { packed.data, packed.len, 0 };
  ZSTD_outBuffer out;

  do
    {
      guint kept = self->unpacked->len;
      BallastPerfRecord record;
      BallastSpan rest;

      g_byte_array_set_size (self->unpacked, kept + CHUNK_SIZE);
      out = (ZSTD_outBuffer){ self->unpacked->data + kept, CHUNK_SIZE, 0 };
      self->is_damaged |= ZSTD_isError (ZSTD_decompressStream (self->zstd, &out, &in)) != 0;
      g_byte_array_set_size (self->unpacked, kept + out.pos);

      rest = get_span (self->unpacked);
      while (goes_on (self) && take_record (self, &rest, &record))
        read_plain (self, &record);
      if (rest.len < self->unpacked->len)
        g_byte_array_remove_range (self->unpacked, 0, self->unpacked->len - rest.len);
    }
  while (goes_on (self) && (in.pos < in.size || out.pos == out.size));
}

gboolean
ballast_perf_records_visit (const BallastPerfFile *file,
                            const BallastImportOptions *options,
                            BallastBuilder *builder,
                            BallastPerfVisitor visit,
                            gpointer data)
{
  g_autoptr (GByteArray) unpacked = g_byte_array_new ();
  g_autoptr (GByteArray) pieces = g_byte_array_new ();
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  Reader reader = { .file = file,
                    .options = options,
                    .builder = builder,
                    .visit = visit,
                    .data = data,
                    .zstd = ZSTD_createDStream (),
                    .unpacked = unpacked,
                    .pieces = pieces,
                    .queue = queue };
  BallastSpan rest = file->data;
  BallastPerfRecord record;

  if (reader.zstd == NULL)
    ballast_builder_fail_out_of_memory (builder);

  while (goes_on (&reader) && take_record (&reader, &rest, &record))
    {
      if (record.type == BALLAST_PERF_COMPRESSED)
        read_compressed (&reader, record.body);
      else if (record.type == BALLAST_PERF_PADDED_COMPRESSED)
        read_compressed (
            &reader, ballast_span_slice (record.body, 8, 8 + ballast_le_get (record.body, 0, 4)));
      else
        read_plain (&reader, &record);

      if (options->progress != NULL)
        g_atomic_int_set (options->progress,
                          (gint) (1000 - (guint64) rest.len * 1000 / file->data.len));
    }

  flush (&reader, G_MAXUINT64);
  ZSTD_freeDStream (reader.zstd);
  return !reader.is_damaged && rest.len == 0 && unpacked->len == 0 && pieces->len == 0;
}
