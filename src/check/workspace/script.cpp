#include "check/workspace/script.h"

#include <algorithm>

#include "base/text.h"
#include "check/workspace/modules.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

using python::Node;

// Such a file works only as a part of its package.
bool imports_own_package(const File& file, std::string_view package) {
  return std::ranges::any_of(file.nodes(), [&](const Node& node) {
    if (!node.is(Node::Kind::kImport)) return false;
    const std::string_view module = node.text.empty() ? node[0].text : node.text;
    return module.starts_with('.') || top_of(module) == package;
  });
}

bool only_defines(const File& file) {
  using enum Node::Kind;
  return std::ranges::none_of(file.root().children, [](const Node* statement) {
    return statement->is(kFor) || statement->is(kWhile) || statement->is(kWith) ||
           (statement->is(kExpression) && (*statement)[0].is(kCall));
  });
}

}  // namespace

Script::Script(Workspace& workspace, const File& file) : file(file) {
  const std::string& root = workspace.settings.root;
  if (root.empty()) return;
  const std::string_view own = parent_of(file.path());
  for (std::string_view folder = own; lies_in(folder, root); folder = parent_of(folder)) {
    working_folders.emplace_back(folder);
    other_folders.emplace_back(folder);
    other_folders.push_back(resolve_path(folder, "src"));
    if (folder == "/") break;
  }
  const std::string_view above = folder_above_package(workspace, own);
  const std::string name = module_name_at(workspace, file.path());
  const bool is_in_package = above != own && file.path().ends_with(".py");
  const bool needs_package = is_in_package && imports_own_package(file, top_of(name));
  is_imported = is_in_package && !file.text().contains("__main__") &&
                (needs_package || only_defines(file) || file.path().ends_with("/__init__.py"));
  first_folder = is_imported || needs_package ? above : own;
}

std::string Script::find(Workspace& workspace, std::string_view path) const {
  for (const std::string& folder : working_folders) {
    std::string found = resolve_path(folder, path);
    if (workspace.has_file(found) || workspace.names_in(found) != nullptr) return found;
  }
  return "";
}

}  // namespace tensorspec::check
