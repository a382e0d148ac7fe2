#pragma once

#include <map>
#include <unordered_set>

#include "base/callback.h"
#include "check/interpreter/frame.h"
#include "check/interpreter/trials.h"
#include "check/workspace/fragments.h"
#include "check/workspace/modules.h"

namespace tensorspec::check {

// A script's part in checking a project.
struct Job {
  // What the earlier scripts have shown.
  const Report& so_far;
  // They have already looked for uncalled code in these files.
  const std::set<const File*>& examined;
  // The paths of the files whose idle classes and builders are to be tried. Others' are only
  // listed, since a later script may yet call them.
  std::set<std::string, std::less<>> files_to_try = {};
  // The file in which every expression's values are recorded, if any.
  const File* watched = nullptr;
};

// Runs Python with real integers, strings, lists and objects, and with tensors that are only types.
//
// A failure travels as a Result. Where nothing could catch it and the program surely gets there, it
// is reported at once, and an unknown value takes its place, so that one fault hides no other.
class Interpreter final : public Runtime {
 public:
  using Runtime::Runtime;

  // script.cpp. It runs the script, and then the code that nothing has called.
  void run(const Job& job);

  Result<Value> call(const Operand& callee, Operands arguments) override;
  std::optional<Result<Value>> call_special(const Value& self, std::string_view name,
                                            Operands arguments) override;
  Result<Value> call_as_a_whole(const Operand& callee, Operands arguments) override;
  Result<Value> operate(std::string_view symbol, const Operand& left,
                        const Operand& right) override;
  Result<std::optional<bool>> truth_of(const Operand& operand) override;
  Result<Value> get_attribute(const Operand& owner, std::string_view name) override;
  Result<Value> load_attribute(const Operand& owner, std::string_view name) override;
  std::optional<Value> try_attribute(const Operand& owner, std::string_view name) override;
  Status set_attribute(const Operand& owner, std::string_view name, const Value& value) override;
  Status store_attribute(const Operand& owner, std::string_view name, const Value& value) override;
  Result<Value> bind_to(const Value& member, const Value& instance, Object& type) override;
  Value make_super() override;
  Result<Items> items_of(const Operand& iterable) override;
  Result<std::optional<Value>> next_of(Object& iterator, const Value& sent) override;
  Result<Value> collect(Object::Kind kind, Items items) override;
  Result<Value> read_literal(const File& file) override;
  Result<Value> evaluate_in_place(const File& file) override;
  Result<Value> import_module(std::string_view name) override;
  std::optional<Value> own_member(std::string_view module, std::string_view name) override;
  [[nodiscard]] bool has_imported(std::string_view module) const override {
    return models_.contains(module);
  }
  Failure raise(std::string_view exception, ErrorCode code, std::string_view message,
                std::string_view help) override;
  Failure need_tensor(const Value& unknown, const Library& library, Need need) override;
  Value as_sizes(const Value& value, bool is_one_size) override;
  std::vector<Operand> inputs_for(Object& layer, Operands arguments) override;
  Advice& advice() override;
  [[nodiscard]] bool is_in_users_code() const override { return frame_->scope->is_in_project(); }
  [[nodiscard]] Reach reach() const override;
  [[nodiscard]] bool records_gradients() const override;
  [[nodiscard]] Object& running_module() const override;
  [[nodiscard]] Operands arguments() const override { return frame_->arguments; }
  Value constructor_arguments(const Object& instance) override;
  [[nodiscard]] const Node* operation() const override { return operation_; }
  [[nodiscard]] std::vector<Span> calls() const override;
  [[nodiscard]] std::string subject() const override;
  [[nodiscard]] Span users_span_of(const Operand& argument) const override;
  [[nodiscard]] Span first_span_of(const Operand& tensor) const override;

 private:
  using Step = Callback<Result<Flow>()>;
  using OpenRule = Callback<Result<Value>(Operands operands)>;
  using Round = Callback<Result<Flow>(const Value& item)>;

  // A call or a loop takes this many times the stack that an expression does.
  static constexpr int kDeepLevel = 3;

  [[nodiscard]] Site site() { return {*this, span_}; }
  [[nodiscard]] bool is_certain() const { return doubts_ == 0 && catchers_ == 0; }
  [[nodiscard]] bool has_given_up() const { return report.stop != nullptr; }

