#include "app/cli/ballast-command.h"
#include "app/cli/ballast-loading.h"
#include "model/words/ballast-insight-words.h"

static void
add_json (JsonBuilder *json, const BallastInsight *insight, const char *title, const char *text)
{
  json_builder_begin_object (json);
  ballast_json_add_text (json, "kind", ballast_insight_get_kind_name (insight));
  ballast_json_add_text (json, "title", title);
  ballast_json_add_text (json, "text", text);
  ballast_json_add_flag (json, "warning", insight->is_warning);
  json_builder_add_value (json_builder_set_member_name (json, "view"),
                          ballast_view_state_to_json (insight->state));
  ballast_json_add_text (json, "target", insight->target);
  json_builder_end_object (json);
}

static gboolean
run (BallastInvocation *invocation, GError **error)
{
  BallastCapture *capture = NULL;
  g_autoptr (GPtrArray) insights = NULL;
  gint64 budget;

  if (!ballast_parse_memory_limit (invocation->state->budget, &budget, error) ||
      (capture = ballast_invocation_load (invocation, error)) == NULL)
    return FALSE;

  insights = ballast_list_insights (capture, budget);
  ballast_json_begin_array (invocation->json, "insights");
  for (guint i = 0; i < insights->len; i++)
    {
      const BallastInsight *insight = insights->pdata[i];
      g_autofree char *title = ballast_insight_dup_title (insight);
      g_autofree char *text = ballast_insight_dup_text (insight);

      add_json (invocation->json, insight, title, text);
      if (!invocation->as_json)
        g_string_append_printf (invocation->text, "%s%s\n  %s\n", i > 0 ? "\n" : "", title, text);
    }
  json_builder_end_array (invocation->json);

  if (insights->len == 0 && !invocation->as_json)
    g_string_append (invocation->text, _ ("No insights for this capture.\n"));
  return TRUE;
}

const BallastCommand ballast_command_insights = {
  .name = "insights",
  .operands = "CAPTURE",
  .summary = N_ ("Point out likely problems and the largest items in a capture"),
  .n_operands = 1,
  .concerns = BALLAST_CONCERN_READING | BALLAST_CONCERN_BUDGET,
  .run = run,
};
