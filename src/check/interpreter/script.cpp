// Running a script, and the body of any module.

#include "check/interpreter/interpreter.h"
#include "check/workspace/paths.h"

namespace tensorspec::check {

void Interpreter::run(const Job& job) {
  job_ = &job;
  watched_ = job.watched;
  if (report.premises.traces_sizes) tracer.start();
  const File& file = script.file;
  Frame frame{heap.make(Object::kScope)};
  frame_ = &frame;
  span_ = file.span().part(0, 0);
  if (!script.is_imported) {
    Object& main = make_module(file, "__main__");
    imported_["__main__"] = &main;
    std::ignore = run_module(main);
  } else if (import_package_in(parent_of(file.path()))) {
    std::ignore = load({file.path()}, *heap.text(module_name_at(workspace, file.path())).text());
  }
  raised_.reset();
  // What runs now may import more.
  for (size_t i = 0; i < project_modules_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    Object& module = *project_modules_[i];
    const File& own = *module.definition->span.file();
    if (&own != &file && job.examined.contains(&own)) continue;
    frame.scope = &module;
    run_annotated_functions(own);
    // Syntax errors in code that never ran are reported too.
    for (const python::SyntaxError& fault : own.errors()) {
      if (take_step(fault.span)) report_syntax_error(fault);
    }
  }
  // A run that only tries idle models has nothing to add.
  if (job.files_to_try.empty()) compare_given_weights();
  put_summaries_in_place(heap, report);
  try_idle_models();
  finish_sightings();
  report.show_sizes();
  frame_ = nullptr;
}

Object& Interpreter::make_module(const File& file, std::string_view name) {
  Object& module = *heap.make(Object::kModule);
  module.name = name;
  module.definition = &file.root();
  module.origin = file.origin();
  const bool stands_alone = workspace.settings.root.empty();
  heap.set(module, "__name__", Text{name});
  heap.set(module, "__file__", stands_alone ? kSomeText : Text{file.path()});
  const std::string_view folder = parent_of(file.path());
  const bool is_in_package = !stands_alone && folder_above_package(workspace, folder) != folder;
  heap.set(module, "__package__",
           is_in_package ? heap.text(module_name_at(workspace, folder))
                         : Text{name.substr(0, name.contains('.') ? name.rfind('.') : 0)});
  if (module.is_in_project()) {
    project_modules_.push_back(&module);
    report.files.push_back(&file);
  }
  return module;
}

Status Interpreter::run_module(Object& module) {
  Frame frame{&module, frame_};
  frame_ = &frame;
  const Span importer = span_;
  const Node* operation = module.is_in_project() ? std::exchange(operation_, nullptr) : operation_;
  const int doubts = doubts_;
  const auto unfinished = doubtful_modules_.insert(&module);
  Status status;
  for (const Node* statement : module.definition->children) {
    if (module.is_in_project()) span_ = statement->span;
    if (deferred_.contains(&module) && is_stood_in_for(*statement, module)) continue;
    // In a notebook, such a cell has a scope of its own.
    if (statement->is(Node::Kind::kNotebookLine) && statement->text.starts_with("%%"))
      frame.scope = statement->text.starts_with("%%timeit") ? &make_scope(&module) : &module;
    const Result<Flow> flow = execute(*statement);
    frame.exits.clear();
    if (flow) continue;
    if (!module.is_in_project() && !has_given_up()) {
      // We have most likely misread the package, so this loses only what the statement defines.
      raised_.reset();
      heap.change(module).is_open = true;
    } else if (const auto settled = settle(Failure(flow.error()), statement->span); !settled) {
      status = Failure(settled.error());
      break;
    }
  }
  doubts_ = doubts;
  if (status) doubtful_modules_.erase(unfinished);
  if (status && is_certain() && module.is_in_project())
    report.finished_files.push_back(module.definition->span.file());
  frame_ = frame.caller;
  span_ = importer;
  operation_ = operation;
  return status;
}

void Interpreter::report_syntax_error(const python::SyntaxError& fault) {
  if (!fault.span.is_in_project()) return;
  raised_ = {Unknown{}, fault.span};
  settle_for_good(fault.error, {});
}

}  // namespace tensorspec::check
