#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/values/texts.h"
#include "python/literals.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

Value value_of(const python::Number& number) {
  if (number.kind == python::Number::Kind::kInteger)
    return number.value <= kMaxSize ? Size(static_cast<int64_t>(number.value)) : Size();
  return number.kind == python::Number::Kind::kFloat ? Real{number.value}
                                                     : Real{std::nullopt, true};
}

Value constant(std::string_view name) {
  if (name == "None") return None{};
  return name == "..." ? Value(Ellipsis{}) : Boolean{name == "True"};
}

}  // namespace

Result<Operand> Interpreter::evaluate(const Node& node) {
  TRY(take_step(node.span));
  ++depth_;
  Result<Value> value = compute(node);
  --depth_;
  Operand operand{TRY(value ? std::move(value) : settle(std::move(value), node.span)), node.span};
  if (!heap.refinements.empty()) operand.value = heap.refinements.current(std::move(operand.value));
  if (!is_in_users_code()) return operand;
  if (operand.value.is<Unknown>()) {
    if (operand.value.cause() == nullptr)
      operand.value = operand.value.because(explain_unknown(operand.value, node.span));
    operand.value = heap.refinements.identified(std::move(operand.value));
  }
  if (tracer.is_on()) tracer.read(operand.value, node, *frame_->scope);
  observe(operand.value);
  sight(node, operand.value);
  return operand;
}

Result<Value> Interpreter::apply(const Node& node, Operands operands,
                                 Callback<Result<Value>()> operation) {
  const bool is_users = is_in_users_code();
  const Span outer = std::exchange(span_, is_users ? node.span : span_);
  const Node* outer_operation = std::exchange(operation_, is_users ? &node : operation_);
  if (is_users && tracer.is_on()) tracer.forget_clash();
  Result<Value> result = operation();
  if (tracer.is_on() && !node.is(kCall))
    tracer.follow({&node, layers.place_within(operation_), nullptr, node.text, operands}, result);
  if (result && result->is<Tensor>()) heap.spend(result->as<Tensor>()->rank() / 2);
  result = settle(std::move(result), node.span, operands);
  if (result) {
    // Whatever is called has said for itself whether it works on tensors.
    const bool is_on_tensors =
        result->is_vague() && !node.is(kCall) &&
        (has_tensor_among(operands) || (node.is(kBinary) && node.text == "@"));
    *result = trace(std::move(*result), operands, is_on_tensors);
  }
  span_ = outer;
  operation_ = outer_operation;
  return result;
}

Result<Value> Interpreter::read_literal(const File& file) {
  Object& scope = make_scope(model_module("builtins").object());
  scope.contents = {{"inf", "nan"}, {}, {Real{INFINITY}, Real{NAN}}};
  return evaluate_file(file, scope);
}

Result<Value> Interpreter::evaluate_in_place(const File& file) {
  Object& scope = make_scope(frame_->scope);
  scope.origin = file.origin();
  // The call of `eval` is not the one that makes a layer, so no fix may edit its arguments.
  const Node* outer = std::exchange(operation_, nullptr);
  Result<Value> result = evaluate_file(file, scope);
  operation_ = outer;
  return result;
}

Result<Value> Interpreter::evaluate_file(const File& file, Object& scope) {
  Frame frame{&scope, frame_};
  frame_ = &frame;
  Result<Operand> result = evaluate(file.root()[0][0]);
  frame_ = frame.caller;
  return TRY(std::move(result)).value;
}

Result<Value> Interpreter::compute(const Node& node) {
  switch (node.kind) {
    case kName:
      return look_up(node.text);
    case kNumber:
      return python::read_number(node.text).transform(value_of).value_or(Value());
    case kConstant:
      // In settings, it stands for a value that has no literal.
      return node.text == "..." && node.span.file()->path().empty() && frame_->scope->is_modelled()
                 ? Value()
                 : constant(node.text);
    case kNotebookLine:
      return run_notebook_line(node, node.text.starts_with('%'));
    case kString:
      return evaluate_string(node);
    case kTuple:
      return evaluate_display(node, Object::kTuple);
    case kList:
      return evaluate_display(node, Object::kList);
    case kSet:
      return evaluate_display(node, Object::kSet);
    case kSlice:
      return evaluate_display(node, Object::kSlice);
    case kDict:
      return evaluate_dict(node);
    case kCall:
      return evaluate_call(node);
    case kBinary:
      return evaluate_binary(node);
    case kComparisons:
      return evaluate_comparisons(TRY(evaluate(node[0])), node.children.subspan(1));
    case kComprehension:
      return evaluate_comprehension(node);
    case kGenerator:
      return evaluate_generator(node);
    case kLambda:
      return make_function(node);
    case kYield:
      return evaluate_yield(node);
    case kConditional: {
      const auto side = [&](size_t index) {
        return evaluate(node[index]).transform([](Operand x) { return std::move(x.value); });
      };
      return choose(TRY(test(node[0])), [&] { return side(1); }, [&] { return side(2); });
    }
    case kAttribute:
    case kUnary: {
      const Operand operand = TRY(evaluate(node[0]));
      if (frame_->is_showing && is_one_of(node.text, {"shape", "size", "get_shape", "dtype"}))
        show(node[0], operand.value);
      return apply(node, {&operand, 1}, [&] {
        return node.is(kUnary) ? negate(node.text, operand) : get_attribute(operand, node.text);
      });
    }
    case kSubscript: {
      const Operand owner = TRY(evaluate(node[0]));
      const std::array operands = {owner, TRY(evaluate(node[1]))};
      return apply(node, operands, [&] { return get_item(operands[0], operands[1]); });
    }
    case kNamed: {
      const Operand source = TRY(evaluate(node[1]));
      TRY(assign(node[0], source));
      return source.value;
    }
    case kAwait: {
      Value awaited = TRY(evaluate(node[0])).value;
      const Object* coroutine = object_of(awaited, Object::kInstance);
      if (coroutine == nullptr) return awaited;
      const Value* result = coroutine->find("__awaited__");
      return result == nullptr ? Value() : *result;
    }
    default:
      return fail(ErrorCode::kSyntax, "A starred value cannot stand here.");
  }
}

