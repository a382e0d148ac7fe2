#pragma once

// Where Python finds a module.

#include "check/workspace/workspace.h"

namespace tensorspec::check {

// A module has a file, a namespace package has folders, and any other package has both.
struct ModulePlace {
  std::string file;
  std::vector<std::string> folders;

  [[nodiscard]] bool exists() const { return !file.empty() || !folders.empty(); }
};

// `name` has no dots.
ModulePlace find_module(Workspace& workspace, std::span<const std::string> folders,
                        std::string_view name);
ModulePlace package_in(Workspace& workspace, std::string_view folder);
// The file that `from <module> import` names in the file at `path`, within that file's own package.
std::string file_imported_by(Workspace& workspace, std::string_view path, std::string_view module);

struct Installed {
  ModulePlace place;
  // It has too many files to run all that it imports.
  bool is_large = false;
};

// Only a package that is worth reading: one that is all in Python, and works on tensors.
Installed find_installed(Workspace& workspace, std::string_view name);

// The nearest folder at or above this one that is no package.
std::string_view folder_above_package(Workspace& workspace, std::string_view folder);
// The dotted name of a file or a folder, going by the packages that it lies in.
std::string module_name_at(Workspace& workspace, std::string_view path);

}  // namespace tensorspec::check
