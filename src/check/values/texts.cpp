#include "check/values/texts.h"

#include <algorithm>

#include "base/text.h"

namespace tensorspec::check {

std::string_view type_name_of(const Value& value) {
  if (value.is<Boolean>()) return "bool";
  if (value.is<Size>()) return "int";
  if (value.is<Real>()) return "float";
  if (value.is<Text>()) return "str";
  constexpr std::array kNames = {"tuple", "list", "", "set", "dict", "", "slice", "range"};
  return value.object() != nullptr && value.object()->kind <= Object::kRange
             ? kNames[std::to_underlying(value.object()->kind)]
             : "";
}

std::optional<std::string> text_of(const Value& value) {
  if (value.text()) return std::string(*value.text());
  if (value.is<None>()) return "None";
  const auto number = value.plain_integer();
  if (!number) return std::nullopt;
  return value.is<Boolean>() ? cat(*number == 0 ? "False" : "True") : cat(*number);
}

Value format_with_percent(Heap& heap, const Value& pattern, const Value& given) {
  const auto* items = object_of(given, Object::kTuple) != nullptr ? given.items() : nullptr;
  std::string_view rest = pattern.text().value_or("");
  std::string text;
  for (const Value& value : items != nullptr ? std::span(*items) : std::span(&given, 1)) {
    const size_t at = std::min(rest.find('%'), rest.size());
    const auto piece = text_of(value);
    if (!piece || !is_one_of(rest.substr(at, 2), {"%s", value.is<Size>() ? "%d" : "%s",
                                                  value.is<Size>() ? "%i" : "%s"}))
      return kSomeText;
    text += cat(rest.substr(0, at), *piece);
    rest.remove_prefix(at + 2);
  }
  return !pattern.text() || rest.contains('%') ? kSomeText : heap.text(cat(text, rest));
}

}  // namespace tensorspec::check
