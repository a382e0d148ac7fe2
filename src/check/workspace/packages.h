#pragma once

// Our models of libraries. Each is a folder of src/check/libraries, which says in its package.txt
// what shared code needs to know of it.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "python/file.h"

namespace tensorspec::check {

// "torch" for "torch.nn.Linear".
inline std::string_view top_of(std::string_view path) { return path.substr(0, path.find('.')); }

// The two sides of a word such as "np=numpy".
inline std::pair<std::string_view, std::string_view> sides_of(std::string_view word) {
  const size_t sign = word.find('=');
  return {word.substr(0, sign), word.substr(sign + 1)};
}

// Our Python for a module, parsed once for all runs. Null if it has none.
const python::File* model_of(std::string_view module);
// A dotted path as our tables write it, which differs where a package has a `name`.
std::string own_name_of(std::string_view path);
// As people write a function of that module.
std::string usual_spelling(std::string_view module, std::string_view name);
// The dotted path that a usual name stands for even with no import. Otherwise empty.
std::string_view meaning_of_alias(std::string_view name);

// The words that all packages give under a key of their package.txt, in order.
std::span<const std::string_view> words_under(std::string_view key);
bool is_listed_under(std::string_view key, std::string_view word);

// Whether a function that we don't model is known to leave its arguments alone, and to make no
// tensor.
bool is_harmless(std::string_view path);
// Whether a function of that path works on tensors.
bool works_on_tensors(std::string_view path);

// The module of ours whose definitions replace those of an installed package. Otherwise empty.
std::string_view stand_ins_for(std::string_view package);
// Whether a module of ours is one of those, or lies below one.
bool is_stand_in(std::string_view module);

// Each line of those files of that name is a key, a colon and words.
struct Entry {
  std::string_view package;
  std::string_view key;
  std::string_view words;
};
std::vector<Entry> entries_in(std::string_view file_name);

}  // namespace tensorspec::check
