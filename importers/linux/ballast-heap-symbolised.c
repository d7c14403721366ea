/* Heap profiles that carry their own names. From "pprof --raw":
 *
 *   --- symbol
 *   binary=./kiln
 *   0x0000000000401a2f Oven::fire()<0000000000001a00>--Shelf::add(int)
 *   ---
 *   --- profile
 *
 * "--" leads to an inlined function. What follows is a text profile, or else
 * 64-bit words: 0 3 0 1 0, and for each stack a value, a depth and the addresses.
 */

#include "importers/linux/ballast-heap-symbolised.h"

#include <glib/gi18n.h>

#define WORD sizeof (guint64)
#define HEADER_SIZE (5 * WORD)
#define MAX_DEPTH (1 << 20)

static BallastSpan
take_function (BallastSpan *rest)
{
  BallastSpan name = *rest;
  gsize end = 0;

  while (end < rest->len && !ballast_span_starts_with (ballast_span_from (*rest, end), "--"))
    end += ballast_span_starts_with (ballast_span_from (*rest, end), "operator--")
               ? strlen ("operator--")
               : 1;

  name.len = end;
  *rest = ballast_span_from (*rest, end + 2);
  return name;
}

/* pprof tells namesakes apart by their address, in 8 or 16 digits. */
static BallastSpan
strip_address (BallastSpan name)
{
  BallastSpan plain, tail;
  guint64 address;

  return ballast_span_ends_with (name, ">") && ballast_span_cut_last (name, "<", &plain, &tail) &&
                 (tail.len == 9 || tail.len == 17) && ballast_span_eat_hex (&tail, &address) &&
                 tail.len == 1
             ? plain
             : name;
}

static gboolean
is_placeholder (BallastSpan name)
{
  guint64 address;

  return name.len == 0 || ballast_span_is (name, "??") ||
         (name.len >= 8 && ballast_span_to_hex (name, &address));
}

gboolean
ballast_heap_read_symbol (BallastHeapProfile *profile, BallastSpan line)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (BallastFrame));
  guint64 address;

  if (ballast_span_eat (&line, "binary="))
    {
      ballast_span_cut_last (line, "/", NULL, &line);
      ballast_builder_set_text (profile->builder, BALLAST_FACT_PROCESS, line);
      return TRUE;
    }

  if (!ballast_span_starts_with (line, "0x") || !ballast_span_eat_hex (&line, &address))
    return FALSE;

  for (line = ballast_span_trim (line); line.len > 0;)
    {
      BallastSpan name = strip_address (take_function (&line));
      BallastFrame frame = { .is_inlined = frames->len > 0 };

      if (is_placeholder (name))
        continue;

      frame.name = ballast_builder_intern (profile->builder, name);
      g_array_append_val (frames, frame);
    }

  ballast_heap_addresses_name (profile->addresses, address, (BallastFrame *) frames->data,
                               frames->len);
  return TRUE;
}

/* "#  0x4a1b2c  main.load+0x2c  /src/main.go:17" */
gboolean
ballast_heap_read_go_frame (BallastHeapProfile *profile, BallastSpan line, guint64 *address)
{
  BallastSpan word, name, file, digits;
  BallastFrame frame = { 0 };
  gint64 number;

  if (!ballast_span_eat (&line, "#") || !ballast_span_next_word (&line, &word) ||
      !ballast_span_starts_with (word, "0x") || !ballast_span_to_hex (word, address))
    return FALSE;
  if (!ballast_span_cut (line, "+0x", &name, &line))
    return TRUE;

  frame.name = ballast_builder_intern (profile->builder, ballast_span_trim (name));
  if (ballast_span_next_word (&line, &word) && ballast_span_cut_last (line, ":", &file, &digits) &&
      ballast_span_to_count (digits, &number))
    {
      frame.file = ballast_builder_intern (profile->builder, ballast_span_trim (file));
      frame.line = MIN (number, G_MAXUINT32);
    }

  ballast_heap_addresses_name (profile->addresses, *address, &frame, 1);
  return TRUE;
}

static guint64
get_word (BallastSpan words, gsize index, gboolean is_big_endian)
{
  guint64 word;

  memcpy (&word, words.data + index * WORD, WORD);
  return is_big_endian ? GUINT64_FROM_BE (word) : GUINT64_FROM_LE (word);
}

gboolean
ballast_heap_has_binary_records (BallastInput *input)
{
  BallastSpan start = ballast_input_peek (input, 1);

  return start.len == 1 && start.data[0] == '\0';
}

/* FALSE at the end, and where the file is cut off. */
static gboolean
read_record (BallastHeapProfile *profile, BallastInput *input, gboolean is_big_endian)
{
  BallastSpan words = ballast_input_peek (input, 2 * WORD);
  gint64 values[BALLAST_HEAP_N_COLUMNS] = { 0 };
  guint64 depth;

  if (words.len < 2 * WORD || (depth = get_word (words, 1, is_big_endian)) > MAX_DEPTH)
    return FALSE;

  words = ballast_input_peek (input, (2 + depth) * WORD);
  if (words.len < (2 + depth) * WORD)
    return FALSE;

  values[BALLAST_HEAP_INUSE_SPACE] = (gint64) get_word (words, 0, is_big_endian);
  ballast_heap_profile_add_line (profile, values);
  for (gsize i = 0; i < depth; i++)
    ballast_heap_profile_add_address (profile, get_word (words, 2 + i, is_big_endian));

  ballast_input_skip (input, words.len);
  return TRUE;
}

gboolean
ballast_heap_read_binary_records (BallastHeapProfile *profile, BallastInput *input, GError **error)
{
  BallastSpan header = ballast_input_peek (input, HEADER_SIZE);
  gboolean is_big_endian = header.len == HEADER_SIZE && get_word (header, 1, TRUE) == 3;

  /* A CPU profile that was fetched from a server has its period where the 1 is. */
  if (header.len < HEADER_SIZE || get_word (header, 1, is_big_endian) != 3 ||
      get_word (header, 3, is_big_endian) != 1)
    return ballast_input_fail (
        input, error,
        _ ("expected the records of a heap profile. This is a CPU profile, or the file is damaged. "
           "“pprof --collapsed” turns a CPU profile into folded stacks."));

  ballast_input_skip (input, HEADER_SIZE);
  while (read_record (profile, input, is_big_endian))
    continue;

  if (ballast_input_peek (input, 1).len > 0)
    ballast_builder_warn_cut_off (
        profile->builder,
        _ ("The binary records are truncated or damaged; the rest of the stacks are missing."));

  profile->has_column[BALLAST_HEAP_INUSE_SPACE] = TRUE;
  profile->meaning =
      _ ("The values as pprof wrote them: bytes in use, unless it was asked for something else.");
  ballast_builder_warn (profile->builder,
                        _ ("A file from “pprof --raw” does not say what its values are. They are "
                           "shown as bytes in use, which is right for a heap profile unless pprof "
                           "was given an option such as --alloc_space."));
  return TRUE;
}