  // script.cpp
  Object& make_module(const File& file, std::string_view name);
  Status run_module(Object& module);
  void report_syntax_error(const python::SyntaxError& fault);

  // imports.cpp
  Status run_import(const Node& node);
  Result<Value> import_alias(const Node& statement, const Node& alias);
  Result<Value> import_named(std::string_view name);
  Result<Value> import_top_module(std::string_view name);
  Result<Value> import_relative(std::string_view name);
  Result<Value> import_package_in(std::string_view folder);
  // Empty if the package has no such module.
  Result<std::optional<Value>> import_below(Object& package, std::string_view name);
  Result<Value> import_member(const Operand& module, const Node& alias);
  Status import_all(const Value& module);
  // For one of our models or a module of a large package, whose names we can't list.
  std::optional<Value> member_for_star(Object& module, std::string_view name);
  Result<Value> load(const ModulePlace& place, std::string_view name);
  std::vector<std::string> folders_in(const Value& list);
  Result<Value> member_of_module(Object& module, std::string_view name);

  // deferred_imports.cpp. The last two are empty if no such import gives the name.
  bool defer_import(const Node& statement, const Node& alias);
  void drop_fallbacks(Object& module);
  std::optional<Value> deferred_member(Object& module, std::string_view name);
  std::optional<Value> starred_member(Object& module, std::string_view name);

  // installed.cpp
  // What we put in place of a name of the module's package, if anything.
  std::optional<Value> stand_in(const Object& module, std::string_view name);
  bool is_stood_in_for(const Node& statement, Object& module);
  // Does the work in the module, apart from the program's branches, `try`s and failures.
  Value as_at_import(Object& module, Callback<Result<Value>()> work);
  Result<Value> run_in_package(Callback<Result<Value>()> work, Operands arguments = {});
  void note_failure_in_package(const Error& error, Span span);
  std::optional<Value> excuse_failure(Error& error, Span span, Operands operands);

  // models.cpp
  Value model_module(std::string_view written);
  std::optional<Value> own_member(Object& module, std::string_view name);
  Result<Value> member_of_model(Object& module, std::string_view name);
  // What a dotted path names among our models.
  Value model_at(std::string_view path);
  // A definition of our own that the interpreter relies on.
  Operand helper(std::string_view name);

  // losses.cpp
  Value trace(Value result, Operands operands, bool is_on_tensors);
  Value lose_unmodelled(std::string_view what, Span span, Operands operands);
  const Loss* explain_unknown(const Value& value, Span span);
  void observe(const Value& value);
  void reach_tensor(const Loss* cause);
  void finish_visit(const Node& statement, Visit visit, const Result<Flow>& flow);

  // sightings.cpp
  void sight(const Node& node, const Value& value) {
    if (node.span.file() == watched_) record_sighting(node, value);
  }
  void record_sighting(const Node& node, const Value& value);
  // Once the code has run, since a size may be learnt and a layer built after it is met.
  void finish_sightings();

  // failures.cpp
  Result<Value> settle(Result<Value> result, Span span, Operands operands = {});
  Value settle_for_good(Error error, Operands operands);
  void report_error(Error error);
  Status take_step(Span span);
  Failure give_up(std::string_view reason, Span span);
  Result<Flow> run_invalid(const Node& node);
  void abandon_blocks(const Node& statement, const Value& lost);

  // exceptions.cpp
  bool is_a(const Value& exception, std::string_view type);
  bool catches(const Value& type, const Value& exception);
  Result<Flow> run_raise(const Node& node);
  Result<Flow> run_assert(const Node& node);
  Result<Flow> run_try(const Node& node);
  Result<Flow> run_handlers(Nodes handlers, Error error);
  Result<Flow> run_any_handler(const Node& handler);
  Result<Flow> run_with(const Node& node);
  Result<Flow> leave(const Node& with, const Value& context, Result<Flow> flow);

