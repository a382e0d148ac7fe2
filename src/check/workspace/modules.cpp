#include "check/workspace/modules.h"

#include <algorithm>

#include "base/text.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostInstalledFiles = 64;

// False if it has compiled code, or too many files.
bool list_sources(Workspace& workspace, std::string_view folder, std::vector<std::string>& paths,
                  int levels) {
  const Workspace::Names* names = workspace.names_in(folder);
  if (names == nullptr || levels == 0) return names == nullptr;
  return std::ranges::all_of(*names, [&](const std::string& name) {
    if (name.ends_with(".py")) paths.push_back(resolve_path(folder, name));
    if (name.ends_with('/'))
      return list_sources(workspace, resolve_path(folder, name), paths, levels - 1);
    return !name.ends_with(".so") && !name.ends_with(".pyd") && paths.size() <= kMostInstalledFiles;
  });
}

bool imports_tensors(const File* file) {
  using enum python::Node::Kind;
  return file != nullptr && std::ranges::any_of(file->nodes(), [](const python::Node& node) {
           return (node.is(kImport) || node.is(kAlias)) && works_on_tensors(own_name_of(node.text));
         });
}

}  // namespace

ModulePlace package_in(Workspace& workspace, std::string_view folder) {
  if (workspace.names_in(folder) == nullptr) return {};
  const std::string file = resolve_path(folder, "__init__.py");
  return {workspace.has_file(file) ? file : "", {cat(folder)}};
}

ModulePlace find_module(Workspace& workspace, std::span<const std::string> folders,
                        std::string_view name) {
  ModulePlace portions;
  for (const std::string& folder : folders) {
    const std::string path = resolve_path(folder, name);
    ModulePlace package = package_in(workspace, path);
    if (!package.file.empty()) return package;
    if (workspace.has_file(cat(path, ".py"))) return {cat(path, ".py")};
    if (package.exists()) portions.folders.push_back(path);
  }
  return portions;
}

ModulePlace find_installed(Workspace& workspace, std::string_view name) {
  constexpr int kDeepest = 8;
  ModulePlace place = find_module(workspace, workspace.settings.site_packages, name);
  std::vector<std::string> paths;
  if (place.folders.empty() && place.exists()) paths.push_back(place.file);
  for (const std::string& folder : place.folders) {
    if (!list_sources(workspace, folder, paths, kDeepest)) return {};
  }
  const bool is_worth_reading = std::ranges::any_of(
      paths, [&](const std::string& path) { return imports_tensors(workspace.file_at(path)); });
  return is_worth_reading ? place : ModulePlace();
}

std::string_view folder_above_package(Workspace& workspace, std::string_view folder) {
  while (folder != "/" && workspace.has_file(resolve_path(folder, "__init__.py")))
    folder = parent_of(folder);
  return folder;
}

std::string module_name_at(Workspace& workspace, std::string_view path) {
  if (!strip_suffix(path, "/__init__.py")) strip_suffix(path, ".py");
  std::string_view above = folder_above_package(workspace, parent_of(path));
  strip_suffix(above, "/");
  std::string name(path.substr(std::min(above.size() + 1, path.size())));
  std::ranges::replace(name, '/', '.');
  return name;
}

}  // namespace tensorspec::check
