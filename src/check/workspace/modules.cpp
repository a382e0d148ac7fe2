#include "check/workspace/modules.h"

#include <algorithm>

#include "base/text.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostFilesOfSmallPackage = 64;
constexpr size_t kMostFiles = 5000;

// False if it has compiled code, or too many files.
bool list_sources(Workspace& workspace, std::string_view folder, std::vector<std::string>& paths,
                  int levels) {
  const Workspace::Names* names = workspace.names_in(folder);
  if (names == nullptr || levels == 0) return names == nullptr;
  return std::ranges::all_of(*names, [&](const std::string& name) {
    if (name.ends_with(".py")) paths.push_back(resolve_path(folder, name));
    if (name.ends_with('/'))
      return list_sources(workspace, resolve_path(folder, name), paths, levels - 1);
    return !name.ends_with(".so") && !name.ends_with(".pyd") && paths.size() <= kMostFiles;
  });
}

bool imports_tensors(const File* file) {
  using enum python::Node::Kind;
  return file != nullptr && std::ranges::any_of(file->nodes(), [](const python::Node& node) {
           return (node.is(kImport) || node.is(kAlias)) && works_on_tensors(own_name_of(node.text));
         });
}

// At its top level, and so whenever it is used.
bool imports_framework(const std::string* text) {
  return text != nullptr && std::ranges::any_of(words_under("builds_models"), [&](auto name) {
           return text->contains(cat("\nimport ", name)) || text->contains(cat("\nfrom ", name));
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

std::string file_imported_by(Workspace& workspace, std::string_view path, std::string_view module) {
  std::string_view folder =
      module.starts_with('.') ? path : folder_above_package(workspace, parent_of(path));
  while (strip_prefix(module, ".")) folder = parent_of(folder);
  std::string below(module);
  std::ranges::replace(below, '.', '/');
  return find_module(workspace, std::array{cat(folder)}, below).file;
}

Installed find_installed(Workspace& workspace, std::string_view name) {
  constexpr int kDeepest = 12;
  if (is_listed_under("unfollowed", name)) return {};
  const ModulePlace place = find_module(workspace, workspace.settings.site_packages, name);
  if (!place.file.empty() && !stand_ins_for(name).empty()) return {place, true};
  std::vector<std::string> paths;
  if (place.folders.empty() && place.exists()) paths.push_back(place.file);
  for (const std::string& folder : place.folders) {
    if (!list_sources(workspace, folder, paths, kDeepest)) return {};
  }
  if (paths.size() <= kMostFilesOfSmallPackage) {
    const auto is_on_tensors = [&](const auto& path) {
      return imports_tensors(workspace.file_at(path));
    };
    return std::ranges::any_of(paths, is_on_tensors) ? Installed{place} : Installed();
  }
  // A large one must be about models, and not only touch them, so a fair part of a sample must be.
  constexpr size_t kSampled = 32;
  size_t count = 0;
  for (size_t i = 0; i < kSampled; ++i)
    count += imports_framework(workspace.text_at(paths[i * paths.size() / kSampled])) ? 1 : 0;
  return count >= kSampled / 8 ? Installed{place, true} : Installed();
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
