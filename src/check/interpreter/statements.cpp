#include "check/interpreter/interpreter.h"
#include "check/rules/discarded.h"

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
         !is_one_of(magic.substr(2), {"time", "timeit", "end", "prun", "bash", "sh", "shell",
                                      "html", "javascript", "js", "latex", "markdown"});
}

}  // namespace

Result<Flow> Interpreter::execute(const Node& node) {
  TRY(take_step(node.span));
  // The loops of a generator expression are parts of the statement that draws on it.
  const bool is_counted = is_in_users_code() && !node.is(kBlock) &&
                          (frame_->generation.items == nullptr || frame_->function != nullptr);
  if (frame_->scope->origin == Origin::kInstalled && !node.is(kBlock) && !node.is(kRaise))
    has_compared_sizes_ = false;
  Visit visit;
  Visit* outer = std::exchange(visit_, is_counted ? &visit : visit_);
  const Span outer_span = std::exchange(span_, is_counted ? node.span : span_);
  ++depth_;
  Result<Flow> flow = execute_statement(node);
  --depth_;
  // Only a `raise` ends the function that it is in; after any other fault, the next statement runs.
  if (!flow && flow.error().code != ErrorCode::kRaised)
    flow = settle(Failure(std::move(flow).error()), node.span).transform([&](const Value& lost) {
      abandon_blocks(node, lost);
      return Flow::kOn;
    });
  visit_ = outer;
  span_ = outer_span;
  if (is_counted) finish_visit(node, std::move(visit), flow);
  return flow;
}

Result<Flow> Interpreter::run_block(const Node& block) {
  for (const Node* statement : block.children) {
    if (is_resuming() && !resumes_in(*statement) && !statement->is(kGlobal)) continue;
    const Flow flow = TRY(execute(*statement));
    if (flow != Flow::kOn) return flow;
  }
  return Flow::kOn;
}

// Also for an expression that stands alone, which has no targets.
Result<Flow> Interpreter::run_assignment(const Node& node) {
  const Node& value = *node.children.back();
  if (auto flow = value.is(kYield) ? pause_at(node) : std::nullopt) return *std::move(flow);
  if (node.is(kExpression)) return run_expression(value).transform([] { return Flow::kOn; });
  const Operand source = TRY(evaluate(value));
  for (const Node* target : node.children.first(node.children.size() - 1))
    TRY(assign(*target, source));
  return Flow::kOn;
}

Result<Flow> Interpreter::run_if(const Node& node) {
  return branch(
      is_resuming() ? Condition{resumes_in(node[1])} : TRY(test(node[0])),
      [&] { return execute(node[1]); },
      [&] { return node.children[2] == nullptr ? Flow::kOn : execute(node[2]); });
}

Result<Flow> Interpreter::execute_statement(const Node& node) {
  switch (node.kind) {
    case kBlock:
      return run_block(node);
    case kExpression:
    case kAssign:
      return run_assignment(node);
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
      return run_if(node);
    case kWhile:
      return run_while(node);
    case kFor:
      return run_for(node);
    case kWith:
      return run_with(node);
    case kTry:
      return run_try(node);
    case kMatch: {
      const Operand subject = TRY(evaluate(node[0]));
      return without_pausing([&] { return run_cases(subject, node.children.subspan(1)); });
    }
    case kNotebookLine:
      if (!may_run_python(node.text)) break;
      heap.change(running_module()).is_open = true;
      run_notebook_line(node, true);
      break;
    case kInvalid:
      return run_invalid(node);
    default:
      break;
  }
  return Flow::kOn;
}

Value Interpreter::run_notebook_line(const Node& node, bool runs_python) {
  Value result = lose_unmodelled(backticked(node.text), node.span, {});
  // What it runs may work on tensors.
  if (runs_python && result.cause() != nullptr) report.notes.insert(result.cause());
  return result;
}

// A line such as `print(x.shape)`, or a notebook's `x.size()`, is there to show what it looks at.
Status Interpreter::run_expression(const Node& node) {
  frame_->is_showing =
      !node.is(kCall) || node.children.size() == 1 || node[0].span.text() == "print";
  const Result<Operand> result = evaluate(node);
  frame_->is_showing = false;
  show(node, TRY(result).value);
  if (result->value.is<Tensor>() && is_in_users_code())
    warn_if_discarded({*this, node.span}, node,
                      [&](std::string_view name) { return find_variable(name); });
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
  const Value updated =
      TRY(apply(node, operands, [&] { return update(node.text, old, operands[1]); }));
  return assign(node[0], {updated, node.span});
}

}  // namespace tensorspec::check
