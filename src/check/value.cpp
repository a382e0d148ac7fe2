#include "check/value.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "base/utf8.h"

namespace tensorspec::check {

const std::vector<Value>* Value::items() const {
  const auto* sequence = as<Sequence>();
  return sequence != nullptr && sequence->kind != Sequence::Kind::kSlice ? sequence->items.get()
                                                                         : nullptr;
}

std::optional<Size> Value::integer() const {
  if (const auto* flag = as<Boolean>()) return Size(flag->value ? 1 : 0);
  const auto* size = as<Size>();
  return size == nullptr ? std::nullopt : std::optional(*size);
}

size_t weight_of(const Value& value) {
  if (const auto* sequence = value.as<Sequence>()) return sequence->weight;
  if (const auto* size = value.as<Size>()) return 1 + 4 * size->terms().size();
  if (const auto* text = value.as<Text>()) return 1 + text->value.size();
  const auto* tensor = value.as<Tensor>();
  if (tensor == nullptr) return 1;
  size_t weight = 1;
  for (const Dim dim : tensor->dims()) weight += 1 + dim.name().size() / 4;
  if (!tensor->contents) return weight;
  for (const Size& size : *tensor->contents) weight += 1 + 4 * size.terms().size();
  return weight;
}

Result<Value> make_sequence(Sequence::Kind kind, std::vector<Value> items) {
  Sequence sequence{kind, nullptr, 1, 1};
  for (const Value& item : items) {
    sequence.weight += weight_of(item);
    if (const auto* inner = item.as<Sequence>())
      sequence.depth = std::max(sequence.depth, inner->depth + 1);
    if (sequence.weight > kMaxItems || sequence.depth > kMaxNesting) {
      return fail(ErrorCode::kLimitExceeded, cat("This list is over the limit of ", kMaxItems,
                                                 " items or ", kMaxNesting, " levels."));
    }
  }
  sequence.items = std::make_shared<const std::vector<Value>>(std::move(items));
  return sequence;
}

std::string describe(const Tensor& tensor) {
  return cat(name_of(tensor.dtype), tensor.shape ? to_string(tensor.shape) : "[...]");
}

std::string describe(const Value& value) {
  if (const auto* tensor = value.as<Tensor>()) return describe(*tensor);
  if (const auto* items = value.items()) return cat("a list of ", items->size());
  if (const auto* real = value.as<Real>()) return real->is_complex ? "a complex number" : "a float";
  if (value.is<Size>()) return "an int";
  if (value.is<Boolean>()) return "a bool";
  if (value.is<Text>()) return "a string";
  if (value.is<None>()) return "None";
  if (value.is<DType>()) return "a dtype";
  if (value.is<UnknownShape>()) return "a shape of unknown rank";
  if (value.is<Module>()) return "a module";
  return value.is<Callable>() ? "a function" : "an index";
}

std::string backticked(std::string_view span) {
  size_t end = std::min<size_t>(span.substr(0, 48).find_first_of("\r\n"), 48);
  if (end >= span.size()) return cat("`", span, "`");
  while (end > 0 && is_continuation(span[end])) --end;
  return cat("`", span.substr(0, end), "…`");
}

std::string suggested(std::string_view text) {
  return text.size() <= 400 ? cat("`", text, "`") : backticked(text);
}

std::string advise_cast(const Tensor& tensor, std::string_view span, DType to) {
  if (tensor.history.is_bool_by_accident)
    return "It is bool because of a product with a bool tensor; cast that tensor, before "
           "multiplying.";
  return cat("Write ", suggested(cat("tf.cast(", span, ", tf.", name_of(to), ")")), ".");
}

}  // namespace tensorspec::check