Result<Condition> Interpreter::test(const Node& condition) {
  const Operand operand = TRY(evaluate(condition));
  const auto* plain = operand.value.as<Boolean>();
  const Value answer = plain != nullptr
                           ? operand.value
                           : TRY(apply(condition, {&operand, 1}, [&]() -> Result<Value> {
                               return Boolean{TRY(truth_of(operand))};
                             }));
  const auto holds = answer.is<Boolean>() ? answer.as<Boolean>()->value : std::nullopt;
  if (is_in_users_code()) deciding_flag_ = holds ? answer.cause() : nullptr;
  return Condition{holds, holds ? nullptr : answer.cause()};
}

Result<Value> Interpreter::evaluate_string(const Node& node) {
  if (!node.children.empty() && node[0].is(kPiece) && python::has_prefix(node[0].span, 'b'))
    return Unknown{"bytes"};
  if (node.children.size() == 1 && node[0].is(kPiece) &&
      node[0].text.find_first_of("\\{}") == std::string_view::npos)
    return Text{node[0].text};
  std::optional<std::string> text = "";
  std::vector<Operand> fields;
  for (const Node* part : node.children) {
    if (part->is(kField)) fields.push_back(TRY(evaluate((*part)[0])));
    if (part->is(kField) && object_of(fields.back().value, Object::kInstance) != nullptr)
      fields.back().value = TRY(call_special(fields.back().value, "__str__", {}).value_or(Value()));
    const auto piece =
        part->is(kPiece) ? python::unescaped(part->span, part->text) : text_of(fields.back().value);
    if (!piece || (part->is(kField) && !part->text.empty())) text.reset();
    if (text) *text += *piece;
  }
  return trace(text ? heap.text(*std::move(text)) : kSomeText, fields, false);
}

Result<Value> Interpreter::evaluate_display(const Node& node, Object::Kind kind) {
  Items items;
  items.values.reserve(node.children.size());
  for (const Node* item : node.children) {
    if (item == nullptr || !item->is(kStarred)) {
      items.values.push_back(item == nullptr ? Value(None{}) : TRY(evaluate(*item)).value);
      continue;
    }
    const Items more = TRY(items_of(TRY(evaluate((*item)[0]))));
    items.values.insert(items.values.end(), more.values.begin(), more.values.end());
    items.is_open = items.is_open || more.is_open;
    if (items.cause == nullptr) items.cause = more.cause;
    TRY(take_step(item->span));
  }
  return collect(kind, std::move(items));
}

Result<Value> Interpreter::evaluate_dict(const Node& node) {
  const Operand dict{heap.make(Object::kDict), node.span};
  for (const Node* entry : node.children) {
    const Operand first = TRY(evaluate((*entry)[0]));
    if (entry->is(kPair)) {
      set_entry(*dict.value.object(), first.value, TRY(evaluate((*entry)[1])).value);
    } else {
      TRY(call({TRY(get_attribute(dict, "update")), node.span}, {&first, 1}));
    }
  }
  return dict.value;
}

// `a + b + c + …` leans left, and may be very long, so this does not recurse that way.
Result<Value> Interpreter::evaluate_binary(const Node& node) {
  std::vector<const Node*> pending;
  const Node* first = &node;
  for (; first->is(kBinary); first = first->children[0]) pending.push_back(first);
  Operand left = TRY(evaluate(*first));
  for (; !pending.empty(); pending.pop_back()) {
    const Node& step = *pending.back();
    const auto right = [&] {
      return evaluate(step[1]).transform([](Operand x) { return std::move(x.value); });
    };
    if (step.text == "and" || step.text == "or") {
      const auto stops =
          TRY(truth_of(left)).transform([&](bool truth) { return truth == (step.text == "or"); });
      // If a bool stops the chain, it is True for `or` and False for `and`.
      Value stopper =
          left.value.is<Boolean>()
              ? Value(Boolean{step.text == "or"}).because(stops ? left.value.cause() : nullptr)
              : left.value;
      left = {
          TRY(choose({stops, cause_among({&left, 1})}, [&] { return stopper; }, right)), step.span};
    } else {
      const std::array operands = {std::move(left), TRY(evaluate(step[1]))};
      left = {
          TRY(apply(step, operands, [&] { return operate(step.text, operands[0], operands[1]); })),
          step.span};
    }
    if (&step != &node) sight(step, left.value);
  }
  return left.value;
}

Result<Value> Interpreter::evaluate_comparisons(const Operand& left, Nodes rest) {
  const Node& step = *rest[0];
  const std::array operands = {left, TRY(evaluate(step[0]))};
  Value answer =
      TRY(apply(step, operands, [&] { return operate(step.text, operands[0], operands[1]); }));
  if (frame_->scope->origin == Origin::kInstalled && left.value.is<Size>() &&
      operands[1].value.is<Size>())
    has_compared_sizes_ = true;
  if (rest.size() == 1) return answer;
  ++depth_;
  auto result = choose(
      {truth_of({answer, step.span}).value_or(std::nullopt), cause_among(operands)},
      [&] { return evaluate_comparisons(operands[1], rest.subspan(1)); },
      [] { return Value(Boolean{false}); });
  --depth_;
  return result;
}

}  // namespace tensorspec::check
