#include "model/words/ballast-fact-words.h"

#include <glib/gi18n.h>

#include "model/base/ballast-names.h"

/* For xgettext: what ballast_key_dup_label() makes of the keys that importers set. */
G_GNUC_UNUSED static const char *const known_labels[] = {
  NC_ ("property", "Activities"),
  NC_ ("property", "Alignment"),
  NC_ ("property", "Allocation events"),
  NC_ ("property", "Allocator"),
  NC_ ("property", "Architecture"),
  NC_ ("property", "Attached"),
  NC_ ("property", "Broken stacks"),
  NC_ ("property", "Capture"),
  NC_ ("property", "Code"),
  NC_ ("property", "Code type"),
  NC_ ("property", "Command"),
  NC_ ("property", "Device"),
  NC_ ("property", "Duration"),
  NC_ ("property", "Event"),
  NC_ ("property", "Exporter"),
  NC_ ("property", "Extra native memory"),
  NC_ ("property", "Files"),
  NC_ ("property", "Footprint gap"),
  NC_ ("property", "Frees"),
  NC_ ("property", "Frees of unlisted blocks"),
  NC_ ("property", "Graphics"),
  NC_ ("property", "Hardware model"),
  NC_ ("property", "Heap base"),
  NC_ ("property", "Heap blocks"),
  NC_ ("property", "Heap size"),
  NC_ ("property", "Held but free"),
  NC_ ("property", "High water mark"),
  NC_ ("property", "Identifier"),
  NC_ ("property", "Interval"),
  NC_ ("property", "Java heap"),
  NC_ ("property", "Launch time"),
  NC_ ("property", "Launches"),
  NC_ ("property", "Layout"),
  NC_ ("property", "Leaked"),
  NC_ ("property", "Limit"),
  NC_ ("property", "Log limit"),
  NC_ ("property", "Malloc with no stack"),
  NC_ ("property", "Moment"),
  NC_ ("property", "Name"),
  NC_ ("property", "Native heap"),
  NC_ ("property", "Note"),
  NC_ ("property", "Options"),
  NC_ ("property", "OS version"),
  NC_ ("property", "Overhead at peak"),
  NC_ ("property", "Page size"),
  NC_ ("property", "Parent process"),
  NC_ ("property", "Path"),
  NC_ ("property", "Pattern"),
  NC_ ("property", "Peak"),
  NC_ ("property", "Peak resident with heaptrack"),
  NC_ ("property", "Physical footprint"),
  NC_ ("property", "Physical footprint peak"),
  NC_ ("property", "Platform"),
  NC_ ("property", "Process"),
  NC_ ("property", "Processes"),
  NC_ ("property", "Product"),
  NC_ ("property", "Reason"),
  NC_ ("property", "Released to the system"),
  NC_ ("property", "Reports"),
  NC_ ("property", "Root cycles"),
  NC_ ("property", "Root leaks"),
  NC_ ("property", "Roots"),
  NC_ ("property", "Sample period"),
  NC_ ("property", "Sample period unit"),
  NC_ ("property", "Samples"),
  NC_ ("property", "Stack logging"),
  NC_ ("property", "Stacks at peak"),
  NC_ ("property", "Steps"),
  NC_ ("property", "Target type"),
  NC_ ("property", "Time"),
  NC_ ("property", "Tool version"),
  NC_ ("property", "Unsymbolised"),
  NC_ ("property", "Version"),
  NC_ ("property", "Views"),
  NC_ ("property", "Vm region sizes"),
  NC_ ("property", "Vm with no stack"),
};

char *
ballast_property_dup_label (const char *key)
{
  g_autofree char *label = ballast_key_dup_label (key);

  return g_strdup (g_dpgettext2 (NULL, "property", label));
}

static void
add_time (GStrvBuilder *facts, BallastCapture *capture, const char *key, gint64 time)
{
  if (time != BALLAST_UNKNOWN && ballast_capture_get_property (capture, key) == NULL)
    g_strv_builder_add_many (facts, key, ballast_format_time (time).text, NULL);
}

GStrv
ballast_capture_dup_facts (BallastCapture *capture)
{
  g_autoptr (GStrvBuilder) facts = g_strv_builder_new ();
  guint n_properties;
  const BallastProperty *properties = ballast_capture_get_properties (capture, &n_properties);

  add_time (facts, capture, "duration", ballast_capture_get_origin (capture)->duration);
  add_time (facts, capture, "interval", ballast_capture_get_origin (capture)->interval);
  for (guint i = 0; i < n_properties; i++)
    g_strv_builder_add_many (facts, properties[i].key, properties[i].value, NULL);

  return g_strv_builder_end (facts);
}
