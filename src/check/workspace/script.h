#pragma once

#include "check/workspace/workspace.h"

namespace tensorspec::check {

// How a file is run. A project does not say from which folder, or whether with `python -m`, so this
// lists the likely ways, likeliest first.
struct Script {
  Script(Workspace& workspace, const File& file);

  // The file or folder that a path in the program names. Empty if there is none.
  [[nodiscard]] std::string find(Workspace& workspace, std::string_view path) const;

  const File& file;
  // It is a part of a package with no code of its own to run, so it is imported as its users do.
  bool is_imported = false;
  // `sys.path[0]`. Empty for a source that stands alone.
  std::string first_folder;
  // Where else the project's modules may be found, as after `pip install -e .`.
  std::vector<std::string> other_folders;
  // Where a relative path may start.
  std::vector<std::string> working_folders;
};

}  // namespace tensorspec::check
