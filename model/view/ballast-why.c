#include "model/view/ballast-why.h"

#include <glib/gi18n.h>

#include "model/base/ballast-error.h"
#include "model/graph/ballast-owners.h"
#include "model/map/ballast-indices.h"

static void
set_object (BallastWhy *self, BallastCapture *capture, BallastObjectId id)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  const BallastObject *object = &graph->objects[id];
  BallastIndexing indexing;
  guint64 address;

  self->object = id;
  self->id = ballast_graph_format_id (graph, id);
  self->class_name = ballast_capture_get_string (capture, object->class_name);
  self->size = object->size;
  if (ballast_indexing_read (&indexing, capture) &&
      ballast_indexing_get_address (&indexing, object, &address))
    self->address = ballast_object_name (address, TRUE);
}

static gboolean
find_number (BallastCapture *capture, guint64 number, BallastWhy *self)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  guint n_blocks, n_regions;
  const BallastBlock *blocks = ballast_capture_get_blocks (capture, &n_blocks), *block = NULL;
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n_regions);

  for (guint i = 0; i < n_regions && regions[i].start <= number; i++)
    if (number < regions[i].end)
      self->region = &regions[i];
  for (guint i = 0; i < n_blocks && blocks[i].address <= number; i++)
    if (number - blocks[i].address < (guint64) MAX (blocks[i].size, 1))
      block = &blocks[i];
  if (graph != NULL)
    self->object = ballast_graph_find (graph, block != NULL ? block->address : number);

  if (block != NULL)
    {
      self->id = ballast_object_name (block->address, TRUE);
      self->class_name = ballast_capture_get_string (capture, block->class_name);
      self->size = block->size;
      self->stack = block->stack;
    }
  else if (self->object != BALLAST_NONE)
    set_object (self, capture, self->object);
  else if (self->region != NULL)
    {
      self->id = ballast_object_name (self->region->start, TRUE);
      self->class_name = ballast_capture_get_string (capture, self->region->type);
      self->size = (gint64) MIN (self->region->end - self->region->start, G_MAXINT64);
    }

  return self->class_name != NULL;
}

/* With a low heap_base, a number in hex can be both an index and an address. It is the index only
 * if the log writes those in hex too, since the map asks with addresses.
 */
static gboolean
find_index_or_address (BallastCapture *capture, guint64 number, BallastWhy *self)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  BallastObjectId object = BALLAST_NONE;
  gboolean is_index = find_number (capture, number, self);
  BallastIndexing indexing;

  if (ballast_indexing_read (&indexing, capture) && !(is_index && self->id.is_hex))
    object = ballast_indexing_find (&indexing, graph, number);
  if (object != BALLAST_NONE)
    set_object (self, capture, object);

  return is_index || object != BALLAST_NONE;
}

typedef struct
{
  guint64 number;
  gint64 weight;
} Best;

static void
consider (Best *best, guint64 number, gint64 weight)
{
  if (weight > best->weight)
    *best = (Best){ number, weight };
}

static gboolean
find_instance (BallastCapture *capture, BallastStringId name, BallastWhy *self)
{
  BallastGraph *graph = ballast_capture_get_graph (capture);
  BallastObjectId object = ballast_capture_find_representative (capture, name);
  guint n_blocks, n_regions;
  const BallastBlock *blocks = ballast_capture_get_blocks (capture, &n_blocks);
  const BallastRegion *regions = ballast_capture_get_regions (capture, &n_regions);
  const gint64 *values =
      ballast_capture_get_record_values (capture, ballast_capture_get_default_metric (capture));
  Best best = { 0, -1 };

  if (object != BALLAST_NONE)
    consider (&best, graph->objects[object].id, ballast_graph_get_retained (graph)[object]);
  for (guint i = 0; i < n_blocks; i++)
    if (blocks[i].class_name == name)
      consider (&best, blocks[i].address, blocks[i].size);
  for (guint i = 0; i < n_regions; i++)
    if (regions[i].type == name)
      consider (&best, regions[i].start,
                regions[i].record != BALLAST_NONE ? values[regions[i].record] : 0);

  return best.weight >= 0 && find_number (capture, best.number, self);
}

