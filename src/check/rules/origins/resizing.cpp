#include "check/rules/origins/resizing.h"

#include <algorithm>
#include <ranges>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostResizings = 8;
constexpr int kMostPlacesVisited = 64;
constexpr size_t kMostNamesSearched = 200;
// Up to here, two variables may well be equal by chance.
constexpr int64_t kLargestCommonNumber = 7;
constexpr int64_t kLargestWindowSetting = 11;

// Such as `16 * 5 * 5`.
bool is_spelt_out(const Node& node) {
  return node.span.text().find_first_not_of("0123456789_ *+-/()") == std::string_view::npos;
}

std::optional<int64_t> exact_quotient(__int128 dividend, int64_t divisor) {
  const bool is_exact = divisor > 0 && dividend % divisor == 0 && dividend / divisor <= kMaxSize;
  return is_exact ? std::optional(static_cast<int64_t>(dividend / divisor)) : std::nullopt;
}

// What an operand must be for `left symbol right` to give the value.
std::optional<int64_t> operand_for(std::string_view symbol, bool is_left, int64_t other,
                                   int64_t value) {
  if (symbol == "+") return value - other;
  if (symbol == "-") return is_left ? value + other : other - value;
  if (symbol == "*") return exact_quotient(value, other);
  if (symbol != "//") return std::nullopt;
  return is_left ? exact_quotient(__int128{value} * other, 1) : exact_quotient(other, value);
}

class Resizer {
 public:
  Resizer(const Tracer& tracer, const Derivations& aim) : tracer_(tracer), aim_(aim) {}

  void resize(const Derivation& size, std::optional<int64_t> value, int64_t least = 1) {
    if (value < least || !size.size.value() || size.size.value() == value ||
        ++visited_ > kMostPlacesVisited || std::ranges::contains(aim_, &size))
      return;
    if (size.scope != nullptr && is_spelt_out(*size.node)) return write(size, cat(*value));
    if (size.is(Derivation::kWritten)) {
      const bool is_swapped = swap_name(size, *value, true);
      if (!size.parts.empty()) resize(*size.parts[0], value, least);
      if (!is_swapped && *value > kLargestCommonNumber) swap_name(size, *value, false);
    } else if (size.is(Derivation::kWindow)) {
      resize_window(size, *value);
    } else {
      resize_parts(size, *value);
    }
    if (may_become_literal(size)) write(size, cat(*value));
  }

  std::vector<Edit> edits;

 private:
  void write(const Derivation& place, std::string text) {
    if (edits.size() == kMostResizings) return;
    const std::string shown = is_digit(text[0]) ? text : backticked(text);
    Edit& edit = edits.emplace_back(edit_in_line(place.node->span, std::move(text)));
    if (!place.parameter.empty())
      edit.description = cat("Set ", backticked(place.parameter), " to ", shown, " in ",
                             backticked(place.call), ".");
  }

  // A literal would cut a layer off from the argument that is meant to size it.
  [[nodiscard]] bool may_become_literal(const Derivation& size) const {
    const Derivations lineage = lineage_of(size);
    return size.is_for_constructor && !size.parameter.empty() && tracer_.has_run_once(*size.node) &&
           std::ranges::all_of(lineage | std::views::drop(1), [&](const Derivation* each) {
             return each->scope == size.scope && each->parameter.empty();
           });
  }

  // For another variable or attribute that has the value.
  bool swap_name(const Derivation& size, int64_t value, bool must_be_from_aim) {
    const bool is_name = size.scope != nullptr && size.node->is(Node::Kind::kName);
    for (const Object* holder = is_name ? size.scope : size.owner; holder != nullptr;
         holder = is_name ? holder->parent : nullptr) {
      const Contents& held = holder->contents;
      for (size_t i = 0; i < std::min(held.names.size(), kMostNamesSearched); ++i) {
        const Derivation* other = held.values[i].derivation();
        if (other == nullptr || !other->size.is(value) || held.names[i].starts_with('_') ||
            (must_be_from_aim ? !std::ranges::contains(aim_, &root_of(*other))
                              : role_of(*other) != Role::kWidth))
          continue;
        write(size, is_name ? cat(held.names[i]) : cat((*size.node)[0].span, ".", held.names[i]));
        return true;
      }
      if (!must_be_from_aim) break;
    }
    return false;
  }

  // An operation's result is taken for the sum or the product of its parts, if it equals that.
  void resize_parts(const Derivation& size, int64_t value) {
    Size sum = 0;
    Size product = 1;
    for (const Derivation* part : size.parts)
      std::tie(sum, product) = std::pair(sum + part->size, product * part->size);
    const int64_t now = *size.size.value();
    if (!sum.value()) return;
    for (size_t i = size.parts.size(); i-- > 0;) {
      const Derivation& part = *size.parts[i];
      const int64_t own = part.size.value().value_or(0);
      // To fit a flattened image to a layer, one changes the layer.
      if (role_of(part) != role_of(size) && role_of(part) != Role::kWidth) continue;
      if (!size.symbol.empty()) {
        resize(part, operand_for(size.symbol, i == 0, *sum.value() - own, value));
      } else if (sum.is(now)) {
        resize(part, own + value - now);
      } else if (product.is(now)) {
        resize(part, exact_quotient(__int128{own} * value, now));
      }
    }
  }

  void resize_window(const Derivation& size, int64_t value) {
    // With no padding among the parts, there is as much as keeps the length.
    std::vector<int64_t> numbers;
    numbers.reserve(size.parts.size());
    for (const Derivation* part : size.parts) numbers.push_back(part->size.value().value_or(-1));
    if (numbers.size() < 3 || std::ranges::contains(numbers, -1)) return;
    const auto positions = [](const std::vector<int64_t>& n) {
      return (n.size() == 3 ? n[0] - 1 : n[0] - n[1] + 2 * n[3]) / std::max<int64_t>(n[2], 1) + 1;
    };
    if (!size.size.is(positions(numbers))) return;
    for (size_t i = numbers.size(); i-- > 1;) {
      std::vector<int64_t> tried = numbers;
      const int64_t least = i == 3 ? 0 : 1;
      for (tried[i] = least; tried[i] <= kLargestWindowSetting && positions(tried) != value;)
        ++tried[i];
      if (tried[i] <= kLargestWindowSetting) resize(*size.parts[i], tried[i], least);
    }
    resize(*size.parts[0], numbers[0] + (value - *size.size.value()) * numbers[2]);
  }

  const Tracer& tracer_;
  const Derivations& aim_;
  int visited_ = 0;
};

}  // namespace

std::vector<Edit> edits_to_resize(const Tracer& tracer, const Derivation& size, int64_t value,
                                  const Derivations& aim) {
  Resizer resizer(tracer, aim);
  resizer.resize(size, value);
  return std::move(resizer.edits);
}

Edit edit_in_line(Span span, std::string text) {
  const std::string_view rest = span.file()->text().substr(span.file()->start_of_line(span.line()));
  const std::string_view line = trim(rest.substr(0, rest.substr(0, 400).find_first_of("\r\n")));
  std::string description =
      cat("Change ", backticked(span), " to ", suggested(text), " in ", backticked(line), ".");
  return {span, std::move(text), std::move(description)};
}

}  // namespace tensorspec::check