  // expressions.cpp
  Result<Operand> evaluate(const Node& node);
  Result<Value> compute(const Node& node);
  Result<Value> evaluate_file(const File& file, Object& scope);
  // Runs one operation of the source, and reports or passes on its failure.
  Result<Value> apply(const Node& node, Operands operands, Callback<Result<Value>()> operation);
  Result<Value> evaluate_string(const Node& node);
  Result<Value> evaluate_display(const Node& node, Object::Kind kind);
  Result<Value> evaluate_dict(const Node& node);
  Result<Value> evaluate_binary(const Node& node);
  Result<Value> evaluate_comparisons(const Operand& left, Nodes rest);
  Result<Condition> test(const Node& condition);

  // operators.cpp and subscripts.cpp
  Result<Value> negate(std::string_view symbol, const Operand& operand);
  Result<Value> update(std::string_view symbol, const Operand& old, const Operand& other);
  std::optional<Result<Value>> operate_on_guess(std::string_view symbol, const Operand& left,
                                                const Operand& right);
  Result<Value> operate_on_tensors(std::string_view symbol, const Operand& left,
                                   const Operand& right);
  Result<Value> operate_on_instances(std::string_view symbol, const Operand& left,
                                     const Operand& right);
  Result<Value> operate_on_collections(std::string_view symbol, const Operand& left,
                                       const Operand& right);
  Result<Value> contains(const Operand& collection, const Operand& item);
  Result<Value> get_item(const Operand& owner, const Operand& index);
  Status set_item(const Operand& owner, const Operand& index, const Operand& source);
  void set_entry(Object& dict, const Value& key, const Value& value);
  // With no `items`, the slice is deleted.
  Status replace_slice(const Operand& list, const Value& slice, std::optional<Items> items);
  Status delete_item(const Operand& owner, const Operand& index);
  // Where a dict or a set has the key; its size if it lacks it, and empty if that is not known.
  std::optional<size_t> find_key(const Object& collection, const Value& key);

  // names.cpp
  Result<Value> look_up(std::string_view name);
  const BareNames& bare_names_of(const Object& module);
  Failure undefined(std::string_view name);
  [[nodiscard]] const Value* find_variable(std::string_view name) const;
  Object& make_scope(Object* parent);
  void bind(std::string_view name, Value value);
  Status assign(const Node& target, const Operand& source);
  Status unpack(const Node& target, const Operand& source);
  Status remove(const Node& target);
  void declare_outer(const Node& node);

  // statements.cpp
  Result<Flow> execute(const Node& node);
  Result<Flow> execute_statement(const Node& node);
  Result<Flow> run_block(const Node& block);
  Result<Flow> run_assignment(const Node& node);
  Result<Flow> run_if(const Node& node);
  Value run_notebook_line(const Node& node, bool runs_python);
  Status run_expression(const Node& node);
  // Reports the type of a tensor that gets no name, or of each tensor in a list.
  void show(const Node& node, const Value& value);
  Status run_update(const Node& node);

  // declarations.cpp
  const Library& library_of_inputs();
  Status run_annotated(const Node& node);
  Status run_quiet_declaration(const Node& node, DType dtype);
  Result<Value> declare(const Node& annotation, DType dtype);
  Result<Value> evaluate_size(const Node& node);

  // annotations.cpp. An annotation is evaluated in `scope`.
  std::optional<Value> read_annotation(const Node* annotation, Object& scope);
  Size annotated_size(const Node& formula);
  void run_annotated_functions(const File& file);
  Status run_on_annotations(const Object& function);
  Result<std::vector<Operand>> arguments_from_annotations(const Object& function, size_t first);
  void check_returned(const Object& function, const Value& result);

  // open_values.cpp. Every rule for tensors is run through the first of these.
  Result<Value> run_rule(Operands given, OpenRule rule);
  Result<Value> run_for_any_dtype(Operands given, OpenRule rule);
  Result<Value> run_for_any_sizes(Operands given, OpenRule rule);
  Value as_now_known(const Value& value);

  // unknown_tensors.cpp. The last two are empty if they can tell nothing.
  Value attribute_of_unknown(const Value& value, std::string_view name);
  std::optional<Result<Value>> call_as_tensors_method(const Object& method, Operands arguments);
  Result<std::optional<Items>> unpack_open_shape(Nodes targets, const Operand& shape);

