// A call's arguments, and what each kind of value does when it is called.

#include <algorithm>

#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

// Each doubles the calls that are made.
constexpr size_t kMostOptionalKeywords = 4;

bool holds_tensors(const Value& value) {
  const auto* items = value.items();
  return items != nullptr && !items->empty() && items->front().is<Tensor>();
}

// What one of Python's own functions makes of a guess.
std::optional<Use> use_made_by(const Builtin& builtin) {
  if (builtin.works_on_tensors) return std::nullopt;
  if (builtin.name == "isinstance") return Use::kTestOfType;
  if (builtin.name == "len") return Use::kItems;
  const bool takes_numbers = is_one_of(builtin.name, {"range", "int", "float"}) ||
                             *builtin.function.modules.begin() == "math";
  return takes_numbers ? std::optional(Use::kSize) : std::nullopt;
}

std::vector<Operand> with_first(Value first, Span span, Operands arguments) {
  std::vector<Operand> all = {{std::move(first), span}};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return all;
}

}  // namespace

Span Interpreter::users_span_of(const Operand& argument) const {
  const auto* tensor = argument.value.as<Tensor>();
  for (const Operand& given : frame_->arguments) {
    if (tensor != nullptr && heap.refinements.current(given.value).as<Tensor>() == tensor)
      return given.span;
    // Lists are usually rebuilt on the way, so they can't be matched by identity. A call has only
    // one.
    if (holds_tensors(argument.value) && holds_tensors(given.value)) return given.span;
  }
  return tensor != nullptr && tensor->users_name.is_in_project() ? tensor->users_name
                                                                 : argument.span;
}

Span Interpreter::first_span_of(const Operand& tensor) const {
  Span first = tensor.span;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller) {
    for (const Operand& given : frame->arguments) {
      if (given.value.as<Tensor>() == tensor.value.as<Tensor>() && given.span.is_in_project())
        first = given.span;
    }
  }
  return first;
}

// `*collection` or `**collection`.
Status Interpreter::spread(const Node& node, const Operand& collection, Arguments& arguments) {
  const bool has_keywords = node.is(Node::Kind::kDoubleStarred);
  const Object* dict = has_keywords ? object_of(collection.value, Object::kDict) : nullptr;
  const bool has_few_gaps =
      dict != nullptr && dict->contents.optional_keys &&
      arguments.optional_keywords.size() + dict->contents.optional_keys->size() <=
          kMostOptionalKeywords;
  const bool is_guessed_dict =
      has_keywords && guesses_ != nullptr && guesses_->has(collection.value);
  const Items items = has_few_gaps      ? Items{dict->contents.keys}
                      : is_guessed_dict ? Items{}
                                        : TRY(items_of(collection));
  if (has_few_gaps) {
    for (const Value& key : *dict->contents.optional_keys)
      arguments.optional_keywords.push_back(key.text().value_or("?"));
  }
  if (arguments.cause == nullptr && collection.value.is_vague())
    arguments.cause = collection.value.cause();
  if (arguments.cause == nullptr) arguments.cause = items.cause;
  arguments.are_counted = arguments.are_counted && !items.is_open;
  for (const Value& item : items.values) {
    arguments.are_counted = arguments.are_counted && (!has_keywords || item.text());
    // Our own Python gives a cause to a key that may not be there.
    const bool is_doubtful = has_keywords && item.text() && item.cause() != nullptr &&
                             item.cause()->kind == Loss::kSkipped;
    if (is_doubtful && arguments.optional_keywords.size() < kMostOptionalKeywords)
      arguments.optional_keywords.push_back(*item.text());
    arguments.values.push_back(
        {has_keywords && item.text() ? TRY(get_item(collection, {item})) : item, collection.span,
         has_keywords ? item.text().value_or("?") : ""});
  }
  return {};
}

