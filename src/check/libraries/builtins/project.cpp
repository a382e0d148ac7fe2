// The module `_project`, through which our own Python sees the project. _project.pyi describes it.

#include "check/libraries/builtins/library.h"

namespace tensorspec::check::builtins {
namespace {

std::string path_found(const Call& call) {
  const auto path = call[0].value.text();
  return path ? call.runtime.script.find(call.runtime.workspace, *path) : "";
}

}  // namespace

Result<Value> find_path(const Call& call) {
  std::string path = path_found(call);
  return path.empty() ? None{} : call.heap().text(std::move(path));
}

Result<Value> read_text(const Call& call) {
  const std::string path = path_found(call);
  if (const std::string* text = path.empty() ? nullptr : call.runtime.workspace.text_at(path))
    return Text{*text};
  const auto name = call[0].value.text();
  return Value(kSomeText).because(
      call.lose(Loss::kSkipped, !name ? "This reads a file whose name is not known."
                                : path.empty()
                                    ? cat("The file ", quoted(*name), " is not at hand.")
                                    : cat("The file ", quoted(*name), " cannot be read as text.")));
}

Result<Value> read_header(const Call& call) {
  const std::string path = path_found(call);
  const auto question = call["question"].value.text();
  const File* literal =
      path.empty() || !question ? nullptr : call.runtime.workspace.header_at(path, *question);
  if (literal == nullptr) return None{};
  return call.runtime.read_literal(*literal);
}

Result<Value> names_in(const Call& call) {
  const std::string path = path_found(call);
  const auto* names = path.empty() ? nullptr : call.runtime.workspace.names_in(path);
  if (names == nullptr) return None{};
  std::vector<Value> items;
  for (const std::string& name : *names) items.emplace_back(Text{name});
  return call.heap().sequence(Object::kList, std::move(items));
}

Result<Value> parse_settings(const Call& call) {
  const auto [format, text] = std::pair(call[0].value.text(), call[1].value.text());
  if (!format || !text) return unmodelled();
  call.heap().spend(text->size() / 64);
  const File* literal = call.runtime.workspace.parsed(*format, *text);
  if (literal != nullptr) return call.runtime.read_literal(*literal);
  return Value().because(call.lose(Loss::kSkipped, "The checker cannot parse these settings."));
}

Result<Value> evaluate(const Call& call) {
  const auto text = call[0].value.text();
  if (!text) return unmodelled("`eval` of a text that is not known");
  // Each text is kept with its tree, so the steps that it costs must bound the memory too.
  call.heap().spend(text->size());
  const File* file =
      call.heap().is_exhausted() ? nullptr : call.runtime.workspace.expression(*text);
  if (file == nullptr) return unmodelled("`eval` of a text that is not one expression");
  return call.runtime.evaluate_in_place(*file);
}

Result<Value> import_module(const Call& call) {
  const auto name = call[0].value.text();
  return name && !name->empty() ? call.runtime.import_module(*name) : unmodelled();
}

Result<Value> script_facts(const Call& call) {
  const Script& script = call.runtime.script;
  if (call.name() == "command_line") {
    std::vector<Value> words = {Text{script.file.path()}};
    for (const std::string& word : call.runtime.workspace.settings.arguments)
      words.emplace_back(Text{word});
    return call.heap().sequence(Object::kList, std::move(words));
  }
  if (script.working_folders.empty()) return kSomeText;
  return Text{call.name() == "script_folder" ? script.first_folder : script.working_folders[0]};
}

Result<Value> is_pinned_below(const Call& call) {
  const auto [distribution, version] = std::pair(call[0].value.text(), call[1].value.text());
  return Boolean{distribution && version &&
                 call.runtime.workspace.host.is_pinned_below(*distribution, *version)};
}

Result<Value> pinned_version(const Call& call) {
  const auto distribution = call[0].value.text();
  auto version =
      distribution ? call.runtime.workspace.host.pinned_version(*distribution) : std::nullopt;
  return version ? call.heap().text(*std::move(version)) : None{};
}

Result<Value> flag_default(const Call& call) {
  const std::string_view flag = call["flag"].value.text().value_or("?");
  const auto& required = call.report().premises.required_flags;
  if (const auto found = required.find(flag); found != required.end())
    return Value().because(call.report().lose(found->second));
  const Value& value = call["value"].value;
  return value.is_vague() ? value : value.because(call.lose(Loss::kDefault, cat(flag)));
}

Result<Value> required_int(const Call& call) {
  return call.runtime.variables.make(call, call["name"].value.text().value_or(""),
                                     Variables::Kind::kRequiredFlag);
}

Result<Value> has_imported(const Call& call) {
  return Boolean{call.runtime.has_imported(call["module"].value.text().value_or(""))};
}

Result<Value> lost(const Call& call) {
  return call["value"].value.because(
      call.lose(Loss::kSkipped, cat(call["why"].value.text().value_or(""))));
}

}  // namespace tensorspec::check::builtins
