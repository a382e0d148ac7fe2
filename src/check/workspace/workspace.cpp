#include "check/workspace/workspace.h"

#include <algorithm>

#include "base/text.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {
namespace {

const File* if_one_expression(const File* file) {
  const bool is_one = file != nullptr && file->errors().empty() &&
                      file->root().children.size() == 1 &&
                      file->root()[0].is(python::Node::Kind::kExpression);
  return is_one ? file : nullptr;
}

}  // namespace

Workspace::Draft::Draft(Workspace& workspace, const File& file, std::string text)
    : slot_(workspace.files_[file.path()]),
      original_(std::exchange(slot_, workspace.parse(file.path(), std::move(text)))) {}

std::unique_ptr<File> Workspace::parse(std::string_view path, std::string text) {
  // An environment often lies within the root.
  const bool is_installed = std::ranges::any_of(settings.site_packages, [&](const auto& folder) {
    return lies_in(path, folder) && !lies_in(settings.root, folder);
  });
  const bool is_own = settings.root.empty() || (!is_installed && lies_in(path, settings.root));
  return std::make_unique<File>(cat(path), std::move(text),
                                is_own ? python::Origin::kProject : python::Origin::kInstalled,
                                [&](std::string_view name) { return host.normalize(name); });
}

const File& Workspace::add(std::string_view path, std::string text) {
  return *(files_[cat(path)] = parse(path, std::move(text)));
}

const File* Workspace::file_at(std::string_view path) {
  const auto [entry, is_new] = files_.try_emplace(cat(path));
  if (auto text = is_new ? host.source_of(path) : std::nullopt)
    entry->second = parse(path, *std::move(text));
  return entry->second.get();
}

const std::string* Workspace::text_at(std::string_view path) {
  const auto [entry, is_new] = texts_.try_emplace(cat(path));
  if (is_new) entry->second = host.text_of(path);
  return entry->second ? &*entry->second : nullptr;
}

const File* Workspace::parsed(std::string_view format, std::string_view text) {
  const auto [entry, is_new] = literals_.try_emplace(cat(format, ":", text));
  if (auto literal = is_new ? host.parse(format, text) : std::nullopt)
    entry->second = std::make_unique<File>("", *std::move(literal), python::Origin::kModel);
  return if_one_expression(entry->second.get());
}

const File* Workspace::header_at(std::string_view path, std::string_view question) {
  const auto [entry, is_new] = headers_.try_emplace(cat(path, "//", question));
  if (auto literal = is_new ? host.header_of(path, question) : std::nullopt)
    entry->second = std::make_unique<File>("", *std::move(literal), python::Origin::kModel);
  return if_one_expression(entry->second.get());
}

const File* Workspace::expression(std::string_view text) {
  const auto [entry, is_new] = literals_.try_emplace(cat("python:", text));
  if (is_new) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    entry->second =
        std::make_unique<File>("<string>", cat(text), python::Origin::kModel,
                               [&](std::string_view name) { return host.normalize(name); });
  }
  return if_one_expression(entry->second.get());
}

const Workspace::Names* Workspace::names_in(std::string_view folder) {
  if (settings.root.empty()) return nullptr;
  const auto [entry, is_new] = folders_.try_emplace(cat(folder));
  if (const auto names = is_new ? host.names_in(folder) : std::nullopt)
    entry->second.emplace(names->begin(), names->end());
  return entry->second ? &*entry->second : nullptr;
}

bool Workspace::has_file(std::string_view path) {
  const Names* names = names_in(parent_of(path));
  return names != nullptr && names->contains(last_name_of(path));
}

}  // namespace tensorspec::check
