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

// The largest answer is a broadcast plan, which is eight shapes and a flag.
inline constexpr size_t kAnswerCapacity = 8 * (kMaxRank + 1) + 1;
// The arguments start with how many numbers there are, these included, and how many texts.
inline constexpr size_t kHeaderLength = 2;
// In place of a dtype, a rank or a number.
inline constexpr int kAbsent = -1;

struct Scratch {
  std::vector<double> arguments;
  std::vector<std::string> texts;
  std::array<double, kAnswerCapacity> answer;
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
  [[nodiscard]] bool has_texts() const { return start_[1] > 0; }

  int64_t integer() { return static_cast<int64_t>(*next_++); }
  size_t count() { return static_cast<size_t>(integer()); }
  bool flag() { return integer() != 0; }
  std::string_view text() { return scratch.texts[count()]; }
  DataType data_type() { return data_type_of(static_cast<int>(integer())); }
  DType dtype() { return data_type().base; }

  std::optional<DataType> optional_dtype() {
    const auto id = static_cast<int>(integer());
    return id == kAbsent ? std::nullopt : std::optional(data_type_of(id));
  }

  // Moves past `count` numbers, and gives the first.
  const double* take(size_t count) { return std::exchange(next_, next_ + count); }

 private:
  const double* start_ = scratch.arguments.data();
  const double* next_ = start_ + kHeaderLength;
  const double* end_ = start_ + static_cast<int64_t>(start_[0]);
};

// Writes an answer in order.
class Answer {
 public:
  void add(int64_t number) { *next_++ = static_cast<double>(number); }
  void add_flag(bool flag) { add(flag ? 1 : 0); }

 private:
  double* next_ = scratch.answer.data();
};

using Call = Status(Arguments& arguments, Answer& answer);

// Makes a call fit for embind: `function("name", answering<f>)`. False means that it failed, and
// that `takeFailure` will say why.
template <Call& kCall>
bool answering() {
  Arguments arguments;
  Answer answer;
  Status status = kCall(arguments, answer);
  if (!status) scratch.failure = std::move(status).error();
  return status.has_value();
}

}  // namespace tensorspec::bindings
