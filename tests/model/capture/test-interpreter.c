/* The switch that hides ART's interpreter. */

#include "model/capture/ballast-interpreter.h"
#include "model/view/ballast-view.h"
#include "tests/support/ballast-plain.h"
#include "tests/support/ballast-test.h"

static void
test_names (void)
{
  static const char *const hidden[] = {
    "ExecuteMterpImpl",
    "MterpInvokeVirtual",
    "nterp_helper",
    "art_quick_invoke_stub",
    "art_jni_trampoline",
    "art::ArtMethod::Invoke(art::Thread*, unsigned int*)",
    "bool art::interpreter::DoCall<false, false>(art::ArtMethod*)",
    "art::JValue art::InvokeWithJValues<art::ArtMethod*>(jvalue const*)",
  };
  static const char *const kept[] = {
    "",
    "Interpolate",
    "lua::interpreter::Execute",
    "kart::interpreter::Step",
    "art::gc::Heap::CollectGarbageInternal()",
    "art::ClassLinker::DefineClass(int, art::InvokeType)",
    "void Run<int, art::interpreter::Cache>()",
  };

  for (guint i = 0; i < G_N_ELEMENTS (hidden); i++)
    g_assert_true (ballast_name_is_interpreter (hidden[i]));
  for (guint i = 0; i < G_N_ELEMENTS (kept); i++)
    g_assert_false (ballast_name_is_interpreter (kept[i]));
}

static void
test_methods_meet (void)
{
  g_autoptr (BallastCapture) capture =
      import_text ("Game.tick;MterpInvokeStatic;ExecuteMterpImpl;Game.draw 5\n"
                   "Game.tick;art_quick_invoke_stub;Game.draw;nterp_helper 3\n"
                   "Game.tick;MterpNewInstance 2\n");
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (BallastView) view = NULL;
  const BallastTree *tree;

  g_assert_true (ballast_capture_has_interpreter_frames (capture));
  state->hide_interpreter = TRUE;
  view = new_view (capture, state);
  tree = view->pane.tree;

  g_assert_cmpuint (tree->n_nodes, ==, 3);
  g_assert_cmpstr (ballast_tree_get_name (tree, 2), ==, "Game.draw");
  g_assert_cmpint (tree->self[0][1], ==, 2);
  g_assert_cmpint (tree->self[0][2], ==, 8);
  g_assert_cmpint (view->total, ==, 10);
}

static void
test_nothing_to_hide (void)
{
  g_autoptr (BallastCapture) capture = import_text ("main;draw 5\nmain;tick 3\n");
  g_autoptr (BallastViewState) state = ballast_view_state_new ();
  g_autoptr (BallastView) view = NULL;

  g_assert_false (ballast_capture_has_interpreter_frames (capture));
  state->hide_interpreter = TRUE;
  view = new_view (capture, state);
  g_assert_false (ballast_filtered_is_altered (view->filtered));
}

int
main (int argc, char *argv[])
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interpreter/names", test_names);
  g_test_add_func ("/interpreter/methods-meet", test_methods_meet);
  g_test_add_func ("/interpreter/nothing-to-hide", test_nothing_to_hide);
  return g_test_run ();
}