Result<Arguments> Interpreter::evaluate_arguments(Nodes nodes, bool is_printing) {
  using enum Node::Kind;
  Arguments arguments;
  std::vector<Operand>& values = arguments.values;
  values.reserve(nodes.size());
  for (const Node* node : nodes) {
    const bool is_spread = node->is(kStarred) || node->is(kDoubleStarred);
    Operand argument = TRY(evaluate(is_spread || node->is(kKeyword) ? (*node)[0] : *node));
    if (node->is(kKeyword)) argument.keyword = node->text;
    if (is_printing) show(*node, argument.value);
    if (is_spread) TRY(spread(*node, argument, arguments));
    if (!is_spread) values.push_back(std::move(argument));
  }
  if (!is_in_users_code()) {
    for (Operand& argument : values) argument.span = users_span_of(argument);
  }
  // `f(a=1, *b)` is allowed.
  const auto is_positional = [](const Operand& argument) { return argument.keyword.empty(); };
  if (!std::ranges::is_partitioned(values, is_positional))
    std::ranges::stable_partition(values, is_positional);
  return arguments;
}

// With and without each optional keyword.
Result<Value> Interpreter::call_each_way(const Operand& callee, Arguments arguments) {
  if (arguments.optional_keywords.empty()) return call(callee, arguments.values);
  const std::string_view keyword = arguments.optional_keywords.back();
  arguments.optional_keywords.pop_back();
  Arguments fewer = arguments;
  std::erase_if(fewer.values, [&](const Operand& each) { return each.keyword == keyword; });
  return choose(
      {std::nullopt, arguments.cause}, [&] { return call_each_way(callee, arguments); },
      [&] { return call_each_way(callee, fewer); });
}

Result<Value> Interpreter::evaluate_call(const Node& node) {
  const Operand callee = TRY(evaluate(node[0]));
  const bool is_printing =
      callee.value.builtin() != nullptr && callee.value.builtin()->name == "print";
  const Arguments arguments = TRY(evaluate_arguments(node.children.subspan(1), is_printing));
  return apply(node, arguments.values, [&] {
    const auto* unknown = callee.value.as<Unknown>();
    if (is_printing || (unknown != nullptr && unknown->method == nullptr) ||
        (arguments.are_counted && arguments.optional_keywords.empty()))
      return call(callee, arguments.values);
    if (arguments.are_counted) return call_each_way(callee, arguments);
    const Builtin* builtin = callee.value.builtin();
    const Object* type = object_of(callee.value, Object::kClass);
    const Unknown blind{
        .path = arguments.cause == nullptr ? "a call whose arguments it cannot count" : "",
        .may_be_tensor = (unknown != nullptr && unknown->may_be_tensor) ||
                         (builtin != nullptr && builtin->works_on_tensors) ||
                         (type != nullptr && !type->main_method().empty())};
    return call_unknown({Value(blind).because(arguments.cause), callee.span},
                        with_first(callee.value, {}, arguments.values));
  });
}

Result<Value> Interpreter::call_builtin(const Builtin& builtin, Operands arguments) {
  const auto stands_for_plain = [](const Operand& each) {
    return &plain(each.value) != &each.value;
  };
  if (builtin.works_on_tensors && std::ranges::any_of(arguments, stands_for_plain)) {
    std::vector<Operand> plainer(arguments.begin(), arguments.end());
    for (Operand& each : plainer) each.value = Value(plain(each.value));
    return call_builtin(builtin, plainer);
  }
  for (const Operand& argument : arguments)
    heap.spend(argument.value.object() == nullptr || builtin.library == nullptr
                   ? 1
                   : argument.value.object()->weight);
  const auto run = [&](Operands operands) {
    return Call::bind(site(), builtin, operands).and_then(&Call::run);
  };
  const auto use = guesses_ == nullptr ? std::nullopt : use_made_by(builtin);
  std::vector<Operand> known(use ? arguments.begin() : arguments.end(), arguments.end());
  for (Operand& each : known) each.value = guessed(each.value, *use);
  Result<Value> result = builtin.is_rule ? run_rule(arguments, run) : run(use ? known : arguments);
  if (tracer.is_on()) {
    tracer.follow(
        {nullptr, layers.place_within(operation_), &builtin.function, builtin.name, arguments},
        result);
  }
  if (!result && result.error().code == ErrorCode::kUnmodelled)
    result = lose_unmodelled(result.error().message, span_, arguments);
  if (!result) return result;
  Value value = trace(*std::move(result), arguments, builtin.works_on_tensors);
  // Our own Python may go on without the result.
  const bool is_lost =
      value.is<Unknown>() && value.as<Unknown>()->may_be_tensor && value.cause() != nullptr;
  if (builtin.works_on_tensors && is_lost) reach_tensor(value.cause());
  return value;
}

