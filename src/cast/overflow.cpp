#include "cast/overflow.h"

#include <algorithm>
#include <numeric>

#include "cast/scalar.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

// Elements are cleared this many at a time.
constexpr size_t kScanLength = 256;

}  // namespace

OverflowFinder::OverflowFinder(Cast cast)
    : cast_(cast),
      from_(real_of(unquantized(cast.from.type))),
      to_(real_of(unquantized(cast.to.type))) {
  if (size_of(from_) == 1) {
    for (size_t code = 0; code < overflows_.size(); ++code) overflows_[code] = overflows(code);
    may_find_ = std::ranges::contains(overflows_, true);
    return;
  }
  int64_t top_rank = INT64_MAX >> (64 - bits_of(from_));
  if (is_unsigned(from_)) unsigned_flip_ = ~top_rank;
  if (is_floating(from_)) {
    const FloatFormat& format = info(from_).format;
    magnitude_mask_ = top_rank;
    top_rank = static_cast<int64_t>(format.max_code());
    const int64_t infinity = top_rank + 1;
    const bool refuses_infinity = overflows(infinity) || overflows(infinity | format.sign_bit());
    largest_judged_ = overflows(format.nan_code()) ? magnitude_mask_
                      : refuses_infinity           ? infinity
                                                   : top_rank;
  }
  // The search starts from 1, which fits every type.
  const uint64_t one = encode({.significand = 1}, from_, false).code;
  const int64_t start = rank_of(static_cast<int64_t>(one));
  lowest_rank_ = last_that_fits(start, ~top_rank);
  highest_rank_ = last_that_fits(start, top_rank);
  may_find_ = largest_judged_ > top_rank || lowest_rank_ != ~top_rank || highest_rank_ != top_rank;
}

bool OverflowFinder::overflows(uint64_t code) const {
  return encode(decode(code, from_), to_, false).overflowed;
}

int64_t OverflowFinder::rank_of(int64_t code) const {
  return code ^ unsigned_flip_ ^ (code < 0 ? magnitude_mask_ : 0);
}

int64_t OverflowFinder::last_that_fits(int64_t fitting, int64_t end) const {
  if (!overflows(rank_of(end))) return end;
  for (int64_t middle = 0; (middle = std::midpoint(fitting, end)) != fitting;) {
    (overflows(rank_of(middle)) ? end : fitting) = middle;
  }
  return fitting;
}

size_t OverflowFinder::find_among_bytes(const std::byte* in, size_t count) const {
  std::array<std::byte, kScanLength + kKernelWidth> unpacked;
  const KernelContext context{from_, to_, false, {}};
  for (size_t done = 0; done < count; done += kScanLength) {
    const size_t length = std::min(kScanLength, count - done);
    const std::byte* codes = in + cast_.from.bytes_for(done);
    if (cast_.from.is_packed()) {
      unpack_source(context, codes, unpacked.data(), length);
      codes = unpacked.data();
    }
#pragma clang loop unroll_count(8)
    for (size_t i = 0; i < length; ++i) {
      if (overflows_[load<uint8_t>(codes, i)]) return done + i;
    }
  }
  return count;
}

template <class Vector, class Unsigned>
size_t OverflowFinder::find_by_rank(const std::byte* in, size_t count) const {
  const auto zero = constant<Vector>(0);
  const auto magnitude_mask = constant<Vector>(magnitude_mask_);
  const auto lowest = constant<Vector>(lowest_rank_);
  const auto highest = constant<Vector>(highest_rank_);
  const auto largest_judged = constant<Vector>(largest_judged_);
  // Integers that fit are moved to the bottom of the signed range, so one comparison finds the
  // rest.
  const Unsigned to_bottom =
      (constant<Unsigned>(1) << (8 * sizeof(zero[0]) - 1)) - as<Unsigned>(lowest);
  const Unsigned shift = to_bottom + constant<Unsigned>(unsigned_flip_);
  const auto top = as<Vector>(as<Unsigned>(highest) + to_bottom);
  const bool has_floats = is_floating(from_);
  const auto are_outside = [&](Vector ranks) {
    return as<Vector>((ranks < lowest) | (ranks > highest));
  };
  for (size_t done = 0; done < count; done += kScanLength) {
    const size_t length = std::min(kScanLength, count - done);
    const std::byte* block = in + cast_.from.bytes_for(done);
    Vector suspects = zero;
    const auto scan = [&](auto are_suspect) {
      for_each_vector(cast_.from.bytes_for(length),
                      [&](size_t i) { suspects |= are_suspect(load<Vector>(block, i)); });
    };
    if (has_floats) {
      scan([&](Vector codes) {
        return are_outside(codes ^ (as<Vector>(codes < zero) & magnitude_mask)) &
               ~as<Vector>((codes & magnitude_mask) > largest_judged);
      });
    } else {
      scan([&](Vector codes) { return as<Vector>(as<Vector>(as<Unsigned>(codes) + shift) > top); });
    }
    if (!any(as<I16>(suspects))) continue;
    // The suspect may be past the end, or an imaginary part that the cast drops.
    std::array<std::byte, kScanLength * 16> ignored;
    const size_t index =
        convert_each(block, cast_.from.type, ignored.data(), cast_.to.type, length, false);
    if (index < length) return done + index;
  }
  return count;
}

size_t OverflowFinder::find(const std::byte* in, size_t count) const {
  if (size_of(from_) == 1) return find_among_bytes(in, count);
  if (size_of(from_) == 2) return find_by_rank<I16, U16>(in, count);
  return size_of(from_) == 4 ? find_by_rank<I32, U32>(in, count)
                             : find_by_rank<I64, U64>(in, count);
}

}  // namespace tensorspec
