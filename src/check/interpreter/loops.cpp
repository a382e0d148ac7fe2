// A loop is unrolled while that is cheap. Otherwise it runs until its types stop changing.

#include <algorithm>

#include "base/text.h"
#include "check/builtins/library.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

constexpr int kMostRounds = 16;

// Nested loops multiply the work, so a run that has grown long lists and unrolls much less.
bool has_run_long(const Heap& heap) { return heap.steps() >= Heap::kMaxSteps / 8; }
size_t most_unrolled_steps(const Heap& heap) { return has_run_long(heap) ? 2'000 : 200'000; }
int64_t longest_listed(const Heap& heap) { return has_run_long(heap) ? 256 : 10'000; }

Items items_of_range(SizeTable& sizes, const Object& range, int64_t longest) {
  const auto count = builtins::length_of_range(sizes, range).value();
  if (!count || *count > longest) return {{Size()}, true};
  const Size start = range.contents.values[0].integer().value_or(Size());
  const Size step = range.contents.values[2].integer().value_or(Size());
  Items items;
  for (int64_t i = 0; i < *count; ++i) items.values.emplace_back(start + step * i);
  return items;
}

Items items_of_text(const Value& text) {
  const std::string_view characters = text.text().value_or("");
  if (!text.text() || !std::ranges::all_of(characters, is_ascii)) return {{kSomeText}, true};
  Items items;
  for (size_t at = 0; at < characters.size(); ++at)
    items.values.emplace_back(Text{characters.substr(at, 1)});
  return items;
}

Items items_of_tensor(const Tensor& tensor, int64_t longest) {
  const Dim length = tensor.shape ? tensor.dims()[0] : Dim();
  const bool is_listed = length.known() && length.size() <= longest;
  if (!is_listed || !tensor.contents || tensor.rank() > 1)
    return {std::vector<Value>(is_listed ? length.size() : 1,
                               slices_of(tensor.with(tensor.shape), 0, 1)[0]),
            !is_listed};
  const auto slices = slices_of(tensor, 0, length.size());
  return {{slices.begin(), slices.end()}};
}

// Joining numbers or tensors keeps most of what we know. Joining layers or functions loses it all.
bool is_data(const Value& value, int levels = 3) {
  const Object* object = value.object();
  if (object == nullptr) return value.builtin() == nullptr;
  return levels > 0 && object->is_collection() && object->contents.values.size() <= 64 &&
         std::ranges::all_of(object->contents.values,
                             [&](const Value& each) { return is_data(each, levels - 1); });
}

}  // namespace

Result<Items> Interpreter::items_of(const Operand& iterable) {
  const Value& value = iterable.value;
  Object* object = value.object();
  Items items{{Unknown{}}, true};
  if (const auto* tensor = value.as<Tensor>();
      tensor != nullptr && (!tensor->shape || tensor->rank() > 0)) {
    items = items_of_tensor(*tensor, longest_listed(heap));
  } else if (value.is<Text>()) {
    items = items_of_text(value);
  } else if (object != nullptr && object->is_collection()) {
    items = {object->is(Object::kDict) ? object->contents.keys : object->contents.values,
             object->contents.is_open};
    if (items.is_open && (items.values.empty() || object->is(Object::kDict)))
      items.values.emplace_back();
    if (object->is(Object::kIterator) && !items.is_open) heap.change(*object).values.clear();
  } else if (object != nullptr && object->is(Object::kRange)) {
    items = items_of_range(report.sizes, *object, longest_listed(heap));
  } else if (object != nullptr && (object->is(Object::kInstance) || object->is(Object::kClass))) {
    const Value iterator = TRY(call_special(value, "__iter__").value_or(Value()));
    if (object_of(iterator, Object::kInstance) == nullptr)
      return items_of({iterator, iterable.span});
    heap.forget(iterator);
  } else if (!value.is<Unknown>()) {
    return raise("TypeError", ErrorCode::kInvalidArgument,
                 cat(backticked(iterable.span), " is ", describe(value), ", which has no items."));
  }
  heap.spend(items.values.size());
  return items;
}

Result<Value> Interpreter::collect(Object::Kind kind, Items items) {
  if (items.is_open) return heap.open_sequence(kind, std::move(items.values));
  if (kind != Object::kSet) return heap.sequence(kind, std::move(items.values));
  Object* set = heap.make(Object::kSet);
  for (const Value& item : items.values) {
    const auto place = find_key(*set, item);
    if (!place) heap.change(*set).is_open = true;
    if (!place || *place == set->contents.values.size()) heap.append(*set, item);
  }
  return set;
}

Result<Flow> Interpreter::run_pass(Step body) {
  const size_t first_exit = frame_->exits.size();
  return rejoin(Flow::kContinue, first_exit, body());
}

// Any number of passes, none included.
Result<Flow> Interpreter::run_until_stable(Step body) {
  for (int round = 0; round < kMostRounds; ++round) {
    const Heap::Moment before(heap);
    const Flow flow = TRY(run_pass(body));
    if (flow != Flow::kOn) return flow;
    if (!heap.merge(before)) break;
  }
  return Flow::kOn;
}

