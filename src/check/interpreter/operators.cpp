#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/values/numbers.h"
#include "check/values/texts.h"

namespace tensorspec::check {
namespace {

struct OperatorMethods {
  std::string_view symbol;
  std::string_view own;
  // The right operand's.
  std::string_view reflected;
};

constexpr auto kOperatorMethods = std::to_array<OperatorMethods>({
    {"+", "__add__", "__radd__"},
    {"-", "__sub__", "__rsub__"},
    {"*", "__mul__", "__rmul__"},
    {"/", "__truediv__", "__rtruediv__"},
    {"//", "__floordiv__", "__rfloordiv__"},
    {"%", "__mod__", "__rmod__"},
    {"**", "__pow__", "__rpow__"},
    {"@", "__matmul__", "__rmatmul__"},
    {"&", "__and__", "__rand__"},
    {"|", "__or__", "__ror__"},
    {"^", "__xor__", "__rxor__"},
    {"<<", "__lshift__", "__rlshift__"},
    {">>", "__rshift__", "__rrshift__"},
    {"==", "__eq__", "__eq__"},
    {"!=", "__ne__", "__ne__"},
    {"<", "__lt__", "__gt__"},
    {"<=", "__le__", "__ge__"},
    {">", "__gt__", "__lt__"},
    {">=", "__ge__", "__le__"},
});

const OperatorMethods& methods_for(std::string_view symbol) {
  return *std::ranges::find(kOperatorMethods, symbol, &OperatorMethods::symbol);
}

// Whether a special method has settled the matter, by failing or by not giving NotImplemented.
bool has_answered(const std::optional<Result<Value>>& answer) {
  const auto* unknown = answer && *answer ? (*answer)->as<Unknown>() : nullptr;
  return answer && (unknown == nullptr || unknown->path != "NotImplemented");
}

Boolean flipped(std::optional<bool> truth, bool flips) {
  return {truth.transform([&](bool value) { return value != flips; })};
}

std::optional<bool> is_same(const Value& a, const Value& b) {
  if (a.is<Unknown>() || b.is<Unknown>()) return std::nullopt;
  if (!a.has_type_of(b)) return false;
  if (a.is<Tensor>()) return a.as<Tensor>() == b.as<Tensor>() ? std::optional(true) : std::nullopt;
  return a.object() != nullptr ? a.object() == b.object() : equals(a, b);
}

Failure not_for(std::string_view symbol, Operands operands, std::string_view help_for_none = {}) {
  const auto state = [](const Operand& x) {
    return cat(backticked(x.span), " is ", describe(x.value));
  };
  const bool has_none = operands.front().value.is<None>() || operands.back().value.is<None>();
  const bool is_from_shape = has_none && std::ranges::any_of(operands, [](const Operand& x) {
                               return x.span.text().contains("shape");
                             });
  return fail(
      has_none ? ErrorCode::kUnknownDimension : ErrorCode::kInvalidArgument,
      cat(backticked(symbol), " does not apply here: ", join(operands, " and ", state), "."),
      is_from_shape ? help_for_none : "");
}

bool is_repeatable(const Value& x) {
  return x.is<Text>() || (x.object() != nullptr && x.object()->is_sequence());
}

Result<Value> repeat(const Site& site, const Value& repeated, const Value& times) {
  Heap& heap = site.heap();
  const auto count = site.sizes().resolved(python_scalar(times).integer().value_or(Size())).value();
  const Object* list = repeated.object();
  if (list != nullptr && (!count || list->contents.is_open))
    return heap.open_sequence(list->kind, list->contents.values,
                              cause_among(std::array{Operand{times}, Operand{repeated}}));
  if (list == nullptr && (!count || !repeated.text())) return kSomeText;
  const size_t weight = list == nullptr ? repeated.text()->size() + 1
                                        : list->weight + list->contents.values.size() / 2;
  if (*count > static_cast<int64_t>(kMaxItems / weight)) {
    const Loss* cause = site.lose(Loss::kLimitExceeded, cat("This is over the limit of ", kMaxItems,
                                                            " items, so its length is unknown."));
    return list == nullptr ? Value(kSomeText).because(cause)
                           : heap.open_sequence(list->kind, list->contents.values, cause);
  }
  std::string text;
  std::vector<Value> items;
  for (int64_t i = 0; i < *count; ++i) {
    if (list == nullptr) text += *repeated.text();
    if (list != nullptr)
      items.insert(items.end(), list->contents.values.begin(), list->contents.values.end());
  }
  return list == nullptr ? heap.text(std::move(text)) : heap.sequence(list->kind, std::move(items));
}

Value operate_on_texts(Heap& heap, std::string_view symbol, const Value& a, const Value& b) {
  if (!a.text() || !b.text()) return symbol == "+" ? Value(kSomeText) : Boolean{};
  if (symbol == "+") return heap.text(cat(*a.text(), *b.text()));
  return Boolean{symbol.contains(a.text() < b.text() ? '<' : a.text() > b.text() ? '>' : '=')};
}

}  // namespace

Result<std::optional<bool>> Interpreter::truth_of(const Operand& operand) {
  const Value value = guessed(operand.value, Use::kCondition);
  if (value.is<Unknown>() || value.is<None>())
    return value.is<None>() ? std::optional(false) : std::nullopt;
  if (is_number(value))
    return TRY(number_operator(report.sizes, "!=", value, Size(0))).as<Boolean>()->value;
  if (value.is<Text>())
    return value.text().transform([](std::string_view text) { return !text.empty(); });
  if (const auto* tensor = value.as<Tensor>()) {
    if (const Value number = python_scalar(value); is_number(number)) return truth_of({number});
    const auto is_many = [&](Dim dim) {
      const Size size = report.sizes.resolved(report.sizes.to_size(dim));
      return size.value() ? size.value() > 1 : !size.unknown() && !report.sizes.may_be_one(size);
    };
    if (std::ranges::none_of(tensor->dims(), is_many)) return std::nullopt;
    return raise("ValueError", ErrorCode::kShapeMismatch,
                 cat(backticked(operand.span), " is ", describe(*tensor),
                     ", which is neither true nor false."),
                 "Combine tensors with `&`, `|` and `~`, or reduce this to one value.");
  }
  const Object* object = value.object();
  if (object == nullptr) return true;
  for (const char* name : {"__bool__", "__len__"}) {
    if (auto answer = call_special(value, name, {}))
      return object_of(TRY(*answer), Object::kInstance) != nullptr
                 ? std::nullopt
                 : truth_of({**answer, operand.span});
  }
  if (&plain(value) != &value) return truth_of({plain(value), operand.span});
  if (object->is(Object::kRange)) return truth_of({length_of_range(report.sizes, *object)});
  if (object->is(Object::kIterator) || object->is(Object::kModule)) return true;
  if (object->contents.is_open && !object->is(Object::kClass)) return std::nullopt;
  return object->kind >= Object::kIterator || !object->contents.values.empty();
}

Result<Value> Interpreter::negate(std::string_view symbol, const Operand& operand) {
  if (symbol == "not") return flipped(TRY(truth_of(operand)), true);
  const Value value = guessed(operand.value, Use::kOperand);
  if (value.is<Unknown>()) return Unknown{};
  if (value.is<Tensor>())
    return run_rule(std::array{Operand{value, operand.span}}, [&](Operands x) {
      return rules_of(x[0].value).unary_operator(site(), symbol, x[0]);
    });
  if (object_of(value, Object::kInstance) != nullptr)
    return call_special(value,
                        symbol == "-"   ? "__neg__"
                        : symbol == "+" ? "__pos__"
                                        : "__invert__",
                        {})
        .value_or(Value());
  if (!is_number(value) || (symbol == "~" && value.is<Real>()))
    return not_for(symbol, {&operand, 1});
  return number_operator(report.sizes, symbol == "+" ? "+" : "-", Size(symbol == "~" ? -1 : 0),
                         value);
}

Result<Value> Interpreter::contains(const Operand& collection, const Operand& item) {
  if (auto answer = call_special(collection.value, "__contains__", {&item, 1}))
    return Boolean{TRY(truth_of({TRY(*std::move(answer))}))};
  if (collection.value.text() && item.value.text())
    return Boolean{collection.value.text()->contains(*item.value.text())};
  if (collection.value.object() == nullptr || collection.value.object()->is(Object::kInstance))
    return Boolean{};
  if (const Object* dict = object_of(collection.value, Object::kDict)) {
    const auto place = find_key(*dict, item.value);
    const auto& optional_keys = dict->contents.optional_keys;
    const bool is_optional =
        optional_keys && std::ranges::any_of(*optional_keys, [&](const Value& each) {
          return equals(each, item.value) != false;
        });
    const bool is_sure = place && !is_optional && (optional_keys || !dict->contents.is_open);
    return is_sure ? Boolean{*place < dict->contents.keys.size()} : Boolean{};
  }
  const Items items = TRY(items_of(collection));
  if (items.is_open) return Boolean{};
  std::optional<bool> any = false;
  for (const Value& each : items.values) {
    const auto is_it = equals(each, item.value);
    if (is_it == true) return Boolean{true};
    if (!is_it) any.reset();
  }
  return Boolean{any};
}

Result<Value> Interpreter::operate_on_collections(std::string_view symbol, const Operand& left,
                                                  const Operand& right) {
  const Value& a = left.value;
  const Value& b = right.value;
  const bool is_ordering = symbol[0] == '<' || symbol[0] == '>';
  if (symbol == "*" && is_repeatable(b) && a.integer()) return repeat(site(), b, a);
  if (a.is<Text>() && b.is<Text>() && (symbol == "+" || is_ordering))
    return operate_on_texts(heap, symbol, a, b);
  const Object* x = a.object();
  const Object* y = b.object();
  const bool is_alike = x != nullptr && y != nullptr && x->kind == y->kind;
  if (is_alike && x->is(Object::kSet) && is_one_of(symbol, {"|", "&", "-"}))
    return call({TRY(get_attribute(left, symbol == "|"   ? "union"
                                         : symbol == "&" ? "intersection"
                                                         : "difference"))},
                {&right, 1});
  if (is_alike && x->is(Object::kDict) && symbol == "|")
    return call(helper("_merged"), std::array{left, right});
  if (is_alike && x->is_sequence() && is_ordering) {
    const bool swaps = symbol == ">" || symbol == "<=";
    const Value is_less =
        TRY(call(helper("_comes_before"), std::array{swaps ? right : left, swaps ? left : right}));
    return flipped(TRY(truth_of({is_less})), symbol.size() == 2);
  }
  // We don't model unions and orders of types, or these operators on sets.
  if (symbol == "|" || a.is<DType>() || b.is<DType>() ||
      (x != nullptr && y != nullptr && (is_ordering || x->is(Object::kSet) || y->is(Object::kSet))))
    return Unknown{};
  const bool are_sequences = x != nullptr && y != nullptr && x->is_sequence() && y->is_sequence();
  if (symbol != "+" || !are_sequences ||
      (x->kind != y->kind && std::max(x->kind, y->kind) != Object::kShape))
    return not_for(symbol, std::array{left, right}, library_of_inputs().help_for_none_size);
  Items items{x->contents.values, x->contents.is_open || y->contents.is_open,
              cause_among(std::array{left, right})};
  items.values.insert(items.values.end(), y->contents.values.begin(), y->contents.values.end());
  const Object& wider = x->kind >= y->kind ? *x : *y;
  Value sum = TRY(collect(wider.kind, std::move(items)));
  if (wider.is(Object::kShape)) sum.object()->parent = wider.parent;
  return sum;
}

Result<Value> Interpreter::operate_on_instances(std::string_view symbol, const Operand& left,
                                                const Operand& right) {
  const OperatorMethods& methods = methods_for(symbol);
  std::array attempts = {std::tuple(&left, methods.own, &right),
                         std::tuple(&right, methods.reflected, &left)};
  const Object* a = object_of(left.value, Object::kInstance);
  const Object* b = object_of(right.value, Object::kInstance);
  // A subclass that has its own reflected method goes first.
  if (a != nullptr && b != nullptr && a->parent != b->parent &&
      std::ranges::contains(b->parent->lineage, a->parent) &&
      b->parent->inherit(methods.reflected) != a->parent->inherit(methods.reflected))
    std::swap(attempts[0], attempts[1]);
  for (const auto& [self, name, other] : attempts) {
    if (auto answer = call_special(self->value, name, {other, 1}); has_answered(answer))
      return *std::move(answer);
  }
  if (&plain(left.value) != &left.value || &plain(right.value) != &right.value)
    return operate(symbol, {plain(left.value), left.span}, {plain(right.value), right.span});
  if (symbol == "!=") return flipped(TRY(truth_of({TRY(operate("==", left, right))})), true);
  return symbol == "==" && !left.value.is<Tensor>() && !right.value.is<Tensor>()
             ? Value(Boolean{equals(left.value, right.value)})
             : Unknown{};
}

// `old += other`, whose symbol is "+".
Result<Value> Interpreter::update(std::string_view symbol, const Operand& old,
                                  const Operand& other) {
  if (old.value.is<Tensor>()) {
    const Operand known{guessed(other.value, Use::kOperand, old.value), other.span};
    return run_rule(std::array{old, known}, [&](Operands x) {
      return rules_of(x[0].value).update(site(), symbol, x[0], x[1]);
    });
  }
  const Object* object = old.value.object();
  if (object == nullptr) return operate(symbol, old, other);
  if (object->is(Object::kInstance)) {
    const std::string_view name = *heap.text(cat("__i", methods_for(symbol).own.substr(2))).text();
    if (auto answer = call_special(old.value, name, {&other, 1}); has_answered(answer))
      return *std::move(answer);
  }
  const bool extends = object->is(Object::kList) && symbol == "+";
  const bool updates = (object->is(Object::kDict) || object->is(Object::kSet)) && symbol == "|";
  if (!extends && !updates) return operate(symbol, old, other);
  TRY(call({TRY(get_attribute(old, extends ? "extend" : "update")), old.span}, {&other, 1}));
  return old.value;
}

// Empty if the operator does not tell what the guess among its operands is.
std::optional<Result<Value>> Interpreter::operate_on_guess(std::string_view symbol,
                                                           const Operand& left,
                                                           const Operand& right) {
  // What has to be given is not None.
  if (left.value.is<None>() || right.value.is<None>())
    return guesses_->is_blind() ? std::nullopt
                                : std::optional<Value>(Boolean{symbol != "is" && symbol != "=="});
  if (symbol.starts_with("is") || symbol.ends_with("in")) return std::nullopt;
  const auto known = [&](const Value& own, const Value& other) {
    if (other.items() != nullptr) return guessed(own, symbol == "*" ? Use::kSize : Use::kItems);
    const bool is_arithmetic = is_number(other) || other.is<Tensor>() || guesses_->has(other);
    return is_arithmetic ? guessed(own, Use::kOperand, other) : own;
  };
  const Value a = known(left.value, right.value);
  const Value b = known(right.value, a);
  if (guesses_->has(a) || guesses_->has(b)) return std::nullopt;
  if (symbol == "*" && (a.items() != nullptr || b.items() != nullptr))
    variables.make_countable(site(), (a.integer() ? a : b).integer().value_or(Size()));
  return operate(symbol, {a, left.span}, {b, right.span});
}

Result<Value> Interpreter::operate_on_tensors(std::string_view symbol, const Operand& left,
                                              const Operand& right) {
  Result<Value> result = run_rule(std::array{left, right}, [&](Operands operands) {
    const auto* x = operands[0].value.as<Tensor>();
    const auto* y = operands[1].value.as<Tensor>();
    const bool is_reflected =
        x == nullptr ||
        (y != nullptr && (y->is_symbolic() || y->library->precedence > x->library->precedence));
    return (is_reflected ? y : x)
        ->library->rules.binary_operator(site(), symbol, operands[0], operands[1]);
  });
  const bool has_unknown = left.value.is<Unknown>() || right.value.is<Unknown>();
  if (result || !has_unknown || result.error().code == ErrorCode::kShapeMismatch) return result;
  raised_.reset();
  return Unknown{};
}

Result<Value> Interpreter::operate(std::string_view symbol, const Operand& left,
                                   const Operand& right) {
  const Value& a = left.value;
  const Value& b = right.value;
  if (guesses_ != nullptr && (guesses_->has(a) || guesses_->has(b))) {
    if (auto result = operate_on_guess(symbol, left, right)) return *std::move(result);
  }
  if (symbol.starts_with("is")) return flipped(is_same(a, b), symbol != "is");
  if (symbol.ends_with("in"))
    return flipped(TRY(contains(right, left)).as<Boolean>()->value, symbol != "in");
  if (guesses_ != nullptr && (symbol == "==" || symbol == "!=") && a.is<Size>() && b.is<Size>())
    variables.note_comparison(report.sizes, report.sizes.resolved(*a.as<Size>() - *b.as<Size>()));
  if (is_number(a) && is_number(b)) return number_operator(report.sizes, symbol, a, b);
  if (symbol == "%" && a.is<Text>())
    return format_with_percent(heap, a, TRY(call_special(b, "__str__", {}).value_or(b)));
  if (!a.is<Unknown>() &&
      (object_of(a, Object::kInstance) != nullptr || object_of(b, Object::kInstance) != nullptr))
    return operate_on_instances(symbol, left, right);
  if (symbol == "*" && is_repeatable(a) && python_scalar(b).integer()) return repeat(site(), a, b);
  if (a.is<Tensor>() || b.is<Tensor>()) return operate_on_tensors(symbol, left, right);
  // A number leaves a shape as it is.
  if (a.is<Unknown>() || b.is<Unknown>())
    return Unknown{.shape = a.is<Unknown>() && is_number(b) ? a.as<Unknown>()->shape : nullptr};
  // A dict's keys are a list here, but act as a set.
  for (const Object* each : {a.object(), b.object()}) {
    if (each != nullptr && each->is(Object::kList) && each->name == "keys") return Unknown{};
  }
  if (symbol == "==" || symbol == "!=") return flipped(equals(a, b), symbol == "!=");
  return operate_on_collections(symbol, left, right);
}

}  // namespace tensorspec::check
