// A loop is unrolled while that is cheap. Otherwise it runs until its types stop changing.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/values/numbers.h"

namespace tensorspec::check {
namespace {

constexpr int kMostRounds = 16;
// Of the items that a loop takes from a generator one by one, before it takes all the rest.
constexpr int kMostPulled = 64;

// Nested loops multiply the work, so a run that has grown long lists and unrolls much less.
// An installed package has a limit of its own, and its loops are mostly over a model's layers.
bool has_run_long(const Heap& heap) {
  return heap.package_deadline == 0 && heap.steps() - heap.steps_in_packages >= Heap::kMaxSteps / 8;
}
size_t most_unrolled_steps(const Heap& heap) {
  return heap.package_deadline != 0 ? 2'000'000 : has_run_long(heap) ? 2'000 : 200'000;
}
int64_t longest_listed(const Heap& heap) { return has_run_long(heap) ? 256 : 10'000; }

// As for the keys or the items of a dict of weights.
bool has_dotted_name(const Value& item) {
  const auto* pair = item.items();
  return (pair == nullptr || pair->empty() ? item : pair->front())
      .text()
      .value_or("")
      .contains('.');
}

// A loop over a model's weights is long, and joining their names would lose them all.
size_t most_unrolled_steps(const Heap& heap, std::span<const Value> items) {
  const bool are_named = has_dotted_name(items.back()) || has_dotted_name(items[items.size() / 2]);
  return are_named && heap.steps() < Heap::kMaxSteps * 3 / 4 ? Heap::kMaxSteps / 4
                                                             : most_unrolled_steps(heap);
}

Size item_of_range(const Object& range, int64_t index) {
  const auto part = [&](size_t i) { return range.contents.values[i].integer().value_or(Size()); };
  return part(0) + part(2) * index;
}

Items items_of_range(SizeTable& sizes, const Value& range, int64_t longest) {
  const auto count = length_of_range(sizes, *range.object()).value();
  if (!count || *count > longest) return {{Size()}, true, cause_among(std::array{Operand{range}})};
  Items items;
  for (int64_t i = 0; i < *count; ++i) items.values.emplace_back(item_of_range(*range.object(), i));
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
  // Such an element may be text, or any other object.
  if (tensor.has_open_dtype && tensor.rank() == 1)
    return {std::vector<Value>(is_listed ? length.size() : 1, Unknown{.may_be_tensor = true}),
            !is_listed};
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
  // A weight is changed in place, which would miss it.
  if (value.is<Tensor>()) return !value.as<Tensor>()->is_variable;
  if (object == nullptr) return value.builtin() == nullptr;
  return levels > 0 && object->is_collection() && object->contents.values.size() <= 64 &&
         std::ranges::all_of(object->contents.values,
                             [&](const Value& each) { return is_data(each, levels - 1); });
}

}  // namespace

Result<Items> Interpreter::items_of(const Operand& iterable) {
  const Value value = guessed(iterable.value, Use::kItems);
  Object* object = value.object();
  Items items{{Unknown{}}, true};
  if (const auto* tensor = value.as<Tensor>();
      tensor != nullptr && (!tensor->shape || tensor->rank() > 0)) {
    items = items_of_tensor(*tensor, longest_listed(heap));
  } else if (value.is<Text>()) {
    items = items_of_text(value);
  } else if (object != nullptr && object->is_collection()) {
    if (object->is_generator() && !object->contents.is_open) TRY(resume(*object, {}));
    items = {object->is(Object::kDict) ? object->contents.keys : object->contents.values,
             object->contents.is_open};
    if (items.is_open &&
        (items.values.empty() || (object->is(Object::kDict) && !object->contents.optional_keys)))
      items.values.emplace_back();
    if (object->is(Object::kIterator) && !items.is_open) heap.change(*object).values.clear();
  } else if (object != nullptr && object->is(Object::kRange)) {
    items = items_of_range(report.sizes, value, longest_listed(heap));
  } else if (object != nullptr && (object->is(Object::kInstance) || object->is(Object::kClass))) {
    const Value iterator = TRY(call_special(value, "__iter__", {}).value_or(Value()));
    if (object_of(iterator, Object::kInstance) == nullptr)
      return items_of({iterator, iterable.span});
    heap.forget(iterator, nullptr);
  } else if (const auto* unknown = value.as<Unknown>()) {
    items.values = {Unknown{.may_be_tensor = unknown->may_be_tensor}};
  } else {
    return raise("TypeError", ErrorCode::kInvalidArgument,
                 cat(backticked(iterable.span), " is ", describe(value), ", which has no items."),
                 {});
  }
  if (items.is_open && items.cause == nullptr && value.is_vague()) items.cause = value.cause();
  // How many rounds a loop has is no reason to distrust the sizes that its counter gives.
  const bool is_counter = object != nullptr && object->is(Object::kRange);
  for (Value& item : items.is_open ? std::span(items.values) : std::span<Value>()) {
    item = another_like(item);
    if (item.is_vague() && !item.is<Tensor>() && item.cause() == nullptr && !is_counter)
      item = item.because(items.cause);
  }
  heap.spend(items.values.size());
  return items;
}

Result<Value> Interpreter::collect(Object::Kind kind, Items items) {
  if (items.is_open) return heap.open_sequence(kind, std::move(items.values), items.cause);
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
  depth_ += kDeepLevel;
  Result<Flow> flow = body();
  depth_ -= kDeepLevel;
  return rejoin(Flow::kContinue, first_exit, std::move(flow));
}

// Any number of passes, none included.
Result<Flow> Interpreter::run_until_stable(Step body, const Loss* cause) {
  for (int round = 0; round < kMostRounds; ++round) {
    const Heap::Moment before(heap);
    const Flow flow = TRY(without_pausing([&] { return run_pass(body); }));
    if (flow != Flow::kOn) return flow;
    if (!heap.merge(before, cause)) break;
  }
  return Flow::kOn;
}

const Loss* Interpreter::cut_short(const Node& source) {
  return report.lose(
      {Loss::kSkipped,
       "This loop is too long to follow round by round, so what changes in it is unknown.",
       is_in_users_code() ? source.span : span_});
}

Result<Flow> Interpreter::for_each(const Node& source, const Items& items, Round round) {
  const std::vector<Value>& values = items.values;
  const size_t start = heap.steps();
  const size_t layers_before = layers.count_made;
  for (size_t i = 0; i < values.size(); ++i) {
    // A ready-made model would lose its parts, however long the run has grown.
    const bool builds_model = layers.count_made > layers_before && frame_->scope->is_modelled();
    const bool is_expensive =
        !builds_model && i >= 2 && i + 4 < values.size() &&
        (heap.steps() - start) / i * values.size() > most_unrolled_steps(heap, values);
    Flow flow = Flow::kOn;
    if (is_expensive && is_data(values[i])) {
      Value middle = values[i];
      while (i + 2 < values.size()) middle = heap.join(middle, values[++i]);
      flow = TRY(run_until_stable([&] { return round(middle); }, cut_short(source)));
    } else {
      // Of several samples, any one may never occur.
      const bool is_sure = !items.is_open || values.size() == 1;
      const auto pass = [&] { return run_pass([&] { return round(values[i]); }); };
      flow = TRY(is_sure ? pass()
                         : branch({std::nullopt, items.cause}, pass, [] { return Flow::kOn; }));
      if (flow == Flow::kOn && items.is_open)
        flow = TRY(run_until_stable([&] { return round(another_like(values[i])); }, items.cause));
    }
    if (flow != Flow::kOn) return flow;
  }
  return Flow::kOn;
}

// Its first two rounds and its last are exact.
Result<Flow> Interpreter::run_long_range(const Node& source, const Object& range, int64_t count,
                                         Round round) {
  Flow flow = TRY(for_each(source, {{item_of_range(range, 0), item_of_range(range, 1)}}, round));
  if (flow == Flow::kOn)
    flow = TRY(run_until_stable([&] { return round(Size()); }, cut_short(source)));
  return flow == Flow::kOn ? for_each(source, {{item_of_range(range, count - 1)}}, round) : flow;
}

Result<Flow> Interpreter::iterate(const Node& source, Operand& iterable, Round round) {
  const auto at_source = [&](Callback<Result<Value>()> work) {
    return apply(source, {&iterable, 1}, work);
  };
  if (iterable.value.object() != nullptr && iterable.value.object()->kind >= Object::kClass)
    iterable.value = TRY(at_source(
        [&] { return call_special(iterable.value, "__iter__", {}).value_or(iterable.value); }));
  Items items{{Unknown{}}, true};
  const auto list = [&]() -> Result<Value> {
    items = TRY(items_of(iterable));
    return None{};
  };
  if (const Object* range = object_of(iterable.value, Object::kRange)) {
    const auto count = length_of_range(report.sizes, *range).value();
    if (count > longest_listed(heap))
      return without_pausing([&] { return run_long_range(source, *range, *count, round); });
  }
  // To pause within this loop, a generator needs something that remembers how far it has come.
  if (frame_->generation.may_pause && object_of(iterable.value, Object::kIterator) == nullptr) {
    TRY(at_source(list));
    iterable.value = TRY(collect(Object::kIterator, items));
  }
  Object* iterator = object_of(iterable.value, Object::kIterator);
  const size_t start = heap.steps();
  const size_t first_exit = frame_->exits.size();
  for (int pulled = 0; iterator != nullptr && pulled < kMostPulled; ++pulled) {
    const bool is_worth_it = (iterator->is_generator() || frame_->generation.may_pause) &&
                             !iterator->contents.is_open && frame_->exits.size() == first_exit &&
                             (pulled < 2 || heap.steps() - start < most_unrolled_steps(heap) / 4);
    if (!is_worth_it) break;
    std::optional<Value> item;
    TRY(at_source([&]() -> Result<Value> {
      item = TRY(next_of(*iterator, None{}));
      return None{};
    }));
    if (!item) return Flow::kOn;
    if (iterator->contents.is_open) break;
    const Flow flow = TRY(run_pass([&] { return round(*item); }));
    if (flow != Flow::kOn) return flow;
  }
  TRY(at_source(list));
  return without_pausing([&] { return for_each(source, items, round); });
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
      {may_have_left ? std::nullopt : std::optional(true)},
      [&] { return without_pausing([&] { return execute(*otherwise); }); },
      [] { return Flow::kOn; });
}

Result<Flow> Interpreter::run_for(const Node& node) {
  const size_t first_exit = frame_->exits.size();
  const bool resumes = is_resuming();
  Operand iterable =
      resumes ? Operand{kept_for_resuming(node[0]), node[1].span} : TRY(evaluate(node[1]));
  const auto round = [&](const Value& item) -> Result<Flow> {
    TRY(assign(node[0], {item, iterable.span}));
    return execute(node[2]);
  };
  Result<Flow> flow = resumes ? run_pass([&] { return execute(node[2]); }) : Flow::kOn;
  if (flow == Flow::kOn) flow = iterate(node[1], iterable, round);
  if (flow == Flow::kPause) keep_for_resuming(node[0], iterable.value);
  return finish_loop(first_exit, std::move(flow), node.children[3]);
}

Result<Flow> Interpreter::run_while(const Node& node) {
  const size_t first_exit = frame_->exits.size();
  const size_t start = heap.steps();
  const size_t raises = doubtful_raises_;
  const auto body = [&] { return execute(node[1]); };
  Condition condition = is_resuming() ? Condition{true} : TRY(test(node[0]));
  Result<Flow> flow = Flow::kOn;
  while (condition.holds == true && flow == Flow::kOn &&
         heap.steps() - start < most_unrolled_steps(heap) &&
         frame_->exits.size() < first_exit + kMostRounds) {
    flow = run_pass(body);
    if (flow == Flow::kOn) condition = TRY(test(node[0]));
  }
  if (flow == Flow::kOn && condition.holds != false) {
    const bool may_leave = frame_->exits.size() > first_exit;
    const Loss* cause = !condition.holds ? condition.cause
                        : may_leave      ? frame_->exits.back().cause
                                         : cut_short(node[0]);
    const auto round = [&]() -> Result<Flow> {
      condition = TRY(test(node[0]));
      return condition.holds == false ? Flow::kOn : body();
    };
    flow = run_until_stable(round, cause);
    const bool may_end = condition.holds != true || frame_->exits.size() > first_exit ||
                         doubtful_raises_ != raises || frame_->generation.items != nullptr;
    if (flow == Flow::kOn && !may_end && is_certain())
      report.lose({Loss::kLimitExceeded, "As far as the checker can tell, this loop never ends.",
                   is_in_users_code() ? node[0].span : span_});
    // A loop whose condition always holds ends only by `break` or `return`.
    if (flow == Flow::kOn && condition.holds == true && frame_->exits.size() > first_exit)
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
    if (is_pair) set_entry(result, first.value, TRY(evaluate(element[1])).value);
    if (!is_pair) heap.append(result, first.value);
    return Flow::kOn;
  }
  const Node& clause = *clauses[0];
  const auto rest = [&] { return comprehend(element, clauses.subspan(1), result); };
  ++depth_;
  const auto round = [&](const Value& item) {
    return assign(clause[0], {item, clause[1].span}).and_then(rest);
  };
  Result<Flow> flow = !clause.is(Node::Kind::kFor)
                          ? test(clause).and_then([&](Condition holds) {
                              return branch(holds, rest, [] { return Flow::kOn; });
                            })
                          : evaluate(clause[1]).and_then([&](Operand iterable) {
                              return iterate(clause[1], iterable, round);
                            });
  --depth_;
  return flow;
}

Result<Value> Interpreter::evaluate_comprehension(const Node& node) {
  Object* result = heap.make(node[0].is(Node::Kind::kPair) ? Object::kDict : Object::kList);
  Object* outer = std::exchange(frame_->scope, &make_scope(frame_->scope));
  const Result<Flow> flow =
      without_pausing([&] { return comprehend(node[0], node.children.subspan(1), *result); });
  frame_->scope = outer;
  TRY(flow);
  return node.text == "{" && result->is(Object::kList)
             ? collect(Object::kSet, TRY(items_of({result})))
             : result;
}

}  // namespace tensorspec::check
