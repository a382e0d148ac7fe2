#pragma once

// The way across: JavaScript writes a call's arguments into memory as a run of numbers, and reads
// a numeric answer back the same way. That is forty times as fast as passing arrays through embind.
// Text goes into a list beside the numbers. web/wasm/core.ts is the other half.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "dtype/dtype.h"

namespace tensorspec::bindings {

// A number is one 32-bit word. If it does not fit, it is this word, its high word and its low word.
// Doubles would need no such rule, but converting them costs a small call a third of its time.
inline constexpr int32_t kWide = INT32_MIN;
// The largest answer is a broadcast plan. For two operands, that is eight shapes and a flag.
inline constexpr size_t kAnswerCapacity = 8 * (3 * kMaxRank + 1) + 1;
// The arguments start with how many words there are, these included, and then these flags.
inline constexpr size_t kHeaderLength = 2;
inline constexpr int32_t kHasWideNumbers = 1;
inline constexpr int32_t kHasTexts = 2;
// In place of a dtype, a rank or a number.
inline constexpr int kAbsent = -1;

struct Scratch {
  std::vector<int32_t> arguments;
  std::vector<std::string> texts;
  std::array<int32_t, kAnswerCapacity> answer;
  std::optional<Error> failure;
};

extern Scratch scratch;

// A dtype crosses as its row in the table, plus this for a reference.
inline constexpr int kRefOffset = 64;
static_assert(kDTypes.size() <= kRefOffset);

constexpr DataType data_type_of(int id) {
  return {static_cast<DType>(id % kRefOffset), id >= kRefOffset};
}
constexpr int id_of(DataType type) {
  return std::to_underlying(type.base) + (type.is_ref ? kRefOffset : 0);
}

// Reads the arguments in order. JavaScript has checked the kind and range of each.
class Arguments {
 public:
  [[nodiscard]] bool at_end() const { return next_ == end_; }
  [[nodiscard]] bool has_wide_numbers() const { return (start_[1] & kHasWideNumbers) != 0; }
  [[nodiscard]] bool has_texts() const { return (start_[1] & kHasTexts) != 0; }

  int64_t integer() {
    const int32_t word = small_integer();
    if (word != kWide) return word;
    const int64_t high = small_integer();
    return high << 32 | static_cast<uint32_t>(small_integer());
  }

  int32_t small_integer() { return *next_++; }
  size_t count() { return small_integer(); }
  bool flag() { return small_integer() != 0; }
  std::string_view text() { return scratch.texts[count()]; }
  DataType data_type() { return data_type_of(small_integer()); }
  DType dtype() { return data_type().base; }

  std::optional<DataType> optional_dtype() {
    const int id = small_integer();
    return id == kAbsent ? std::nullopt : std::optional(data_type_of(id));
  }

  // Moves past `count` words, and gives the first.
  const int32_t* take(size_t count) { return std::exchange(next_, next_ + count); }

 private:
  const int32_t* start_ = scratch.arguments.data();
  const int32_t* next_ = start_ + kHeaderLength;
  const int32_t* end_ = start_ + start_[0];
};

// Writes an answer in order.
class Answer {
 public:
  // Gives the number's place, for a count that is known only later.
  int32_t& add_small(int32_t number) { return *next_++ = number; }
  void add_flag(bool flag) { add_small(flag ? 1 : 0); }

  void add(int64_t number) {
    if (!std::in_range<int32_t>(number)) {
      add_small(kWide);
      add_small(static_cast<int32_t>(number >> 32));
    }
    add_small(static_cast<int32_t>(number));
  }

 private:
  int32_t* next_ = scratch.answer.data();
};

using Call = Status(Arguments& arguments, Answer& answer);

// Makes a call fit for embind: `function("name", answering<f>)`. False means that it failed, and
// that `failureMessage` will say why.
template <Call& kCall>
[[gnu::noinline]] bool answering() {
  Arguments arguments;
  Answer answer;
  Status status = kCall(arguments, answer);
  if (!status) scratch.failure = std::move(status).error();
  return status.has_value();
}

}  // namespace tensorspec::bindings
