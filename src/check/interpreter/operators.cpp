#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/builtins/library.h"
#include "check/interpreter/interpreter.h"
#include "check/library.h"
#include "check/values/numbers.h"

namespace tensorspec::check {
namespace {

constexpr auto kMethodNames =
    std::to_array<std::pair<std::string_view, const char*>>({{"+", "add"},
                                                             {"-", "sub"},
                                                             {"*", "mul"},
                                                             {"/", "truediv"},
                                                             {"//", "floordiv"},
                                                             {"%", "mod"},
                                                             {"**", "pow"},
                                                             {"@", "matmul"},
                                                             {"&", "and"},
                                                             {"|", "or"},
                                                             {"^", "xor"},
                                                             {"==", "eq"},
                                                             {"!=", "ne"},
                                                             {"<", "lt"},
                                                             {"<=", "le"},
                                                             {">", "gt"},
                                                             {">=", "ge"}});

Boolean flipped(std::optional<bool> truth, bool flips) {
  return {truth.transform([&](bool value) { return value != flips; })};
}

std::optional<bool> is_same(const Value& a, const Value& b) {
  if (a.is<Unknown>() || b.is<Unknown>()) return std::nullopt;
  if (!a.has_type_of(b)) return false;
  if (a.is<Tensor>()) return a.as<Tensor>() == b.as<Tensor>() ? std::optional(true) : std::nullopt;
  return a.object() != nullptr ? a.object() == b.object() : equals(a, b);
}

Failure not_for(std::string_view symbol, Operands operands) {
  const auto state = [](const Operand& x) {
    return cat(backticked(x.span), " is ", describe(x.value));
  };
  const bool has_none = operands.front().value.is<None>() || operands.back().value.is<None>();
  const bool is_from_shape = has_none && std::ranges::any_of(operands, [](const Operand& x) {
                               return x.span.contains("shape");
                             });
  return fail(
      has_none ? ErrorCode::kUnknownDimension : ErrorCode::kInvalidArgument,
      cat(backticked(symbol), " does not apply here: ", join(operands, " and ", state), "."),
      is_from_shape ? kNoneAdvice : "");
}

bool is_repeatable(const Value& x) {
  return x.is<Text>() || (x.object() != nullptr && x.object()->is_sequence());
}

Result<Value> repeat(Heap& heap, const Value& repeated, std::optional<int64_t> count) {
  const Object* list = repeated.object();
  if (list != nullptr && (!count || list->contents.is_open))
    return heap.open_sequence(list->kind, list->contents.values);
  if (list == nullptr && (!count || !repeated.text())) return kSomeText;
  const size_t weight = list == nullptr ? repeated.text()->size() + 1
                                        : list->weight + list->contents.values.size() / 2;
  if (*count > static_cast<int64_t>(kMaxItems / weight))
    return fail(ErrorCode::kLimitExceeded, cat("This is over the limit of ", kMaxItems, " items."));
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
  const Value& value = operand.value;
  if (value.is<Unknown>() || value.is<None>())
    return value.is<None>() ? std::optional(false) : std::nullopt;
  if (is_number(value))
    return TRY(number_operator(report.sizes, "!=", value, Size(0))).as<Boolean>()->value;
  if (value.is<Text>())
    return value.text().transform([](std::string_view text) { return !text.empty(); });
  if (const auto* tensor = value.as<Tensor>()) {
    if (const Value number = python_scalar(value); is_number(number)) return truth_of({number});
    const auto is_many = [](Dim dim) { return dim.exceeds(1) || dim.named(); };
    if (std::ranges::none_of(tensor->dims(), is_many)) return std::nullopt;
    return raise("ValueError", ErrorCode::kShapeMismatch,
                 cat(backticked(operand.span), " is ", describe(*tensor),
                     ", which is neither true nor false."),
                 "Combine tensors with `&`, `|` and `~`, or reduce this to one value.");
  }
  const Object* object = value.object();
  if (object == nullptr) return true;
  for (const char* name : {"__bool__", "__len__"}) {
    if (auto answer = call_special(value, name))
      return object_of(TRY(*answer), Object::kInstance) != nullptr
                 ? std::nullopt
                 : truth_of({**answer, operand.span});
  }
  if (object->is(Object::kRange))
    return truth_of({builtins::length_of_range(report.sizes, *object)});
  if (object->contents.is_open && !object->is(Object::kClass)) return std::nullopt;
  return object->kind >= Object::kIterator || !object->contents.values.empty();
}

Result<Value> Interpreter::negate(std::string_view symbol, const Operand& operand) {
  const Value& value = operand.value;
  if (symbol == "not") return flipped(TRY(truth_of(operand)), true);
  if (value.is<Unknown>()) return Unknown{};
  if (value.is<Tensor>()) return rules_of(value).unary_operator(site(), symbol, operand);
  if (object_of(value, Object::kInstance) != nullptr)
    return call_special(value, symbol == "-"   ? "__neg__"
                               : symbol == "+" ? "__pos__"
                                               : "__invert__")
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
  if (symbol == "%" && a.is<Text>()) return builtins::format_with_percent(heap, a, b);
  if (symbol == "*" && is_repeatable(b) && a.integer()) return repeat(heap, b, a.plain_integer());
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
  if (is_alike && x->is_sequence() && is_ordering) {
    const bool swaps = symbol == ">" || symbol == "<=";
    const Value is_less = TRY(call({own_member("builtins", "_comes_before").value_or(Value())},
                                   std::array{swaps ? right : left, swaps ? left : right}));
    return flipped(TRY(truth_of({is_less})), symbol.size() == 2);
  }
  // We don't model unions of types, or these operators on sets.
  if (symbol == "|" ||
      (x != nullptr && y != nullptr && (is_ordering || x->is(Object::kSet) || y->is(Object::kSet))))
    return Unknown{};
  const bool are_sequences = x != nullptr && y != nullptr && x->is_sequence() && y->is_sequence();
  if (symbol != "+" || !are_sequences ||
      (x->kind != y->kind && std::max(x->kind, y->kind) != Object::kTensorShape))
    return not_for(symbol, std::array{left, right});
  Items items{x->contents.values, x->contents.is_open || y->contents.is_open};
  items.values.insert(items.values.end(), y->contents.values.begin(), y->contents.values.end());
  return collect(std::max(x->kind, y->kind), std::move(items));
}

Result<Value> Interpreter::operate(std::string_view symbol, const Operand& left,
                                   const Operand& right) {
  const Value& a = left.value;
  const Value& b = right.value;
  if (symbol.starts_with("is")) return flipped(is_same(a, b), symbol != "is");
  if (symbol.ends_with("in"))
    return flipped(TRY(contains(right, left)).as<Boolean>()->value, symbol != "in");
  if (a.is<Unknown>() || b.is<Unknown>()) return Unknown{};
  if (is_number(a) && is_number(b)) return number_operator(report.sizes, symbol, a, b);
  if (object_of(a, Object::kInstance) != nullptr || object_of(b, Object::kInstance) != nullptr) {
    const auto method =
        std::ranges::find(kMethodNames, symbol, &std::pair<std::string_view, const char*>::first);
    if (method == kMethodNames.end()) return Unknown{};
    if (auto result = call_special(a, cat("__", method->second, "__"), {&right, 1}))
      return *std::move(result);
    return call_special(b, cat("__r", method->second, "__"), {&left, 1}).value_or(Value());
  }
  if (symbol == "*" && is_repeatable(a) && python_scalar(b).integer())
    return repeat(heap, a, python_scalar(b).plain_integer());
  if ((a.is<Tensor>() || b.is<Tensor>()) && !(symbol == "%" && a.is<Text>())) {
    // Whose operator runs: a symbolic tensor's first, then any other library's, then NumPy's.
    const bool is_lefts =
        a.is<Tensor>() && (!b.is<Tensor>() || (a.as<Tensor>()->library != Library::kNumPy &&
                                               !b.as<Tensor>()->is_symbolic()));
    return rules_of(is_lefts ? a : b).binary_operator(site(), symbol, left, right);
  }
  if (symbol == "==" || symbol == "!=") return flipped(equals(a, b), symbol == "!=");
  return operate_on_collections(symbol, left, right);
}

}  // namespace tensorspec::check
