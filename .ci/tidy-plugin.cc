/* A plugin that keeps clang-tidy's checks out of the precompiled header. They would walk all of
 * GLib and GTK again for each file, only for what they find there to be thrown away.
 */

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

using namespace clang;

struct Narrower : ASTConsumer
{
  void
  HandleTranslationUnit (ASTContext &context) override
  {
    std::vector<Decl *> parsed_here;

    for (Decl *declaration : context.getTranslationUnitDecl ()->noload_decls ())
      parsed_here.push_back (declaration);
    context.setTraversalScope (parsed_here);
  }
};

struct OwnCode : PluginASTAction
{
  std::unique_ptr<ASTConsumer>
  CreateASTConsumer (CompilerInstance &, StringRef) override
  {
    return std::make_unique<Narrower> ();
  }

  bool
  ParseArgs (const CompilerInstance &, const std::vector<std::string> &) override
  {
    return true;
  }

  ActionType
  getActionType () override
  {
    return AddBeforeMainAction;
  }
};

static FrontendPluginRegistry::Add<OwnCode> plugin ("own-code", "Skips the precompiled header");
