#include "check/workspace/packages.h"

#include <algorithm>
#include <deque>
#include <map>

#include "base/text.h"
#include "check/workspace/library_files.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

const std::vector<std::string_view>& library_paths() {
  static const std::string list = list_library_files();
  static const std::vector<std::string_view> paths = parts_of(list, '\n');
  return paths;
}

// A folder with an __init__.py is the package of its name. In any other, each file is a module.
std::string module_at(std::string_view path) {
  const std::string_view folder = path.substr(0, path.find('/') + 1);
  if (!std::ranges::contains(library_paths(), cat(folder, "__init__.py")))
    path.remove_prefix(folder.size());
  if (!strip_suffix(path, "/__init__.py")) strip_suffix(path, ".py");
  std::string module(path);
  std::ranges::replace(module, '/', '.');
  return own_name_of(module);
}

// With the first module that a word under the key stands for replaced by that word's short side.
std::string shortened(std::string_view path, std::string_view key) {
  for (const std::string_view word : words_under(key)) {
    const auto [name, module] = sides_of(word);
    std::string_view rest = path;
    if (strip_prefix(rest, module) && (rest.empty() || rest[0] == '.')) return cat(name, rest);
  }
  return cat(path);
}

}  // namespace

std::vector<Entry> entries_in(std::string_view file_name) {
  static std::deque<std::string> texts;
  std::vector<Entry> entries;
  for (const std::string_view path : library_paths()) {
    if (last_name_of(path) != file_name) continue;
    for (const std::string_view line :
         parts_of(texts.emplace_back(read_library_file(path)), '\n')) {
      const size_t colon = line.find(':');
      if (!line.starts_with('#'))
        entries.push_back(
            {path.substr(0, path.find('/')), line.substr(0, colon), line.substr(colon + 1)});
    }
  }
  return entries;
}

std::span<const std::string_view> words_under(std::string_view key) {
  static std::map<std::string_view, std::vector<std::string_view>> by_key = [] {
    decltype(by_key) found;
    for (const auto& [package, each, words] : entries_in("package.txt")) {
      for (const std::string_view word : parts_of(words, ' ')) found[each].push_back(word);
    }
    for (auto& [each, words] : found) std::ranges::sort(words);
    return found;
  }();
  const auto found = by_key.find(key);
  return found == by_key.end() ? std::span<const std::string_view>() : found->second;
}

bool is_listed_under(std::string_view key, std::string_view word) {
  return std::ranges::binary_search(words_under(key), word);
}

const python::File* model_of(std::string_view module) {
  struct Model {
    std::string_view path;
    std::optional<python::File> file;
  };
  static std::map<std::string, Model, std::less<>> models = [] {
    decltype(models) found;
    for (const std::string_view path : library_paths()) {
      if (path.ends_with(".py")) found[module_at(path)].path = path;
    }
    return found;
  }();
  const auto found = models.find(module);
  if (found == models.end()) return nullptr;
  auto& [path, file] = found->second;
  if (!file) file.emplace(cat(path), read_library_file(path), python::Origin::kModel);
  return &*file;
}

std::string own_name_of(std::string_view path) { return shortened(path, "name"); }

std::string usual_spelling(std::string_view module, std::string_view name) {
  return module == "builtins" ? cat(name) : cat(shortened(module, "spelling"), ".", name);
}

std::string_view meaning_of_alias(std::string_view name) {
  static const auto aliases = words_under("alias");
  for (const std::string_view word : aliases) {
    if (word.starts_with(name) && sides_of(word).first == name) return sides_of(word).second;
  }
  return {};
}

bool is_harmless(std::string_view path) {
  return std::ranges::any_of(words_under("harmless"), [&](std::string_view word) {
    const bool is_prefix = strip_suffix(word, "*");
    return path.starts_with(word) &&
           (is_prefix || path.size() == word.size() || path[word.size()] == '.');
  });
}

std::string_view stand_ins_for(std::string_view package) {
  static const auto modules = words_under("stand_ins");
  const auto found = std::ranges::find(modules, package, [](auto name) { return name.substr(1); });
  return found == modules.end() ? "" : *found;
}

bool is_stand_in(std::string_view module) {
  return module.starts_with('_') && is_listed_under("stand_ins", top_of(module));
}

bool works_on_tensors(std::string_view path) {
  return is_listed_under("tensors", top_of(path)) && !is_harmless(path);
}

}  // namespace tensorspec::check
