// A large package imports far more than a program uses. So each import in it waits until its name
// is used, and a star import is searched for one name at a time.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/workspace/packages.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

// Of a module with more star imports, only those that are named like the wanted name are read.
constexpr size_t kMostStarsRead = 200;

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const char each : name) {
    if (each != '_') letters += to_lower(each);
  }
  return letters;
}

// The star imports to search, with `xlm_roberta` first for `XLMRobertaModel`, then `xlm`, and then
// the others from last to first, as the last one wins.
std::vector<const Node*> likeliest_first(std::span<const Node* const> stars,
                                         std::string_view name) {
  const std::string wanted = letters_of(name);
  std::multimap<size_t, const Node*, std::greater<>> by_likeness;
  for (size_t i = stars.size(); i-- > 0;) {
    const std::string own = letters_of(stars[i]->text.substr(stars[i]->text.rfind('.') + 1));
    const size_t likeness = wanted.starts_with(own) ? own.size() : 0;
    if (likeness > 0 || stars.size() <= kMostStarsRead) by_likeness.emplace(likeness, stars[i]);
  }
  std::vector<const Node*> ordered;
  for (const auto& [likeness, star] : by_likeness) ordered.push_back(star);
  return ordered;
}

bool exports(const Object& module, std::string_view name) {
  const Value* listed = module.find("__all__");
  if (listed == nullptr || listed->items() == nullptr) return !name.starts_with('_');
  return std::ranges::contains(*listed->items(), name, &Value::text);
}

}  // namespace

bool Interpreter::defer_import(const Node& statement, const Node& alias) {
  Object& module = *frame_->scope;
  const auto found = deferred_.find(&module);
  // Within a `try`, the import may be a test of what is installed.
  if (found == deferred_.end() || catchers_ > 0) return false;
  if (alias.text == "*") {
    const bool is_own =
        statement.text.starts_with('.') || top_of(statement.text) == top_of(module.name);
    if (is_own) found->second.stars.push_back(&statement);
    return is_own;
  }
  const std::string_view name = name_bound_by(alias);
  if (module.find(name) != nullptr) return false;
  // A package that loads its parts lazily lists them under this flag, for tools such as ours.
  if (name == "TYPE_CHECKING" && module.find("__path__") != nullptr) {
    bind(name, Boolean{true});
  } else {
    found->second.by_name[name] = {&statement, &alias, doubts_ > 0};
  }
  return true;
}

// What an import that may not have run has for a fallback is dropped, since we assume that it ran.
void Interpreter::drop_fallbacks(Object& module) {
  for (const auto& [name, import] : deferred_[&module].by_name) {
    if (const Value* fallback = import.is_doubtful ? module.find(name) : nullptr)
      heap.erase(module, fallback - module.contents.values.data());
  }
}

std::optional<Value> Interpreter::deferred_member(Object& module, std::string_view name) {
  const auto found = deferred_.find(&module);
  if (found == deferred_.end()) return std::nullopt;
  auto& [by_name, stars, imported] = found->second;
  if (const auto known = imported.find(name); known != imported.end()) return known->second;
  // It is taken out first, since `from . import part` asks this module again.
  const auto waiting = by_name.extract(name);
  if (!waiting) return std::nullopt;
  const auto& [statement, alias, is_doubtful] = waiting.mapped();
  return imported[waiting.key()] = as_at_import(module, [&] {
           return alias == nullptr ? stand_in(module, name).value_or(Value())
                                   : import_alias(*statement, *alias);
         });
}

std::optional<Value> Interpreter::starred_member(Object& module, std::string_view name) {
  const auto found = deferred_.find(&module);
  if (found == deferred_.end() || found->second.stars.empty()) return std::nullopt;
  // Stars may import each other.
  const std::vector<const Node*> stars = std::exchange(found->second.stars, {});
  const auto search = [&](std::span<const std::string> clues) -> std::optional<Value> {
    for (const Node* star : likeliest_first(stars, name)) {
      const std::string* text = workspace.text_at(
          file_imported_by(workspace, module.definition->span.file()->path(), star->text));
      const auto is_in_text = [&](const std::string& clue) { return text->contains(clue); };
      if (text == nullptr || std::ranges::none_of(clues, is_in_text)) continue;
      Object* from = object_of(as_at_import(module, [&] { return import_named(star->text); }),
                               Object::kModule);
      if (from == nullptr || !exports(*from, name)) continue;
      if (auto member = member_for_star(*from, name)) return member;
    }
    return std::nullopt;
  };
  auto member = search(std::array{cat("def ", name, "("), cat("class ", name, "(")});
  if (!member) member = search(std::array{cat(name), cat("import *")});
  found->second.stars = stars;
  if (member) found->second.imported[*heap.text(cat(name)).text()] = *member;
  return member;
}

}  // namespace tensorspec::check
