// A model that nobody calls is tried on guesses. If an attempt fails, the next changes one choice,
// and the search goes on from whichever gets further. The model is at fault only if none passes.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/rules/open_ranks.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

using Choice = Guesses::Choice;

constexpr int kMostAttempts = 48;
constexpr size_t kMostStepsOfATrial = Heap::kMaxSteps / 5;

// Without `self`, if it is a method.
Nodes parameters_after_self(const Node& function, bool is_method) {
  const Nodes all = python::parameters_of(function);
  return all.subspan(is_method && !all.empty() && all[0]->text.empty() ? 1 : 0);
}

bool is_named(const Node* parameter) {
  return parameter->text.empty() && parameter->children[0] != nullptr;
}

// Null if it is no function of the project's.
const Object* function_that_makes(const Object& maker) {
  const Value* constructor = maker.is(Object::kClass) ? maker.inherit("__init__") : nullptr;
  const Object* function =
      constructor == nullptr ? &maker : object_of(*constructor, Object::kFunction);
  return function != nullptr && function->is(Object::kFunction) && function->is_in_project()
             ? function
             : nullptr;
}

// Whether another option could get past what ended the attempt.
bool may_help(const Choice& choice, size_t option, const Attempt& attempt) {
  if (option == choice.taken) return false;
  if (!attempt.failure)
    return choice.kind == Choice::Kind::kAxes || choice.kind == Choice::Kind::kForm;
  if (attempt.failure == ErrorCode::kDTypeMismatch)
    return choice.kind == Choice::Kind::kDType || choice.kind == Choice::Kind::kForm;
  if (attempt.failure != ErrorCode::kShapeMismatch) return true;
  // The last option for sizes leaves them unknown, which would hide any clash.
  return choice.kind != Choice::Kind::kDType &&
         (choice.kind != Choice::Kind::kSizes || option + 1 < choice.count);
}

// A builder may give several things.
Object* model_within(const Value& made) {
  const auto* items = made.items();
  return layer_of(items != nullptr && !items->empty() ? items->front() : made);
}

}  // namespace

std::vector<const Node*> required_arguments_of(const Object& maker) {
  std::vector<const Node*> required;
  const Object* function = function_that_makes(maker);
  for (const Node* parameter :
       function == nullptr ? Nodes()
                           : parameters_after_self(*function->definition, function != &maker)) {
    if (is_named(parameter) && parameter->children[2] == nullptr) required.push_back(parameter);
  }
  return required;
}

bool Attempt::is_better_than(const Attempt& other) const {
  const auto merit = [](const Attempt& each) {
    if (each.fit == Fit::kUnreasonable) return std::tuple(-1, size_t{0}, size_t{0});
    return each.failure ? std::tuple(0, each.record.outcomes.size(), each.record.layers.size())
                        : std::tuple(each.fit == Fit::kStrained ? 1 : 2, size_t{0}, size_t{0});
  };
  return merit(*this) > merit(other);
}

Record Interpreter::aside(Callback<void()> work) {
  Record outer = std::exchange(static_cast<Record&>(report), {});
  const Premises premises = report.premises;
  Visit* visit = std::exchange(visit_, nullptr);
  const int doubts = doubts_;
  ++catchers_;
  work();
  --catchers_;
  doubts_ = doubts;
  visit_ = visit;
  raised_.reset();
  report.premises = premises;
  return std::exchange(static_cast<Record&>(report), std::move(outer));
}

Value Interpreter::probe(Callback<Result<Value>()> experiment) {
  Value result;
  aside([&] { result = experiment().value_or(Value()); });
  return result;
}

Value Interpreter::guessed(const Value& value, Use use, const Value& hint) {
  return guesses_ != nullptr && value.is<Unknown>() ? guesses_->used_as(use, value, hint) : value;
}

Value Interpreter::as_sizes(const Value& value, bool is_one_size) {
  return guessed(value, is_one_size ? Use::kSize : Use::kSizes);
}

// One of our own layers may name the axes that it takes, where "..." is any number more.
std::vector<Operand> Interpreter::inputs_for(Object& layer, Operands arguments) {
  std::vector<Operand> inputs(arguments.begin(), arguments.end());
  for (Operand& each : inputs) {
    each.value = heap.refinements.identified(std::move(each.value));
    if (layer.parent->is_in_project()) each.value = with_variables(site(), each.value);
  }
  if (guesses_ == nullptr || inputs.empty()) return inputs;
  const Value axes = try_attribute({&layer}, "_input_axes").value_or(Value());
  const Library* library = library_of_layer(*layer.parent);
  Value& first = inputs[0].value;
  // A library that traces takes nothing but tensors.
  if (axes.items() != nullptr || (library != nullptr && !library->is_eager))
    first = guesses_->for_layer(first, axes);
  const auto* tensor = first.as<Tensor>();
  if (axes.items() != nullptr && tensor != nullptr && tensor->shape &&
      tensor->rank() != axes.items()->size() &&
      !std::ranges::contains(*axes.items(), "...", &Value::text))
    guesses_->fit =
        std::max(guesses_->fit, std::ranges::contains(*axes.items(), "channels", &Value::text)
                                    ? Fit::kUnreasonable
                                    : Fit::kStrained);
  return inputs;
}

