#include "cast/summation.h"

#include <algorithm>
#include <cstring>

#include "cast/accumulate.h"

namespace tensorspec {
namespace {

using enum DType;

constexpr size_t kKept = 0;
constexpr size_t kRepeated = 1;
constexpr size_t kTotalSize = 8;

DType stage_for(DType type) {
  if (is_integer(type)) return kInt64;
  return real_of(type) == kFloat64 ? kFloat64 : kFloat32;
}

}  // namespace

Summation::Summation(DType type, std::vector<Run> runs)
    : stage_(stage_for(type)),
      to_stage_({real_of(type), stage_}),
      from_totals_({is_integer(type) ? kInt64 : kFloat64, real_of(type)}),
      staged_(kChunk * kTotalSize + kBufferSlack),
      totals_(kChunk * kTotalSize + kBufferSlack) {
  // With a leading axis of 1, there is always a kept axis to split.
  axes_.push_back({1, false});
  if (is_complex(type)) runs.push_back({2, false});
  for (const Run run : runs) {
    if (run.repeats != axes_.back().repeats) axes_.push_back({1, run.repeats});
    axes_.back().size *= run.size;
  }
  for (split_ = axes_.size() - 1; split_ > 0; --split_) {
    const Run axis = axes_[split_];
    if (!axis.repeats && std::cmp_greater(axis.size * outputs_per_row_, kChunk)) break;
    inputs_per_row_ *= axis.size;
    if (!axis.repeats) outputs_per_row_ *= axis.size;
  }
  rows_per_tile_ = static_cast<int64_t>(kChunk) / outputs_per_row_;
  for (size_t axis = 0; axis < split_; ++axis) {
    outer_size_[axes_[axis].repeats ? kRepeated : kKept] *= axes_[axis].size;
  }
}

int64_t Summation::tile_rows() const {
  return std::min(rows_per_tile_, axes_[split_].size - first_row_);
}

int64_t Summation::stretch_start() const {
  int64_t offset = first_row_ * inputs_per_row_;
  int64_t stride = axes_[split_].size * inputs_per_row_;
  std::array index = outer_index_;
  for (size_t axis = split_; axis-- > 0; stride *= axes_[axis].size) {
    int64_t& rest = index[axes_[axis].repeats ? kRepeated : kKept];
    offset += rest % axes_[axis].size * stride;
    rest /= axes_[axis].size;
  }
  return offset;
}

Summation::Step Summation::next(const std::byte* in, std::byte* out) {
  add_chunk(in, std::exchange(pending_, 0));
  if (outer_index_[kKept] == outer_size_[kKept]) return {};
  const int64_t stretch = tile_rows() * inputs_per_row_;
  if (fed_ == stretch) {
    fed_ = 0;
    if (++outer_index_[kRepeated] == outer_size_[kRepeated]) return drain(out);
  }
  pending_ = static_cast<size_t>(std::min<int64_t>(kChunk, stretch - fed_));
  return {Step::Action::kFeed, stretch_start() + fed_, pending_};
}

// Cuts the chunk into blocks of whole rows of the last axis, and parts of rows at its ends.
void Summation::add_chunk(const std::byte* in, size_t count) {
  if (to_stage_.cast().from != stage_) {
    to_stage_.convert(in, staged_.data(), count);
    in = staged_.data();
  }
  const size_t last = axes_.size() - 1;
  const int64_t length = axes_[last].size;
  for (auto left = static_cast<int64_t>(count); left > 0;) {
    int64_t total = 0;
    int64_t stride = 1;
    int64_t rest = fed_;
    for (size_t axis = last + 1; axis-- > split_; rest /= axes_[axis].size) {
      if (axes_[axis].repeats) continue;
      total += rest % axes_[axis].size * stride;
      stride *= axes_[axis].size;
    }
    const int64_t width = std::min(left, length - fed_ % length);
    int64_t rows = 1;
    if (width == length && last > split_) {
      rows = std::min(left / length, axes_[last - 1].size - fed_ / length % axes_[last - 1].size);
    }
    accumulate(stage_,
               {in, static_cast<size_t>(rows), static_cast<size_t>(width), axes_[last].repeats},
               &totals_[total * kTotalSize]);
    in += rows * width * static_cast<int64_t>(size_of(stage_));
    fed_ += rows * width;
    left -= rows * width;
  }
}

Summation::Step Summation::drain(std::byte* out) {
  const auto count = static_cast<size_t>(tile_rows() * outputs_per_row_);
  from_totals_.convert(totals_.data(), out, count);
  std::memset(totals_.data(), 0, count * kTotalSize);
  outer_index_[kRepeated] = 0;
  first_row_ += rows_per_tile_;
  if (first_row_ >= axes_[split_].size) {
    first_row_ = 0;
    ++outer_index_[kKept];
  }
  return {Step::Action::kDrain, std::exchange(drained_, drained_ + static_cast<int64_t>(count)),
          count};
}

}  // namespace tensorspec