  // given_weights.cpp
  void compare_given_weights();
  std::vector<Value> whole_models();
  void build_on_defaults(const Object& module);

  // idle.cpp
  void try_idle_models();
  std::vector<Subject> idle_instances();
  std::vector<Subject> idle_definitions(Object& module);
  [[nodiscard]] bool is_idle(const Node* definition) const;
  [[nodiscard]] bool has_run_cleanly(const Node& function) const;
  Value meaning_of(const Node& name, Object& module);

  // trials.cpp
  void try_on_guesses(const Subject& subject);
  std::pair<Attempt, bool> search(const Subject& subject, const Loss& cause);
  Attempt attempt(const Subject& subject, const Guesses::Plan* plan, const Loss& cause);
  Result<Value> run_subject(const Subject& subject, Attempt& attempt);
  std::vector<Operand> guess_arguments(const Object& maker);
  std::vector<Operand> guess_inputs(const Node* method);
  // What a guess becomes by this use. Any other value stays as it is.
  Value guessed(const Value& value, Use use, const Value& hint = {});
  // These run the checker's own experiments, whose findings stay out of the report.
  Record aside(Callback<void()> work);
  Value probe(Callback<Result<Value>()> experiment);

  // branches.cpp. If a condition is not known, both ways are taken.
  Result<Flow> branch(Condition condition, Step then, Step otherwise);
  Result<Value> choose(Condition condition, Callback<Result<Value>()> then,
                       Callback<Result<Value>()> otherwise);
  // Does the work to each object that an unknown value may be. Empty if those are not known.
  std::optional<Result<Value>> for_each_choice(const Operand& operand,
                                               Callback<Result<Value>(const Operand&)> work,
                                               size_t first = 0);
  // Merges the state at each `break`, `continue` or `return` since `first` with the last path's.
  Result<Flow> rejoin(Flow kind, size_t first, Result<Flow> last);
  Result<Flow> run_cases(const Operand& subject, Nodes cases);
  Result<std::optional<bool>> matches(const Node& pattern, const Operand& subject);

  // loops.cpp
  Result<Flow> run_for(const Node& node);
  // Leaves what is left to iterate in `iterable`, if a round pauses.
  Result<Flow> iterate(const Node& source, Operand& iterable, Round round);
  Result<Flow> run_long_range(const Node& source, const Object& range, int64_t count, Round round);
  Result<Flow> for_each(const Node& source, const Items& items, Round round);
  Result<Flow> run_while(const Node& node);
  Result<Flow> run_pass(Step body);
  Result<Flow> run_until_stable(Step body, const Loss* cause);
  const Loss* cut_short(const Node& source);
  Result<Flow> finish_loop(size_t first_exit, Result<Flow> last, const Node* otherwise);
  Result<Value> evaluate_comprehension(const Node& node);
  Result<Flow> comprehend(const Node& element, Nodes clauses, Object& result);

  // generators.cpp
  Result<Value> make_generator(Object& scope, const Node& body, const Object* function,
                               Operands arguments);
  Result<Value> evaluate_generator(const Node& node);
  Status resume(Object& iterator, Generation generation, Operands arguments = {});
  Result<Value> evaluate_yield(const Node& node);
  // For a statement whose value is a `yield`. Empty if the generator can't pause or resume there.
  std::optional<Result<Flow>> pause_at(const Node& statement);
  Result<Flow> without_pausing(Step step);
  [[nodiscard]] bool is_resuming() const { return frame_->generation.resumes_at.has_value(); }
  [[nodiscard]] bool resumes_in(const Node& node) const;
  // What a statement needs to go on after a pause. `part` of it tells it from the others.
  void keep_for_resuming(const Node& part, const Value& state);
  Value kept_for_resuming(const Node& part);

  // calls.cpp
  Result<Value> evaluate_call(const Node& node);
  Result<Arguments> evaluate_arguments(Nodes nodes, bool is_printing = false);
  Status spread(const Node& node, const Operand& collection, Arguments& arguments);
  Result<Value> call_each_way(const Operand& callee, Arguments arguments);
  Result<Value> call_builtin(const Builtin& builtin, Operands arguments);

