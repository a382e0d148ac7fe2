#include <emscripten/bind.h>

#include "bindings/findings.h"
#include "bindings/host.h"
#include "check/catalogue.h"
#include "check/project.h"

namespace tensorspec::bindings {
namespace {

using check::Project;

Result<Json> check_source(std::string source) {
  Project project(wrapper_host(), {});
  project.check(project.workspace.add("", std::move(source)));
  return json_findings(project.findings(), "", Reader::kAnyone);
}

// An instance of the module has one project at a time.
std::optional<Project>& open_project() {
  static std::optional<Project> project;
  return project;
}

void open(std::string root, const std::string& site_packages, const std::string& arguments) {
  open_project().emplace(
      wrapper_host(),
      check::ProjectSettings{std::move(root), list_from(site_packages), list_from(arguments)});
}

void set_focus(bool keeps_to_entries, std::string watched, std::string fixed_file, int fixed_line) {
  open_project()->focus = {keeps_to_entries, std::move(watched), std::move(fixed_file),
                           static_cast<size_t>(fixed_line)};
}

Result<Json> run_entry(const std::string& path) {
  Project& project = *open_project();
  const check::File* entry = project.workspace.file_at(path);
  if (entry == nullptr || entry->origin() != python::Origin::kProject)
    return fail(ErrorCode::kInvalidArgument,
                cat(quoted(path), " is no Python file of the project."));
  project.check(*entry);
  return "null";
}

Result<Json> next_with_idle_models() {
  const check::File* entry = open_project()->next_with_idle_models();
  return entry == nullptr ? "null" : string_literal(entry->path());
}

Result<Json> list_findings() {
  const Project& project = *open_project();
  return json_findings(project.findings(), project.workspace.settings.root,
                       project.focus ? Reader::kEditor : Reader::kAnyone);
}

Result<Json> list_functions() {
  return json_array(check::catalogue(wrapper_host()), [](const check::Listed& function) {
    return json_object({
        {"names", json_array(function.names, string_literal)},
        {"parameters", json_array(function.parameters, string_literal)},
        {"takes", string_literal(function.takes)},
    });
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(check) {
  emscripten::function("check", kReply<check_source>);
  emscripten::function("openProject", &open);
  emscripten::function("setFocus", &set_focus);
  emscripten::function("runEntry", kReply<run_entry>);
  emscripten::function("nextWithIdleModels", kReply<next_with_idle_models>);
  emscripten::function("listFindings", kReply<list_findings>);
  emscripten::function("listFunctions", kReply<list_functions>);
}

}  // namespace tensorspec::bindings
