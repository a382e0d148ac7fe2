// A generator pauses at a `yield` that it surely reaches. Its whole state is then in its scope,
// where a branch can undo it: the offset of that statement, and what each loop around it has left.
// To go on, it runs its body again, and each statement passes straight to the part that holds the
// offset.
//
// Where the way is in doubt, or all its items are wanted at once, it runs on and they queue up.

#include <algorithm>

#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

// None before the start, an offset while it is paused, and then True.
constexpr std::string_view kPosition = "<position>";
constexpr std::string_view kOwnFunction = "<function>";

std::string key_of(const Node& part) { return cat("<", part.span.start(), ">"); }

}  // namespace

Result<Value> Interpreter::make_generator(Object& scope, const Node& body, const Object* function,
                                          Operands arguments) {
  scope.definition = &body;
  heap.set(scope, kPosition, None{});
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it is only read.
  if (function != nullptr) heap.set(scope, kOwnFunction, const_cast<Object*>(function));
  Object& iterator = *heap.make(Object::kIterator, {}, &scope);
  // Ours change nothing as they run, so they wait only for the user's, or if they never end.
  const bool is_lazy =
      !scope.is_modelled() || (function != nullptr && function->find("__is_lazy__") != nullptr) ||
      std::ranges::any_of(arguments, [](const Operand& each) {
        return each.value.object() != nullptr && each.value.object()->is_generator();
      });
  if (is_lazy) return &iterator;
  TRY(resume(iterator, {}, function == nullptr ? frame_->arguments : arguments));
  iterator.parent = nullptr;
  return &iterator;
}

Result<Value> Interpreter::evaluate_generator(const Node& node) {
  const Operand first = TRY(evaluate(node[0]));
  Object& scope = make_scope(frame_->scope);
  heap.set(scope, ".0", first.value);
  return make_generator(scope, node[1], nullptr, {&first, 1});
}

Status Interpreter::resume(Object& iterator, Generation generation, Operands arguments) {
  Object& scope = *iterator.parent;
  const Value position = *scope.find(kPosition);
  if (position.is<Boolean>()) return {};
  heap.set(scope, kPosition, Boolean{true});
  if (position.is_vague()) {
    // Two branches have taken it to different places.
    heap.forget(&iterator, position.cause());
    return {};
  }
  generation.items = &iterator;
  generation.resumes_at = position.plain_integer();
  const Value* function = scope.find(kOwnFunction);
  Frame frame{&scope, frame_,    function == nullptr ? nullptr : function->object(),
              span_,  arguments, doubts_};
  frame.generation = std::move(generation);
  frame_ = &frame;
  const Result<Flow> flow = rejoin(Flow::kReturn, 0, execute(*scope.definition));
  frame_ = frame.caller;
  doubts_ = frame.doubts_at_entry;
  TRY(flow);
  return {};
}

Result<std::optional<Value>> Interpreter::next_of(Object& iterator, const Value& sent) {
  const Contents& queue = iterator.contents;
  if (iterator.is_generator() && queue.values.empty() && !queue.is_open)
    TRY(resume(iterator, {.may_pause = true, .sent = sent}));
  if (queue.values.empty())
    return queue.is_open ? std::optional(Value().because(queue.cause)) : std::nullopt;
  Value first = queue.values[0];
  if (!queue.is_open) heap.erase(iterator, 0);
  return first;
}

Result<Value> Interpreter::evaluate_yield(const Node& node) {
  const Operand operand = node.children[0] == nullptr ? Operand{None{}} : TRY(evaluate(node[0]));
  Object* queue = frame_->generation.items;
  if (queue == nullptr) return unmodelled("a `yield` in this place");
  const Items items = node.text.empty() ? Items{{operand.value}} : TRY(items_of(operand));
  if (items.is_open) {
    heap.change(*queue).is_open = true;
    heap.change(*queue).cause = items.cause;
  }
  for (const Value& item : items.values) heap.append(*queue, item);
  frame_->generation.is_ahead = true;
  return Unknown{};
}

std::optional<Result<Flow>> Interpreter::pause_at(const Node& statement) {
  const Node& yield = *statement.children.back();
  Generation& generation = frame_->generation;
  if (is_resuming()) {
    generation.resumes_at.reset();
    for (const Node* target : statement.children.first(statement.children.size() - 1))
      TRY(assign(*target, {generation.sent, yield.span}));
    return Flow::kOn;
  }
  if (!generation.may_pause || !yield.text.empty() || doubts_ != frame_->doubts_at_entry ||
      !frame_->exits.empty())
    return std::nullopt;
  TRY(evaluate(yield));
  heap.set(*generation.items->parent, kPosition,
           Size(static_cast<int64_t>(statement.span.start())));
  return Flow::kPause;
}

Result<Flow> Interpreter::without_pausing(Step step) {
  const bool may_pause = std::exchange(frame_->generation.may_pause, false);
  Result<Flow> flow = step();
  frame_->generation.may_pause = may_pause;
  return flow;
}

bool Interpreter::resumes_in(const Node& node) const {
  const size_t offset = *frame_->generation.resumes_at;
  return node.span.start() <= offset && offset < node.span.end();
}

void Interpreter::keep_for_resuming(const Node& part, const Value& state) {
  heap.set(*frame_->scope, *heap.text(key_of(part)).text(), state);
}

Value Interpreter::kept_for_resuming(const Node& part) {
  const Value* state = frame_->scope->find(key_of(part));
  return state == nullptr ? Value() : *state;
}

}  // namespace tensorspec::check
