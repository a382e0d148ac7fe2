#pragma once

#include <span>
#include <string>
#include <vector>

#include "ops/sizes/size_table.h"

namespace tensorspec::infer {

// The named sizes of one call. A name may be a formula that an earlier call gave, such as "2*n" or
// "(h + 1)//2", so each is read as one. What is no sum, product or `//` is a size of its own.
class SizeNames {
 public:
  // The texts must outlive it.
  Status read(std::span<const std::string> texts);

  SizeTable& sizes() { return sizes_; }
  [[nodiscard]] Dim operator[](size_t index) const { return dims_[index]; }
  // In the caller's own spelling, if it is one of the caller's sizes.
  [[nodiscard]] Dim as_written(Dim dim) const;

 private:
  Size formula(std::string_view text);
  Size whole(std::string_view text);

  SizeTable sizes_;
  std::span<const std::string> texts_;
  Dims dims_;
};

}  // namespace tensorspec::infer
