/* The lines of a leaks report. Class names nest every kind of bracket and the
 * description can hold anything, so a block is found by its "0xADDRESS> [SIZE]".
 */

#include "importers/apple/ballast-leaks-lines.h"

#include "importers/apple/ballast-apple-classes.h"
#include "importers/apple/ballast-apple-report.h"

/* Fills in the block and the description, and gives what comes before the address. */
static BallastSpan
find_block (BallastSpan text, BallastLeaksObject *object)
{
  BallastSpan rest = text, before;

  while (ballast_span_cut (rest, "0x", &before, &rest))
    {
      BallastSpan after = rest;

      if (!ballast_span_eat_hex (&after, &object->address))
        continue;

      ballast_span_eat (&after, ">");
      if (ballast_span_eat (&after, " [") && ballast_span_eat_count (&after, &object->size) &&
          ballast_span_eat (&after, "]"))
        {
          object->is_block = TRUE;
          object->description = ballast_span_trim (after);
          return ballast_span_slice (text, 0, before.data + before.len - text.data);
        }
    }

  return text;
}

BallastLeaksObject
ballast_leaks_parse_object (BallastSpan text)
{
  BallastLeaksObject object = { .label = ballast_span (""), .description = ballast_span ("") };

  text = find_block (text, &object);
  if (ballast_span_cut (text, "--> ", &object.label, &text))
    object.label = ballast_span_trim (object.label);

  text = ballast_span_trim_start (text);
  if (ballast_span_eat (&text, "ROOT LEAK: "))
    object.mark = BALLAST_LEAKS_ROOT_LEAK;
  else if (ballast_span_eat (&text, "ROOT CYCLE: "))
    object.mark = BALLAST_LEAKS_ROOT_CYCLE;
  else if (ballast_span_eat (&text, "CYCLE BACK TO "))
    object.mark = BALLAST_LEAKS_CYCLE_BACK;

  if (object.is_block)
    ballast_span_eat (&text, "<");
  else if (ballast_span_ends_with (text, ">") && ballast_span_eat (&text, "<"))
    text.len--;

  object.name = ballast_span_trim (text);
  return object;
}

gboolean
ballast_leaks_parse_node (BallastSpan line, BallastLeaksNode *node)
{
  BallastSpan text = line, rest;
  gboolean has_size = FALSE;

  *node = (BallastLeaksNode){ .column = ballast_apple_eat_guides (&text) };
  rest = text;
  if (ballast_apple_eat_weight (&rest, &node->weight, &has_size) && has_size)
    {
      node->is_total = ballast_span_starts_with (rest, "<< TOTAL >>");
      node->object = ballast_leaks_parse_object (rest);
      return rest.len > 0;
    }

  /* A region with nothing dirty in or below it is given no size. */
  if (rest.len < text.len && ballast_span_starts_with (rest, "VM: "))
    {
      node->object = ballast_leaks_parse_object (rest);
      return TRUE;
    }

  /* The label " + 8" begins like guide marks. */
  if (text.len > 0 && g_ascii_isdigit (text.data[0]) &&
      ballast_span_ends_with (ballast_span_slice (line, 0, node->column), " + "))
    node->column -= strlen (" + ");

  node->weight = (BallastAppleWeight){ 0 };
  node->object = ballast_leaks_parse_object (ballast_span_from (line, node->column));
  return node->object.mark == BALLAST_LEAKS_CYCLE_BACK;
}

static gboolean
is_preview (BallastSpan text)
{
  return ballast_span_starts_with (text, "length:") ||
         ballast_span_starts_with (text, "string '") || ballast_span_starts_with (text, "\"") ||
         ballast_span_starts_with (text, "has-length-byte");
}

gboolean
ballast_leaks_parse_listed (BallastSpan line, BallastLeaksObject *object, BallastSpan *zone)
{
  *object = (BallastLeaksObject){ .label = ballast_span (""),
                                  .name = ballast_span (""),
                                  .is_block = TRUE };
  if (!ballast_span_eat (&line, "Leak: ") || !ballast_span_eat_hex (&line, &object->address))
    return FALSE;

  line = ballast_span_trim_start (line);
  if (!ballast_span_eat (&line, "size=") || !ballast_span_eat_count (&line, &object->size))
    return FALSE;

  *zone = ballast_span ("");
  line = ballast_span_trim_start (line);
  if (ballast_span_eat (&line, "zone:"))
    ballast_apple_next_column (&line, zone);

  line = ballast_span_trim_start (line);
  if (ballast_span_eat (&line, "instance of '"))
    ballast_span_next (&line, '\'', &object->name);
  else if (!is_preview (line))
    ballast_apple_next_column (&line, &object->name);

  ballast_span_eat (&line, ",");
  object->description = ballast_span_trim (line);
  return TRUE;
}

gboolean
ballast_leaks_parse_total (BallastSpan line, gint64 *count, gint64 *bytes)
{
  return ballast_apple_eat_process (&line) && ballast_span_eat_count (&line, count) &&
         (ballast_span_eat (&line, " leaks for ") || ballast_span_eat (&line, " leak for ")) &&
         ballast_span_eat_count (&line, bytes) && ballast_span_starts_with (line, " total leaked");
}

gboolean
ballast_leaks_parse_excluded (BallastSpan line, gint64 *count)
{
  return ballast_span_eat_count (&line, count) &&
         (ballast_span_eat (&line, " leaks ") || ballast_span_eat (&line, " leak ")) &&
         ballast_span_is (line, "excluded (not printed)");
}

BallastStringId
ballast_leaks_intern_name (BallastBuilder *builder, const BallastLeaksObject *object)
{
  g_autoptr (GString) name = NULL;
  BallastSpan type, rest, file;

  if (object->name.len == 0)
    return ballast_apple_intern_class (builder, ballast_span (BALLAST_APPLE_NON_OBJECT));
  if (!ballast_span_starts_with (object->name, "VM: ") ||
      !ballast_span_cut (object->name, " 0x", &type, &rest))
    return ballast_apple_intern_class (builder, object->name);

  name = g_string_new_len (type.data, (gssize) ballast_span_trim_end (type).len);
  if (ballast_span_cut (rest, " /", NULL, &file))
    {
      file = ballast_apple_base_name (file);
      g_string_append_len (g_string_append_c (name, ' '), file.data, (gssize) file.len);
    }

  return ballast_apple_intern_class (builder, (BallastSpan){ name->str, name->len });
}
