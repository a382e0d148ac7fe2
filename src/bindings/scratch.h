#pragma once

// Structured arguments arrive as a run of numbers that JavaScript writes straight into memory,
// which is forty times as fast as passing arrays through embind. Text goes into a list beside it.
// web/wasm/scratch.ts is the other half.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dtype/dtype.h"

namespace tensorspec::bindings {

struct Scratch {
  std::vector<double> numbers;
  std::vector<std::string> texts;
};

extern Scratch scratch;

// A dtype crosses as its row in the table, plus this for a reference.
inline constexpr int kRefOffset = 64;
static_assert(kDTypes.size() <= kRefOffset);

constexpr DataType data_type_of(int id) {
  return {static_cast<DType>(id % kRefOffset), id >= kRefOffset};
}
constexpr DType dtype_of(int id) { return data_type_of(id).base; }

// Reads the scratch area from its start. JavaScript has checked the kind and range of each number.
class Arguments {
 public:
  double number() { return *next_++; }
  int integer() { return static_cast<int>(number()); }
  std::string_view text() { return scratch.texts[integer()]; }

  std::optional<DataType> optional_dtype() {
    const int id = integer();
    return id < 0 ? std::nullopt : std::optional(data_type_of(id));
  }

 private:
  const double* next_ = scratch.numbers.data();
};

}  // namespace tensorspec::bindings