  // functions.cpp and classes.cpp
  Result<Value> make_function(const Node& node);
  Result<Value> call_function(const Object& function, Operands arguments);
  Result<Value> run_body(const Object& function, Object& scope, Operands arguments);
  Status bind_parameters(const Object& function, Operands arguments, Object& scope);
  Status define(const Node& node);
  Result<Value> make_class(const Node& node);
  Result<Value> instantiate(Object& type, Operands arguments);
  Result<Value> initialize(Object& type, const Value& made, Operands arguments);

  // unknown_code.cpp
  Result<Value> call_unknown(const Operand& callee, Operands arguments);
  // Runs whatever of the user's code the value holds, as unknown code may.
  void may_call(const Value& value, const Loss* cause, int levels = 2);
  void forget_outputs_of(const Object& function, const Loss* cause);
  void forget_outputs_in(const Value& self, const Object& method, const Loss* cause);
  void call_blindly(const Value& callee, const Object& function, bool is_bound, const Loss* cause);

  // attributes.cpp
  std::optional<Failure> refuse_non_tensor(const Value& value, std::string_view name);
  Result<Value> attribute_of_object(const Operand& owner, std::string_view name);
  std::optional<Result<Value>> attribute_of_every_object(const Operand& owner, const Value& self,
                                                         std::string_view name);
  Result<Value> attribute_of_builtin(const Operand& owner, std::string_view type,
                                     std::string_view name);

  const Job* job_ = nullptr;
  const File* watched_ = nullptr;
  Frame* frame_ = nullptr;
  // The innermost of the user's expressions, operations and statements that are running.
  Span span_;
  const Node* operation_ = nullptr;
  Visit* visit_ = nullptr;
  std::optional<Raised> raised_;
  // The flag whose default decided the latest condition, if no tensor has been used since.
  const Loss* deciding_flag_ = nullptr;

  // The running statement of a package has compared two ints.
  bool has_compared_sizes_ = false;

  // Set while a model is tried on guesses.
  Guesses* guesses_ = nullptr;
  // The unknown value that a rule has just asked to have as a tensor, and that tensor.
  std::optional<std::pair<uint32_t, Value>> adoption_;

  // Our models by name; other modules by their top-level names, by path, and in order.
  std::map<std::string_view, Value> models_;
  std::map<std::string_view, Value> imported_;
  std::map<std::string, Object*, std::less<>> loaded_;
  std::vector<Object*> project_modules_;
  // A name that one of these lacks is no error: it has not run to its end, or may be the wrong one.
  std::multiset<const Object*> doubtful_modules_;
  // For each module, what it has imported with a star without getting a list of names.
  std::map<const Object*, std::vector<Object*>> starred_models_;
  std::set<std::string_view> large_packages_;
  // It has an entry for each module of those.
  std::map<const Object*, DeferredImports> deferred_;
  std::map<const Object*, BareNames> bare_names_;
  std::map<const File*, const Library*> libraries_of_inputs_;

  // The user's top-level functions and methods, and those that have been run on their annotations.
  std::vector<const Object*> outer_functions_;
  std::unordered_set<const Node*> run_on_annotations_;
  // The latest of each of the user's classes.
  std::map<const Object*, Object*> instances_;
  // The first of each class of layers, with a model before its parts.
  std::vector<Object*> first_instances_;
  std::set<const Object*> made_for_annotations_;
  // How often each function has been called on behalf of unknown code.
  std::map<const Node*, int> blind_calls_;
  // Hooks that unknown code has been given, and may call whenever it runs.
  std::vector<Value> kept_callbacks_;
  // Names that the program has set on tensors.
  std::unordered_set<std::string_view> added_attributes_;
  // Kept between calls, to spare each an allocation.
  std::vector<Parameter> parameters_;

  // How many of the branches around this point may not be taken, and how many `try`s could catch.
  int doubts_ = 0;
  int catchers_ = 0;
  // How many of those branches depend only on whether there is a GPU.
  int doubts_of_gpu_ = 0;
  // How often code that we don't model has run, and a branch that may be taken has raised.
  size_t unknown_calls_ = 0;
  size_t doubtful_raises_ = 0;
  int depth_ = 0;
  // The step at which the host is next asked whether to stop.
  size_t next_poll_ = 0;
};

}  // namespace tensorspec::check
