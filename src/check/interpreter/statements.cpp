#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/interpreter/modules.h"
#include "check/library.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// Of the items in one list.
constexpr size_t kMostShown = 16;

// Whether a notebook's line may run Python that we don't see, and so define any name.
bool may_run_python(std::string_view line) {
  const std::string_view magic = trim(line.substr(0, line.find(' ')));
  if (!magic.starts_with("%%"))
    return is_one_of(magic, {"%run", "%load", "%store", "%pylab", "%aimport", "%prun"});
  return trim(line) != "%%capture" &&
         !is_one_of(magic.substr(2), {"time", "timeit", "prun", "bash", "sh", "shell", "html",
                                      "javascript", "js", "latex", "markdown"});
}

}  // namespace

Interpreter::Interpreter(Report& report) : report(report) {}

void Interpreter::run(const python::Tree& program) {
  program_ = &program;
  library_ = library_of_program(program);
  Frame frame{heap.make(Object::kScope)};
  frame_ = &frame;
  for (const Node* statement : program.root().children) {
    span_ = statement->span;
    const Result<Flow> flow = execute(*statement);
    if (!flow) std::ignore = settle(Failure(flow.error()), statement->span);
    frame.exits.clear();
    if (has_given_up_) break;
  }
  run_annotated_functions();
  note_idle_models();
  put_summaries_in_place(heap, report);
  // Syntax errors in code that never ran are reported too.
  for (const auto& [statement, error] : program.errors()) {
    raised_ = {Unknown{}, statement->text};
    if (take_step(statement->span)) report_error(error);
  }
  frame_ = nullptr;
}

Result<Flow> Interpreter::execute(const Node& node) {
  TRY(take_step(node.span));
  ++depth_;
  Result<Flow> flow = execute_statement(node);
  --depth_;
  // Only a `raise` ends the function that it is in; after any other fault, the next statement runs.
  if (flow || flow.error().code == ErrorCode::kRaised) return flow;
  TRY(settle(Failure(std::move(flow).error()), node.span));
  return Flow::kOn;
}

Result<Flow> Interpreter::execute_statement(const Node& node) {
  switch (node.kind) {
    case kBlock:
      for (const Node* statement : node.children) {
        const Flow flow = TRY(execute(*statement));
        if (flow != Flow::kOn) return flow;
      }
      break;
    case kExpression:
      TRY(run_expression(node[0]));
      break;
    case kAssign: {
      const Operand source = TRY(evaluate(*node.children.back()));
      for (const Node* target : node.children.first(node.children.size() - 1))
        TRY(assign(*target, source));
      break;
    }
    case kUpdate:
      TRY(run_update(node));
      break;
    case kAnnotated:
      TRY(run_annotated(node));
      break;
    case kDelete:
      TRY(remove(node[0]));
      break;
    case kImport:
      TRY(run_import(node));
      break;
    case kFunction:
    case kClass:
      TRY(define(node));
      break;
    case kGlobal:
      declare_outer(node);
      break;
    case kTypeAlias:
      bind(node[0].text, Unknown{});
      break;
    case kReturn:
      frame_->result = node.children[0] == nullptr ? Value(None{}) : TRY(evaluate(node[0])).value;
      if (node.children[0] != nullptr) show(node[0], frame_->result);
      return Flow::kReturn;
    case kBreak:
      return Flow::kBreak;
    case kContinue:
      return Flow::kContinue;
    case kRaise:
      return run_raise(node);
    case kAssert:
      return run_assert(node);
    case kIf:
      return branch(
          TRY(test(node[0])), [&] { return execute(node[1]); },
          [&] { return node.children[2] == nullptr ? Flow::kOn : execute(node[2]); });
    case kWhile:
      return run_while(node);
    case kFor:
      return run_for(node);
    case kWith:
      return run_with(node.children);
    case kTry:
      return run_try(node);
    case kMatch:
      return run_cases(TRY(evaluate(node[0])), node.children.subspan(1));
    case kNotebookLine:
      if (!may_run_python(node.text)) break;
      heap.change(running_module()).is_open = true;
      return unmodelled(backticked(node.text));
    case kInvalid:
      return run_invalid(node);
    default:
      break;
  }
  return Flow::kOn;
}

// A line such as `print(x.shape)`, or a notebook's `x.size()`, is there to show what it looks at.
Status Interpreter::run_expression(const Node& node) {
  frame_->is_showing = !node.is(kCall) || node.children.size() == 1 || node[0].span == "print";
  const Result<Operand> result = evaluate(node);
  frame_->is_showing = false;
  show(node, TRY(result).value);
  return {};
}

void Interpreter::show(const Node& node, const Value& value) {
  if (!is_in_users_code()) return;
  const auto* items = value.items();
  const bool is_written_out =
      items != nullptr && node.is(kTuple) && node.children.size() == items->size();
  const std::span parts = items != nullptr ? std::span(*items) : std::span(&value, 1);
  for (size_t i = 0; i < parts.size() && i < kMostShown; ++i) {
    if (const auto* tensor = parts[i].as<Tensor>())
      report.add(report.expressions, (is_written_out ? node[i] : node).span, *tensor);
  }
}

Status Interpreter::run_update(const Node& node) {
  const Operand old = TRY(evaluate(node[0]));
  const std::array operands = {old, TRY(evaluate(node[1]))};
  const Value updated = TRY(apply(node, operands, [&]() -> Result<Value> {
    const std::string_view name = old.span;
    if (old.value.is<Tensor>())
      return rules_of(old.value).update(site(), node.text, old, operands[1]);
    const bool extends = object_of(old.value, Object::kList) != nullptr && node.text == "+";
    const bool updates = node.text == "|" && (object_of(old.value, Object::kDict) != nullptr ||
                                              object_of(old.value, Object::kSet) != nullptr);
    if (auto own = node.text == "+" ? call_special(old.value, "__iadd__", {&operands[1], 1})
                                    : std::nullopt)
      return *std::move(own);
    if (!extends && !updates) return operate(node.text, operands[0], operands[1]);
    TRY(call({TRY(get_attribute(old, extends ? "extend" : "update")), name}, {&operands[1], 1}));
    return old.value;
  }));
  return assign(node[0], {updated, node.span});
}

Result<Flow> Interpreter::run_with(Nodes parts) {
  std::vector<Value> contexts;
  for (const Node* item : parts.first(parts.size() - 1)) {
    const Operand context = TRY(evaluate((*item)[0]));
    contexts.push_back(context.value);
    const Value entered = TRY(call_special(context.value, "__enter__").value_or(Value()));
    if (item->children[1] != nullptr) TRY(assign((*item)[1], {entered, context.span}));
  }
  const Flow flow = TRY(execute(*parts.back()));
  const std::vector<Operand> no_exception(3, {None{}, parts[0]->span});
  for (; !contexts.empty(); contexts.pop_back())
    TRY(call_special(contexts.back(), "__exit__", no_exception).value_or(Value()));
  return flow;
}

}  // namespace tensorspec::check
