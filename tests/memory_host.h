#pragma once

#include <map>

#include "base/text.h"
#include "check/project.h"

namespace tensorspec::check {

// A project in /project, written as one text. A line "--- path" starts each file after main.py.
class MemoryHost final : public Host {
 public:
  static constexpr std::string_view kRoot = "/project";

  explicit MemoryHost(std::string_view text) {
    constexpr std::string_view kMark = "\n--- ";
    for (std::string_view name = "main.py";;) {
      const size_t end = text.find(kMark);
      files[cat(kRoot, "/", name)] = text.substr(0, end);
      if (end == std::string_view::npos) break;
      text.remove_prefix(end + kMark.size());
      name = text.substr(0, text.find('\n'));
      text.remove_prefix(name.size());
    }
  }

  std::optional<std::vector<std::string>> names_in(std::string_view folder) override {
    std::vector<std::string> names;
    for (const auto& [path, text] : files) {
      std::string_view rest = path;
      if (!strip_prefix(rest, cat(folder, "/"))) continue;
      names.emplace_back(rest.contains('/') ? rest.substr(0, rest.find('/') + 1) : rest);
    }
    return names.empty() ? std::nullopt : std::optional(names);
  }
  std::optional<std::string> source_of(std::string_view path) override { return text_of(path); }
  std::optional<std::string> text_of(std::string_view path) override {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  }
  // The wrapper has the real parsers. Much JSON is a Python literal as it stands.
  std::optional<std::string> parse(std::string_view /*format*/, std::string_view text) override {
    return std::string(text);
  }
  // It has the real readers too. Here a data file holds the answer itself.
  std::optional<std::string> header_of(std::string_view path,
                                       std::string_view /*question*/) override {
    return text_of(path);
  }
  bool is_pinned_below(std::string_view /*distribution*/, std::string_view /*version*/) override {
    return files.contains(cat(kRoot, "/requirements.txt"));
  }
  std::optional<std::string> pinned_version(std::string_view /*distribution*/) override {
    return std::nullopt;
  }
  std::string normalize(std::string_view name) override { return std::string(name); }

  std::map<std::string, std::string, std::less<>> files;
};

}  // namespace tensorspec::check