static gboolean
find_class (BallastCapture *capture, BallastStringId name, BallastWhy *self)
{
  guint attribute = ballast_capture_find_attribute (capture, "class");
  guint metric = ballast_capture_get_default_metric (capture);
  guint count = ballast_capture_find_metric (capture, "count");
  gint64 size = 0, n_instances = 0;
  gboolean is_known = FALSE;

  if (attribute == BALLAST_NONE)
    attribute = ballast_capture_find_attribute (capture, "type");

  for (BallastRecordId i = 0;
       attribute != BALLAST_NONE && i < ballast_capture_get_n_records (capture); i++)
    if (ballast_capture_get_record_texts (capture, attribute)[i] == name)
      {
        is_known = TRUE;
        size += ballast_capture_get_record_values (capture, metric)[i];
        n_instances +=
            count != BALLAST_NONE ? ballast_capture_get_record_values (capture, count)[i] : 0;
      }
  if (!is_known)
    return FALSE;

  self->class_size = size;
  self->n_instances = count != BALLAST_NONE ? n_instances : BALLAST_UNKNOWN;
  if (!find_instance (capture, name, self))
    {
      self->class_name = ballast_capture_get_string (capture, name);
      self->size = size;
    }

  return TRUE;
}

static gboolean
is_function (BallastCapture *capture, BallastStringId name)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);

  for (guint32 i = 0; i < stacks->frames.len; i++)
    if (stacks->frames.items[i].name == name)
      return TRUE;

  return FALSE;
}

gboolean
ballast_why (BallastCapture *capture, const char *query, BallastWhy *answer, GError **error)
{
  BallastStringId name =
      ballast_strings_lookup (ballast_capture_get_strings (capture), ballast_span (query));
  gboolean is_hex = g_ascii_strncasecmp (query, "0x", 2) == 0;
  guint n_regions;
  guint64 number;

  *answer = (BallastWhy){ .n_instances = BALLAST_UNKNOWN,
                          .class_size = BALLAST_UNKNOWN,
                          .object = BALLAST_NONE };
  ballast_capture_get_regions (capture, &n_regions);

  if (!is_hex && g_ascii_string_to_unsigned (query, 10, 0, G_MAXUINT64, &number, NULL) &&
      n_regions == 0 && find_number (capture, number, answer))
    return TRUE;
  if (name != BALLAST_NONE && find_class (capture, name, answer))
    return TRUE;

  /* vmmap writes its addresses without "0x". */
  if ((is_hex || n_regions > 0) &&
      g_ascii_string_to_unsigned (query + (is_hex ? 2 : 0), 16, 0, G_MAXUINT64, &number, NULL) &&
      find_index_or_address (capture, number, answer))
    return TRUE;

  if (name != BALLAST_NONE && is_function (capture, name))
    return ballast_fail (error, BALLAST_ERROR_NOT_FOUND,
                         _ ("“%s” is a function, not a block, region or class. To merge it into "
                            "its callers, use “ballast top” with --merge."),
                         query);

  return ballast_fail (error, BALLAST_ERROR_NOT_FOUND,
                       _ ("No block, region or class matches “%s”. Give a block index, an address "
                          "such as 0x102d00000, or a class as “ballast top” lists it."),
                       query);
}

GPtrArray *
ballast_why_list_frames (const BallastWhy *self, BallastCapture *capture)
{
  const BallastStacks *stacks = ballast_capture_get_stacks (capture);
  GPtrArray *names = g_ptr_array_new ();
  int depth = 0;

  for (BallastStackId above = self->stack; above != BALLAST_STACK_ROOT;
       above = stacks->stacks.items[above].parent)
    depth++;

  g_ptr_array_set_size (names, depth);
  for (BallastStackId stack = self->stack; stack != BALLAST_STACK_ROOT;
       stack = stacks->stacks.items[stack].parent)
    names->pdata[--depth] = (gpointer) ballast_capture_get_string (
        capture, stacks->frames.items[stacks->stacks.items[stack].frame].name);

  return names;
}
