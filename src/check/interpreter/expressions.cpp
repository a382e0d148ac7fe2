#include "base/limits.h"
#include "base/text.h"
#include "check/builtins/library.h"
#include "check/interpreter/interpreter.h"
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
  return Operand{TRY(value ? std::move(value) : settle(std::move(value), node.span)), node.span};
}

Result<Value> Interpreter::apply(const Node& node, Operands operands,
                                 Callback<Result<Value>()> operation) {
  const std::string_view outer = std::exchange(span_, is_in_users_code() ? node.span : span_);
  const Node* outer_operation = std::exchange(operation_, is_in_users_code() ? &node : operation_);
  Result<Value> result = operation();
  span_ = outer;
  operation_ = outer_operation;
  if (result && result->is<Tensor>()) heap.spend(result->as<Tensor>()->rank() / 2);
  Value value = TRY(settle(std::move(result), node.span, operands));
  if (is_in_users_code() && value.is<Unknown>() && value.as<Unknown>()->path.empty())
    note_lost_tensor(node.span, operands);
  return value;
}

Result<Value> Interpreter::compute(const Node& node) {
  switch (node.kind) {
    case kName:
      return look_up(node.text);
    case kNumber:
      return python::read_number(node.text).transform(value_of).value_or(Value());
    case kConstant:
      return constant(node.text);
    case kNotebookLine:
      return unmodelled(backticked(node.text));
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
    case kAwait:
      return TRY(evaluate(node[0])).value;
    default:
      return fail(ErrorCode::kSyntax, "A starred value cannot stand here.");
  }
}

Result<std::optional<bool>> Interpreter::test(const Node& condition) {
  const Operand operand = TRY(evaluate(condition));
  const Value answer = TRY(apply(condition, {&operand, 1}, [&]() -> Result<Value> {
    return Boolean{TRY(truth_of(operand))};
  }));
  return answer.is<Boolean>() ? answer.as<Boolean>()->value : std::nullopt;
}

Result<Value> Interpreter::evaluate_string(const Node& node) {
  if (node.children.size() == 1 && node[0].is(kPiece) &&
      node[0].text.find_first_of("\\{}") == std::string_view::npos)
    return Text{node[0].text};
  std::optional<std::string> text = "";
  for (const Node* part : node.children) {
    const auto piece = part->is(kPiece) ? python::unescaped(part->span, part->text)
                                        : builtins::text_of(TRY(evaluate((*part)[0])).value);
    if (!piece || (part->is(kField) && !part->text.empty())) text.reset();
    if (text) *text += *piece;
  }
  return text ? heap.text(*std::move(text)) : kSomeText;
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
    TRY(take_step(item->span));
  }
  return collect(kind, std::move(items));
}

Result<Value> Interpreter::evaluate_dict(const Node& node) {
  const Operand dict{heap.make(Object::kDict), node.span};
  for (const Node* entry : node.children) {
    const Operand first = TRY(evaluate((*entry)[0]));
    if (entry->is(kPair)) {
      TRY(set_item(dict, first, TRY(evaluate((*entry)[1]))));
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
      Value stopper = left.value.is<Boolean>() ? Boolean{step.text == "or"} : left.value;
      left = {TRY(choose(stops, [&] { return stopper; }, right)), step.span};
    } else {
      const std::array operands = {std::move(left), TRY(evaluate(step[1]))};
      left = {
          TRY(apply(step, operands, [&] { return operate(step.text, operands[0], operands[1]); })),
          step.span};
    }
  }
  return left.value;
}

Result<Value> Interpreter::evaluate_comparisons(const Operand& left, Nodes rest) {
  const Node& step = *rest[0];
  const std::array operands = {left, TRY(evaluate(step[0]))};
  Value answer =
      TRY(apply(step, operands, [&] { return operate(step.text, operands[0], operands[1]); }));
  if (rest.size() == 1) return answer;
  ++depth_;
  auto result = choose(
      truth_of({answer, step.span}).value_or(std::nullopt),
      [&] { return evaluate_comparisons(operands[1], rest.subspan(1)); },
      [] { return Value(Boolean{false}); });
  --depth_;
  return result;
}

// A generator runs to its end when it is called, and gives a list of what it yielded.
Result<Value> Interpreter::evaluate_yield(const Node& node) {
  const Operand operand = node.children[0] == nullptr ? Operand{None{}} : TRY(evaluate(node[0]));
  if (frame_->yielded == nullptr) return unmodelled("a `yield` in this place");
  const Items items = node.text.empty() ? Items{{operand.value}} : TRY(items_of(operand));
  if (items.is_open) heap.change(*frame_->yielded).is_open = true;
  for (const Value& item : items.values) heap.append(*frame_->yielded, item);
  return Unknown{};
}

}  // namespace tensorspec::check