std::vector<Operand> Interpreter::guess_arguments(const Object& maker) {
  std::vector<Operand> arguments;
  const Object* function = function_that_makes(maker);
  for (const Node* parameter :
       function == nullptr ? Nodes()
                           : parameters_after_self(*function->definition, function != &maker)) {
    if (!is_named(parameter)) continue;
    const Node& name = (*parameter)[0];
    // The model may be right for other sizes than its defaults.
    const Value* usual = function->find(name.text);
    if (usual == nullptr || (guesses_->is_blind() && usual->is<Size>()))
      arguments.push_back(
          {guesses_->make(name.text, Guesses::Role::kArgument), name.span, name.text});
  }
  return arguments;
}

std::vector<Operand> Interpreter::guess_inputs(const Node* method) {
  using enum Guesses::Role;
  std::vector<Operand> inputs;
  bool are_by_keyword = false;
  for (const Node* parameter : method == nullptr ? Nodes() : parameters_after_self(*method, true)) {
    are_by_keyword = are_by_keyword || parameter->text == "*";
    if (!is_named(parameter) || (parameter->children[2] != nullptr && !inputs.empty())) continue;
    const Node& name = (*parameter)[0];
    inputs.push_back({guesses_->make(name.text, inputs.empty() ? kMainInput : kInput), name.span,
                      are_by_keyword ? name.text : ""});
  }
  if (inputs.empty() && (method == nullptr || are_by_keyword))
    inputs.push_back({guesses_->make("x", kMainInput), Span::words("x")});
  return inputs;
}

Result<Value> Interpreter::run_subject(const Subject& subject, Attempt& attempt) {
  const Operand given{subject.value, subject.name->span};
  const bool is_made = layer_of(given.value) != nullptr;
  const auto arguments = is_made ? std::vector<Operand>() : guess_arguments(*given.value.object());
  Object* model = model_within(is_made ? given.value : TRY(call(given, arguments)));
  if (model == nullptr || library_of_layer(*model->parent) == nullptr) return None{};
  const bool is_builder = given.value.object()->is(Object::kFunction);
  const auto is_fed = [&](const Object* layer) { return layers.has_been_fed(*layer); };
  if (is_builder && (is_fed(model) || std::ranges::any_of(layers_within(heap, *model), is_fed)))
    return None{};

  guesses_->use_library(*library_of_layer(*model->parent));
  const std::string_view main = model->parent->main_method();
  const Node* method = is_builder || !subject.definition->is(Node::Kind::kFunction)
                           ? method_of(*model->parent, main)
                           : subject.definition;
  const bool is_main = method == nullptr || (*method)[0].text == main;
  const std::vector<Operand> inputs = guess_inputs(method);
  const Operand callee{is_main ? model : TRY(get_attribute({model}, (*method)[0].text)),
                       given.span};
  TRY(call(callee, inputs));
  // Trying an edit costs a run of the whole script, so only the script's own models get one.
  const bool has_own_name = !is_made || subject.name != &(*model->parent->definition)[0];
  if (is_main && has_own_name && given.span.file() == &script.file && !guesses_->is_blind())
    attempt.examples = example_calls(*this, subject, arguments, inputs);
  return None{};
}

Attempt Interpreter::attempt(const Subject& subject, const Guesses::Plan* plan, const Loss& cause) {
  const Heap::Moment before(heap);
  const Supposition supposition(*this);
  const Modes usual_modes = modes;
  span_ = subject.name->span;
  Guesses guesses(*this, library_of_inputs(), plan, cause);
  guesses_ = &guesses;
  variables.start_afresh();
  Attempt result;
  result.record = aside([&] {
    Result<Value> outcome = apply(*subject.name, {}, [&] { return run_subject(subject, result); });
    if (!outcome) result.failure = outcome.error().code;
    if (!outcome && !has_given_up() && is_about_types(outcome.error()) && raised_ &&
        !raised_->in_package) {
      const size_t count = report.diagnostics.size();
      report_error(std::move(outcome).error());
      report.show_sizes();
      if (report.diagnostics.size() > count &&
          !guesses.is_untested_at(report.diagnostics.back().span))
        result.clash = std::move(report.diagnostics.back());
      report.diagnostics.resize(count);
    }
    const auto is_doubt = [](const Loss* note) { return note->kind == Loss::kMayFail; };
    const auto is_unlikely = [](const Diagnostic& each) {
      return each.code == DiagnosticCode(WarningCode::kUnlikelySize);
    };
    const bool is_strained = guesses.has_fixed_batch() ||
                             std::ranges::any_of(report.notes, is_doubt) ||
                             std::ranges::any_of(report.diagnostics, is_unlikely);
    result.fit = std::max(guesses.fit, is_strained ? Fit::kStrained : Fit::kNatural);
    result.guessed = guesses.described();
    put_summaries_in_place(heap, report);
    finish_sightings();
    report.show_sizes();
  });
  result.choices = guesses.choices();
  guesses_ = nullptr;
  modes = usual_modes;
  heap.go_back(before);
  return result;
}

