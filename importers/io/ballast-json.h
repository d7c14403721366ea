#pragma once

#include "importers/io/ballast-input.h"

G_BEGIN_DECLS

#define BALLAST_JSON_MAX_DEPTH 1024

/* yajl starts over on an unfinished value with every chunk. */
#define BALLAST_JSON_MAX_VALUE_SIZE (16 << 20)

/* Walks through a JSON object as it streams in, standing on one value at a time:
 *
 *   BALLAST_JSON_FOR_MEMBERS (json)
 *     if (ballast_json_key_is (json, "sizes"))
 *       BALLAST_JSON_FOR_ITEMS (json)
 *         total += ballast_json_get_count (json);
 *
 * What a loop does not look at is skipped. The first fault ends every loop and
 * makes every value empty, and ballast_json_finish() reports it with its position.
 */
typedef struct _BallastJson BallastJson;

typedef enum
{
  BALLAST_JSON_NULL,
  BALLAST_JSON_BOOLEAN,
  BALLAST_JSON_NUMBER,
  BALLAST_JSON_STRING,
  BALLAST_JSON_ARRAY,
  BALLAST_JSON_OBJECT,
} BallastJsonType;

/* Where the object begins, below a prompt or a title if there is one; otherwise -1. */
gssize ballast_json_find_start (BallastSpan head);

/* For sniffing: whether @head is the start of an object with the nested keys in
 * @path, such as "nodes/callFrame". Arrays on the way do not count as a step.
 */
gboolean ballast_json_has_path (BallastSpan head, const char *path);

/* The same for an array of objects. */
gboolean ballast_json_list_has_path (BallastSpan head, const char *path);

/* Stands on the outermost value. */
BallastJson *ballast_json_new (BallastInput *input);

/* For what a program writes as it runs. The outermost value may also be an array of objects, and
 * the last object may have a comma, which ends the reading. Where the file stops, every loop ends
 * without a fault, and from then on it is cut off.
 */
BallastJson *ballast_json_new_open_ended (BallastInput *input);
gboolean ballast_json_is_cut_off (BallastJson *self);

void ballast_json_free (BallastJson *self);

/* Loop over the object or array that is the current value. Null is an empty one. */
#define BALLAST_JSON_FOR_MEMBERS(json) BALLAST_JSON_FOR (json, BALLAST_JSON_OBJECT, __COUNTER__)
#define BALLAST_JSON_FOR_ITEMS(json) BALLAST_JSON_FOR (json, BALLAST_JSON_ARRAY, __COUNTER__)
#define BALLAST_JSON_FOR(json, type, n)                                                            \
  for (guint G_PASTE (level, n) = ballast_json_enter (json, type);                                 \
       ballast_json_next (json, G_PASTE (level, n));)

guint ballast_json_enter (BallastJson *self, BallastJsonType type);
gboolean ballast_json_next (BallastJson *self, guint level);

/* Of the current value. Spans are valid until the next step of any loop. */
BallastJsonType ballast_json_get_type (BallastJson *self);
BallastSpan ballast_json_get_key (BallastJson *self);

static inline gboolean
ballast_json_key_is (BallastJson *self, const char *key)
{
  return ballast_span_is (ballast_json_get_key (self), key);
}

/* A value of another kind is a fault. */
BallastSpan ballast_json_get_string (BallastJson *self);
gint64 ballast_json_get_integer (BallastJson *self);
gint64 ballast_json_get_count (BallastJson *self);

/* Any number, times 10^@decimals and rounded to the nearest integer. */
gint64 ballast_json_get_scaled (BallastJson *self, guint decimals);
double ballast_json_get_double (BallastJson *self);

/* A string, number or boolean as written; empty for anything else. */
BallastSpan ballast_json_get_text (BallastJson *self);

/* Records a fault at the current value; @expected completes "expected ...". */
void ballast_json_expect (BallastJson *self, const char *expected);

/* Ends every loop, and the report. The next is @opening and all after the current value's start,
 * which must be that of an object or array.
 */
void ballast_json_end_report (BallastJson *self, const char *opening);

/* Reads to the end of the object, and warns about text after it. */
gboolean ballast_json_finish (BallastJson *self, BallastBuilder *builder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastJson, ballast_json_free)

G_END_DECLS
