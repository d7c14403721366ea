#include "importers/apple/ballast-memgraph-reports.h"

const BallastImporter *
ballast_memgraph_sniff_report (BallastSpan head)
{
  static const BallastImporter *const tools[] = {
    &ballast_importer_vmmap,          &ballast_importer_heap,      &ballast_importer_leaks,
    &ballast_importer_malloc_history, &ballast_importer_footprint,
  };
  const BallastImporter *found = NULL;
  BallastMatch best = BALLAST_MATCH_WEAK;

  for (guint i = 0; i < G_N_ELEMENTS (tools); i++)
    {
      BallastMatch match = tools[i]->sniff (head);

      if (match > best)
        {
          best = match;
          found = tools[i];
        }
    }

  return found;
}

BallastCapture *
ballast_memgraph_read_report (BallastInput *input, const BallastImporter *tool, GError **error)
{
  g_autoptr (BallastInput) taken = input;
  g_autoptr (BallastBuilder) builder = NULL;

  if (taken == NULL)
    return NULL;

  if (tool == NULL)
    tool = ballast_memgraph_sniff_report (ballast_input_peek (taken, BALLAST_HEAD_SIZE));
  if (tool == NULL)
    {
      ballast_input_fail (taken, error, _ ("expected a report from one of Apple's tools."));
      return NULL;
    }

  builder = ballast_importer_parse (tool, taken, error);
  if (builder != NULL && ballast_input_next_report (taken))
    ballast_builder_warn_cut_off (builder, _ ("Only the first of its reports is joined. Open the "
                                              "file alone to see them all."));

  return builder != NULL ? ballast_importer_finish (taken, builder, error) : NULL;
}
