/* Who holds a block. leaks --traceTree draws the paths from the block up to the roots:
 *
 *     2 <Sapling 0x5000> [64]
 *       2 <Grove 0x4000> [32]   +16: __strong first 0x4010
 *       + 2 Region __DATA /lib/a __DATA __bss: 'grove' 0x1008
 *
 * and --trace gives a paragraph for each, from the root down:
 *
 *   VM: __DATA  0x1000-0x2000 [V=4K] rw-/rw-  /lib/a
 *   __DATA __bss: 'grove' 0x1008 --> <Grove 0x4000> [32]
 *      +16: __strong first  0x4010 --> <Sapling 0x5000> [64]
 *
 * Neither is a profile of memory: the numbers count paths, and so do the records.
 */

#include "importers/apple/ballast-leaks-holders.h"

typedef struct
{
  BallastAppleReport *report;
  BallastBuilder *builder;
  BallastGraphBuilder *graph;
  GHashTable *edges; /* paths overlap, and each reference is one edge */
  BallastAppleTree tree;
  BALLAST_ARRAY (BallastStringId) path; /* of the paragraph being read */
  BallastObjectId holder;               /* its latest object */
} Trace;

BallastObjectId
ballast_leaks_add_block (BallastGraphBuilder *graph,
                         BallastBuilder *builder,
                         const BallastLeaksObject *block,
                         BallastStringId name)
{
  BallastObjectId object = ballast_graph_builder_intern (graph, block->address);
  BallastObject *known = ballast_graph_builder_get_object (graph, object);

  if (object != BALLAST_OBJECT_ROOT && known->class_name == BALLAST_STRING_EMPTY)
    *known = (BallastObject){
      .id = block->address,
      .size = block->size,
      .class_name = name,
      .description = ballast_builder_intern (builder, block->description),
    };

  return object;
}

BallastObjectId
ballast_leaks_add_region (BallastGraphBuilder *graph, BallastSpan text, BallastStringId name)
{
  BallastObject region = { .class_name = name, .flags = BALLAST_OBJECT_UNCOUNTED };

  if (ballast_span_cut (text, " 0x", NULL, &text))
    ballast_span_eat_hex (&text, &region.id);

  /* Not interned: a block can start where its region does. */
  return ballast_graph_builder_append (graph, region);
}

static void
add_edge (Trace *self, BallastObjectId holder, BallastObjectId held, BallastSpan label)
{
  BallastStringId text = ballast_builder_intern (self->builder, label);

  if (g_hash_table_add (self->edges, g_strdup_printf ("%u %u %u", holder, held, text)))
    ballast_graph_builder_add_edge (self->graph, holder, held, text);
}

/* The field in "+16: __strong first  0x4010", or else its offset. */
static BallastSpan
get_field (BallastSpan text)
{
  BallastSpan rest = text, word, offset;
  guint64 address;

  if (ballast_span_last_word (&rest, &word) && ballast_span_starts_with (word, "0x") &&
      ballast_span_to_hex (word, &address))
    text = rest;

  text = ballast_span_trim (text);
  if (ballast_span_starts_with (text, "+") && ballast_span_cut (text, ":", &offset, &rest))
    return rest.len > 0 ? ballast_span_trim (rest) : offset;

  return text;
}

static void
read_tree_line (Trace *self, BallastSpan text, BallastAppleNode node)
{
  const BallastAppleNode *held = ballast_apple_tree_place (&self->tree, &node);
  BallastLeaksObject object = ballast_leaks_parse_object (text);
  BallastSpan label = get_field (object.description);
  BallastStringId name;

  if (object.is_block)
    {
      object.description.len = 0;
      name = ballast_leaks_intern_name (self->builder, &object);
      node.object = ballast_leaks_add_block (self->graph, self->builder, &object, name);
    }
  else
    {
      name = ballast_builder_intern (self->builder, get_field (text));
      node.object = ballast_leaks_add_region (self->graph, text, name);
      add_edge (self, BALLAST_OBJECT_ROOT, node.object, label);
    }

  if (held != NULL)
    add_edge (self, node.object, held->object, label);

  node.stack = ballast_builder_push_id (self->builder, node.stack, name);
  ballast_apple_tree_open (&self->tree, node);
}

static void
end_path (Trace *self)
{
  BallastStackId stack = BALLAST_STACK_ROOT;
  const gint64 one = 1;

  for (guint32 i = self->path.len; i-- > 0;)
    stack = ballast_builder_push_id (self->builder, stack, self->path.items[i]);
  if (self->path.len > 1)
    ballast_builder_add_record (self->builder, stack, NULL, &one);

  self->path.len = 0;
  self->holder = BALLAST_OBJECT_ROOT;
}

static void
add_step (Trace *self, BallastSpan text, const BallastLeaksObject *object)
{
  BallastStringId name = ballast_leaks_intern_name (self->builder, object);
  BallastObjectId held = object->is_block
                             ? ballast_leaks_add_block (self->graph, self->builder, object, name)
                             : ballast_leaks_add_region (self->graph, text, name);

  add_edge (self, self->holder, held, get_field (object->label));
  self->holder = held;
  ballast_check_memory (self->builder, ballast_array_append (&self->path, name));
}

static void
read_line (Trace *self, BallastSpan line, guint64 traced)
{
  BallastSpan text = line;
  BallastAppleNode node = { .column = ballast_apple_eat_guides (&text) };
  BallastLeaksObject object = ballast_leaks_parse_object (line);
  gint64 n_roots;

  if (ballast_span_starts_with (text, "Tracing: "))
    ballast_input_end_report (self->report->input);
  else if (ballast_span_eat (&text, "Found ") && ballast_span_eat_count (&text, &n_roots))
    ballast_builder_set_count (self->report->builder, "roots", n_roots);
  else if (ballast_span_starts_with (text, "VM: "))
    {
      end_path (self);
      add_step (self, text, &object);
    }
  else if (object.is_block && ballast_span_contains (line, " --> "))
    {
      add_step (self, text, &object);
      if (object.address == traced)
        end_path (self);
    }
  else if (ballast_apple_eat_weight (&text, &node.total, NULL))
    read_tree_line (self, text, node);
}

void
ballast_leaks_read_trace (BallastAppleReport *report, const BallastLeaksObject *traced)
{
  BallastBuilder *builder = report->builder;
  g_autoptr (BallastGraphBuilder) graph = ballast_graph_builder_new (builder, BALLAST_ID_HEX);
  g_autoptr (GHashTable) edges = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Trace trace = { report, builder, graph, edges, { builder, .has_only_counts = TRUE } };
  BallastStringId name = ballast_leaks_intern_name (builder, traced);
  BallastSpan line;

  ballast_builder_add_metric (builder, "paths", _ ("Paths"), BALLAST_UNIT_COUNT,
                              _ ("Number of reference paths from roots to the traced block. This "
                                 "is not an amount of memory."));
  ballast_leaks_add_block (graph, builder, traced, name);
  ballast_builder_add_block (builder, (BallastBlock){ traced->address, traced->size, name });
  report->in_body = TRUE;
  while (ballast_apple_report_next_line (report, &line))
    read_line (&trace, line, traced->address);

  if (trace.path.len > 0)
    ballast_builder_warn_cut_off (
        builder, _ ("The last path stops before the traced block: the report was truncated."));

  ballast_apple_tree_finish (&trace.tree);
  g_free (trace.path.items);
  ballast_graph_builder_finish (graph);
  ballast_builder_add_grouping (builder, _ ("Referrers"), "stack");
  ballast_builder_set_default_chart (builder, "flame");
}
