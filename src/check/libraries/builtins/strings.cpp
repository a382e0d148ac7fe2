// Strings matter where they name a layer or a key, so only the plain ways to make one are followed.

#include <algorithm>

#include "base/text.h"
#include "check/libraries/builtins/library.h"

namespace tensorspec::check::builtins {
namespace {

constexpr std::string_view kSpaces = " \t\n\r\f\v";

}  // namespace

Result<Value> format(const Call& call) {
  if (!call[0].value.text()) return kSomeText;
  std::string_view rest = call[0].value.text().value_or("");
  std::string text;
  for (size_t next = 0, open = 0; (open = rest.find('{')) != std::string_view::npos; ++next) {
    const size_t close = rest.find('}', open);
    if (close == std::string_view::npos || call.heap().is_exhausted()) return kSomeText;
    const std::string_view field = rest.substr(open + 1, close - open - 1);
    const size_t position = field.empty()                             ? next
                            : field.size() == 1 && is_digit(field[0]) ? field[0] - '0'
                                                                      : SIZE_MAX;
    const auto named = std::ranges::find(call.other_keywords(), field, &Operand::keyword);
    const Value value = position < call.rest().size()          ? call.rest()[position].value
                        : named != call.other_keywords().end() ? named->value
                                                               : Value();
    const auto piece =
        text_of(TRY(call.runtime.call_special(value, "__str__", {}).value_or(value)));
    if (!piece) return kSomeText;
    call.heap().spend(1 + piece->size() / 8);
    text += cat(rest.substr(0, open), *piece);
    rest.remove_prefix(close + 1);
  }
  return rest.contains('}') ? kSomeText : call.heap().text(cat(text, rest));
}

Result<Value> split(const Call& call) {
  const auto separator = call["sep"].value.text();
  const auto most = call.has("maxsplit") ? call["maxsplit"].value.plain_integer() : -1;
  if (!call[0].value.text() || !most || (call.has("sep") && separator.value_or("").empty()))
    return call.heap().open_sequence(Object::kList, {kSomeText});
  std::string_view rest = call[0].value.text().value_or("");
  std::vector<Value> parts;
  for (size_t end = 0; end != std::string_view::npos;) {
    if (!separator) rest.remove_prefix(std::min(rest.find_first_not_of(kSpaces), rest.size()));
    if (!separator && rest.empty()) break;
    end = std::ssize(parts) == *most ? std::string_view::npos
          : separator                ? rest.find(*separator)
                                     : rest.find_first_of(kSpaces);
    parts.emplace_back(Text{rest.substr(0, end)});
    if (end != std::string_view::npos) rest.remove_prefix(end + separator.value_or("").size());
  }
  return call.heap().sequence(Object::kList, std::move(parts));
}

Result<Value> strip(const Call& call) {
  const std::string_view characters =
      call.has("chars") ? call["chars"].value.text().value_or("\xff") : kSpaces;
  if (!call[0].value.text() || !std::ranges::all_of(characters, is_ascii)) return kSomeText;
  std::string_view text = call[0].value.text().value_or("");
  call.heap().spend(text.size() / 8);
  if (call.name() != "rstrip")
    text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return Text{call.name() == "lstrip" ? text
                                      : text.substr(0, text.find_last_not_of(characters) + 1)};
}

Result<Value> test_ends(const Call& call) {
  const auto text = call[0].value.text();
  const Value given = plain(call[1].value);
  std::optional<bool> any = false;
  for (const Value& each :
       given.items() != nullptr ? std::span(*given.items()) : std::span(&given, 1)) {
    const auto end = plain(each).text();
    if (end == "" ||
        (text && end &&
         (call.name() == "startswith" ? text->starts_with(*end) : text->ends_with(*end))))
      return Boolean{true};
    if (!text || !end) any.reset();
  }
  return Boolean{any};
}

Result<Value> change_case(const Call& call) {
  std::string text(call[0].value.text().value_or(""));
  if (!call[0].value.text() || !std::ranges::all_of(text, is_ascii)) return kSomeText;
  std::ranges::transform(text, text.begin(), call.name() == "lower" ? to_lower : to_upper);
  return call.heap().text(std::move(text));
}

}  // namespace tensorspec::check::builtins