Result<Value> Interpreter::call(const Operand& callee, Operands arguments) {
  for (const Operand& argument : arguments) {
    if (argument.keyword == "out" && argument.value.is<Tensor>()) heap.overwrite(argument.value);
  }
  if (const Builtin* builtin = callee.value.builtin()) {
    const auto run = [&] { return call_builtin(*builtin, arguments); };
    return builtin->library == nullptr
               ? run()
               : builtin->library->rules.watch(
                     site(), {*builtin->function.modules.begin(), builtin->name, callee}, arguments,
                     run);
  }
  if (callee.value.is<DType>())
    return call({model_at(words_under("called_dtype").front()), callee.span},
                with_first(callee.value, callee.span, arguments));
  if (callee.value.is<Unknown>()) return call_unknown(callee, arguments);
  Object* object = callee.value.object();
  if (object != nullptr && object->is(Object::kFunction)) {
    const auto run = [&] { return call_function(*object, arguments); };
    const std::string_view module = object->is_modelled() ? module_of(*object).name : "";
    const Library* library = module.empty() ? nullptr : library_of_module(module);
    return library == nullptr
               ? run()
               : library->rules.watch(site(), {module, object->name, callee}, arguments, run);
  }
  TRY(take_step(callee.span));
  ++depth_;
  auto result =
      object != nullptr && object->is(Object::kMethod)
          ? call({object->contents.values[0], callee.span},
                 with_first(object->contents.values[1],
                            users_span_of({object->contents.values[1],
                                           callee.span.part(0, callee.span.text().rfind('.'))}),
                            arguments))
          : call_special(callee.value, "__call__", arguments);
  if (!result && object != nullptr && object->is(Object::kClass))
    result = instantiate(*object, arguments);
  --depth_;
  if (result) return *std::move(result);
  if (object != nullptr && object->is(Object::kInstance) && object->parent->has_unknown_ancestor())
    return call_unknown(
        {site().unknown_at(cat("the base class of ", object->parent->name)), callee.span},
        with_first(object, {}, arguments));
  return raise("TypeError", ErrorCode::kInvalidArgument,
               cat(backticked(callee.span), " is ", describe(callee.value), ", not a function."),
               {});
}

std::optional<Result<Value>> Interpreter::call_special(const Value& self, std::string_view name,
                                                       Operands arguments) {
  const Object* object = self.object();
  Object* type = object == nullptr               ? nullptr
                 : object->is(Object::kInstance) ? object->parent
                                                 : object->metaclass;
  const Value* method = type == nullptr ? nullptr : type->inherit(name);
  if (method == nullptr) return std::nullopt;
  // Such as a decorated method, which says for itself how it binds.
  if (object_of(*method, Object::kInstance) != nullptr && name != "__get__") {
    return bind_to(Value(*method), self, *type).and_then([&](const Value& bound) {
      return call({bound, Span::words(name)}, arguments);
    });
  }
  return call({*method, Span::words(name)}, with_first(self, span_, arguments));
}

}  // namespace tensorspec::check
