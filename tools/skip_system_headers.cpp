// A plugin that keeps clang-tidy's checks out of system headers. clang-tidy 19 matches every node
// of the standard library and GoogleTest, only to discard what it finds there, and that is nine
// tenths of its time. Later versions skip them by themselves.

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <memory>
#include <string>
#include <vector>

namespace {

class NarrowScope : public clang::ASTConsumer {
 public:
  // What is precompiled is left unread: it is all from system headers.
  void HandleTranslationUnit(clang::ASTContext& context) override {
    std::vector<clang::Decl*> ours;
    for (clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) {
      const clang::SourceLocation place = declaration->getLocation();
      if (place.isValid() && !context.getSourceManager().isInSystemHeader(place)) ours.push_back(declaration);
    }
    context.setTraversalScope(ours);
  }
};

// A plugin of the compiler, and not a check, so that it runs before every check.
class SkipSystemHeaders : public clang::PluginASTAction {
 public:
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
    return std::make_unique<NarrowScope>();
  }
};

const clang::FrontendPluginRegistry::Add<SkipSystemHeaders> registration{"skip-system-headers", ""};

}  // namespace