// The best attempt, and whether every change to it has been tried.
std::pair<Attempt, bool> Interpreter::search(const Subject& subject, const Loss& cause) {
  const size_t start = heap.steps();
  Guesses::Plan plan;
  Attempt best = attempt(subject, &plan, cause);
  int attempts = 1;
  for (bool has_improved = true; has_improved && (best.failure || best.fit != Fit::kNatural);) {
    has_improved = false;
    // The latest choice is the likeliest to be at fault.
    for (size_t i = best.choices.size(); i-- > 0 && !has_improved;) {
      const Choice choice = best.choices[i];
      for (size_t option = 0; option < choice.count && !has_improved; ++option) {
        if (!may_help(choice, option, best)) continue;
        if (++attempts > kMostAttempts || heap.steps() - start > kMostStepsOfATrial)
          return {std::move(best), false};
        Guesses::Plan changed = plan;
        changed[Guesses::key_of(choice.kind, choice.path)] = option;
        Attempt other = attempt(subject, &changed, cause);
        // With the right rank, the same line may fail on the dtype, as it does for a loss's labels.
        if (choice.kind == Choice::Kind::kAxes && other.failure == ErrorCode::kDTypeMismatch &&
            !other.is_better_than(best) && !best.is_better_than(other)) {
          changed[Guesses::key_of(Choice::Kind::kDType, choice.path)] = 1;
          other = attempt(subject, &changed, cause);
        }
        has_improved = other.is_better_than(best);
        if (has_improved) std::tie(best, plan) = std::pair(std::move(other), std::move(changed));
      }
    }
  }
  return {std::move(best), true};
}

void Interpreter::try_on_guesses(const Subject& subject) {
  const Span name = subject.name->span;
  const bool is_function = subject.definition->is(Node::Kind::kFunction);
  const bool was_called =
      is_function && report.outcomes.contains((*subject.definition)[3].children[0]);
  const bool is_other_method = is_function && subject.name != &(*subject.definition)[0] &&
                               !is_listed_under("main_method", (*subject.definition)[0].text);
  const Span place = is_other_method ? (*subject.definition)[0].span : name;
  const std::string reason =
      cat(backticked(place), !was_called ? " is never called"
                             : layer_of(subject.value) != nullptr
                                 ? " gets no input of a known shape"
                                 : " is built from sizes that are not known");
  Loss& note =
      *report.lose({.kind = Loss::kNeedsInput,
                    .message = reason,
                    .span = place,
                    .help = "To check it on your own input, call it, or declare that input.",
                    .model = subject.definition});
  report.tried.insert(subject.definition);
  auto [best, is_exhaustive] = search(subject, note);
  const std::string guess = best.guessed.empty() ? "" : cat(": ", best.guessed);
  if (!best.failure && best.choices.empty() && best.guessed.empty() &&
      required_arguments_of(*subject.value.object()).empty() &&
      subject.name == &(*subject.definition)[0]) {
    note.kind = Loss::kAssumption;
    note.message = cat(reason, ", so it was checked with its defaults.");
    note.help.clear();
  } else if (!best.failure || best.clash) {
    note.message = cat(reason, ", so it was checked on a guess", guess, ".");
    note.fixes = std::move(best.examples);
  } else {
    note.message = cat(reason, ", and no guess at its input suits it, so it is not all checked.");
  }

  std::optional<Diagnostic> certain;
  if (best.failure) certain = attempt(subject, nullptr, note).clash;
  if (certain) report.add(*certain);
  if (best.clash && is_exhaustive && best.fit != Fit::kUnreasonable && !certain) {
    best.clash->is_error = false;
    best.clash->message += cat(" This is for a guess", guess, ". No other that was tried passes.");
    best.record.diagnostics.push_back(*std::move(best.clash));
  }
  for (Diagnostic& each : best.record.diagnostics) each.model = subject.definition;
  report.accept(std::move(best.record));
}

}  // namespace tensorspec::check