Result<Flow> Interpreter::for_each(const Items& items, Visit visit) {
  const std::vector<Value>& values = items.values;
  const size_t start = heap.steps();
  for (size_t i = 0; i < values.size(); ++i) {
    const bool is_dear = i >= 2 && i + 4 < values.size() &&
                         (heap.steps() - start) / i * values.size() > most_unrolled_steps(heap);
    Flow flow = Flow::kOn;
    if (is_dear && is_data(values[i])) {
      Value middle = values[i];
      while (i + 2 < values.size()) middle = heap.join(middle, values[++i]);
      flow = TRY(run_until_stable([&] { return visit(middle); }));
    } else {
      flow = TRY(run_pass([&] { return visit(values[i]); }));
      if (flow == Flow::kOn && items.is_open)
        flow = TRY(run_until_stable([&] { return visit(values[i]); }));
    }
    if (flow != Flow::kOn) return flow;
  }
  return Flow::kOn;
}

Result<Flow> Interpreter::finish_loop(size_t first_exit, Result<Flow> last, const Node* otherwise) {
  if (last != Flow::kOn || otherwise == nullptr)
    return rejoin(Flow::kBreak, first_exit, std::move(last));
  // The `else` runs only if no `break` was taken.
  const auto is_break = [](const Exit& exit) { return exit.flow == Flow::kBreak; };
  const bool may_have_left =
      std::ranges::any_of(std::span(frame_->exits).subspan(first_exit), is_break);
  TRY(rejoin(Flow::kBreak, first_exit, Flow::kOn));
  return branch(
      may_have_left ? std::nullopt : std::optional(true), [&] { return execute(*otherwise); },
      [] { return Flow::kOn; });
}

Result<Flow> Interpreter::run_for(const Node& node) {
  const Operand iterable = TRY(evaluate(node[1]));
  Items items{{Unknown{}}, true};
  TRY(apply(node[1], {}, [&]() -> Result<Value> {
    items = TRY(items_of(iterable));
    return None{};
  }));
  const size_t first_exit = frame_->exits.size();
  const auto visit = [&](const Value& item) -> Result<Flow> {
    TRY(assign(node[0], {item, iterable.span}));
    return execute(node[2]);
  };
  return finish_loop(first_exit, for_each(items, visit), node.children[3]);
}

Result<Flow> Interpreter::run_while(const Node& node) {
  const size_t first_exit = frame_->exits.size();
  const size_t start = heap.steps();
  const auto body = [&] { return execute(node[1]); };
  std::optional<bool> holds = TRY(test(node[0]));
  Result<Flow> flow = Flow::kOn;
  while (holds == true && flow == Flow::kOn && heap.steps() - start < most_unrolled_steps(heap) &&
         frame_->exits.size() < first_exit + kMostRounds) {
    flow = run_pass(body);
    if (flow == Flow::kOn) holds = TRY(test(node[0]));
  }
  if (flow == Flow::kOn && holds != false) {
    flow = run_until_stable([&]() -> Result<Flow> {
      holds = TRY(test(node[0]));
      return holds == false ? Flow::kOn : body();
    });
    const bool may_end =
        holds != true || frame_->exits.size() > first_exit || frame_->yielded != nullptr;
    if (flow == Flow::kOn && !may_end && doubts_ == 0 && catchers_ == 0)
      return give_up("this loop never ends", node[0].span);
    // A loop whose condition always holds ends only by `break` or `return`.
    if (flow == Flow::kOn && holds == true && frame_->exits.size() > first_exit)
      flow = fail(ErrorCode::kUnmodelled, "");
  }
  flow = finish_loop(first_exit, std::move(flow), node.children[2]);
  if (flow || flow.error().code != ErrorCode::kUnmodelled || frame_->exits.empty()) return flow;
  const Exit last = std::move(frame_->exits.back());
  frame_->exits.pop_back();
  heap.go_back(last.moment);
  frame_->result = last.value;
  return last.flow;
}

Result<Flow> Interpreter::comprehend(const Node& element, Nodes clauses, Object& result) {
  if (clauses.empty()) {
    const bool is_pair = element.is(Node::Kind::kPair);
    const Operand first = TRY(evaluate(is_pair ? element[0] : element));
    if (is_pair) TRY(set_item({&result}, first, TRY(evaluate(element[1]))));
    if (!is_pair) heap.append(result, first.value);
    return Flow::kOn;
  }
  const Node& clause = *clauses[0];
  const auto rest = [&] { return comprehend(element, clauses.subspan(1), result); };
  ++depth_;
  const auto visit = [&](const Value& item) {
    return assign(clause[0], {item, clause[1].span}).and_then(rest);
  };
  Result<Flow> flow =
      !clause.is(Node::Kind::kFor)
          ? test(clause).and_then(
                [&](auto holds) { return branch(holds, rest, [] { return Flow::kOn; }); })
          : evaluate(clause[1])
                .and_then([&](const Operand& x) { return items_of(x); })
                .and_then([&](const Items& items) { return for_each(items, visit); });
  --depth_;
  return flow;
}

Result<Value> Interpreter::evaluate_comprehension(const Node& node) {
  Object* result = heap.make(node[0].is(Node::Kind::kPair) ? Object::kDict
                             : node.text == "("            ? Object::kIterator
                                                           : Object::kList);
  Object* outer = std::exchange(frame_->scope, heap.make(Object::kScope, {}, frame_->scope));
  frame_->scope->is_builtin = outer->is_builtin;
  const Result<Flow> flow = comprehend(node[0], node.children.subspan(1), *result);
  frame_->scope = outer;
  TRY(flow);
  return node.text == "{" && result->is(Object::kList)
             ? collect(Object::kSet, TRY(items_of({result})))
             : result;
}

}  // namespace tensorspec::check
