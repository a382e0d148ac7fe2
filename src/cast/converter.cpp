#include "cast/converter.h"

#include <algorithm>

#include "cast/scalar.h"

namespace tensorspec {
namespace {

using enum DType;

// A chain takes this many elements at a time, so that what lies between its steps stays in cache.
constexpr size_t kBlock = 1024;
using Block = std::array<std::byte, kBlock * 16 + kBufferSlack>;

size_t bits_per_element(DType type, bool packed) {
  return packed ? bits_of(type) : 8 * size_of(type);
}

void scalar_kernel(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  convert_each(in, context.from, out, context.to, count, context.saturate);
}

}  // namespace

Converter::Converter(Cast cast)
    : cast_(cast), context_{unquantized(cast.from), unquantized(cast.to), cast.saturate, {}} {
  if (is_complex(cast.from) && is_complex(cast.to)) {
    context_.from = real_of(cast.from);
    context_.to = real_of(cast.to);
    parts_ = 2;
  }
  if (cast.from_packed) add(unpack_source);
  const size_t unpacked = length_;
  const DType from = context_.from;
  bool found = false;
  if (!is_complex(from) && !is_complex(context_.to)) {
    if (size_of(from) == 1) {
      found = chain_from_byte();
    } else {
      found = is_integer(from) ? chain_from_integer() : chain_from_float(from);
    }
  }
  if (!found) {
    length_ = unpacked;
    add(scalar_kernel);
  }
  if (cast.to_packed) add(pack_target);
}

bool Converter::chain_from_byte() {
  std::array<std::byte, 256> codes;
  for (size_t code = 0; code < codes.size(); ++code) codes[code] = static_cast<std::byte>(code);
  scalar_kernel(context_, codes.data(), context_.table.data(), codes.size());

  const DTypeInfo& from = info(context_.from);
  const bool widens = context_.to == kFloat32 && !context_.saturate;
  if (widens && from.bits == 4 && cast_.from_packed) {
    chain_[0] = widen_packed_nibbles;
  } else if (widens && from.bits <= 4) {
    add(widen_nibbles);
  } else if (widens && is_floating(from.id) && from.format.sign_bit() == 0x80 &&
             from.format.mantissa <= 3) {
    add(widen_float8);
  } else {
    add(look_up_bytes);
  }
  return true;
}

bool Converter::chain_from_integer() {
  const DType from = context_.from;
  const DType to = context_.to;
  const bool wraps = is_integer(to) && !context_.saturate;
  // uint64 can travel as int64 only where just its low bits count.
  if (is_bool(to) || (from == kUInt64 && !wraps) || (wraps && is_sub_byte(to))) return false;
  if (size_of(from) < 8) add(load_integers);
  if (is_integer(to)) {
    if (!wraps) add(fit_integers);
    if (size_of(to) < 8 || length_ == 0) add(size_of(to) == 4 ? int64_to_int32 : store_integers);
    return true;
  }
  add(to == kFloat32 ? integers_to_float32 : integers_to_float64);
  return size_of(to) >= 4 || (size_of(from) < 8 && chain_from_float(kFloat64));
}

bool Converter::chain_from_float(DType stage) {
  const DType to = context_.to;
  if (size_of(stage) == 2) {
    add(stage == kFloat16 ? widen_float16 : widen_bfloat16);
    stage = kFloat32;
  }
  if (is_integer(to) && size_of(to) < 8) {
    if (stage == kFloat32) add(promote_float32);
    add(truncate_float64);
    add(store_integers);
    return true;
  }
  if (!is_floating(to) || info(to).format.is_scale()) return false;
  if (size_of(to) >= 4) {
    if (stage != to) add(to == kFloat64 ? promote_float32 : demote_float64);
    return !context_.saturate && length_ > 0;
  }
  if (stage == kFloat64) add(demote_for_narrowing);
  if (size_of(to) == 1) add(narrow_to_byte_float);
  if (size_of(to) == 2) add(to == kFloat16 ? narrow_to_float16 : narrow_to_bfloat16);
  return true;
}

void Converter::convert(const std::byte* in, std::byte* out, size_t count) const {
  count *= parts_;
  if (length_ == 1) return chain_[0](context_, in, out, count);
  alignas(64) static std::array<Block, 2> between;
  for (size_t done = 0; done < count; done += kBlock) {
    const std::byte* source = in + done / 8 * bits_per_element(context_.from, cast_.from_packed);
    std::byte* const last = out + done / 8 * bits_per_element(context_.to, cast_.to_packed);
    for (size_t step = 0; step < length_; ++step) {
      std::byte* const target = step + 1 == length_ ? last : between[step % 2].data();
      chain_[step](context_, source, target, std::min(kBlock, count - done));
      source = target;
    }
  }
}

OverflowFinder::OverflowFinder(Cast cast)
    : cast_(cast),
      to_float64_(
          {cast.from, is_complex(cast.from) ? kComplex128 : kFloat64, false, cast.from_packed}) {
  const DType to = unquantized(cast.to);
  // float64 blurs the ends of the 64-bit ranges, so values near them get the exact test.
  constexpr uint64_t kClearOfEnds = uint64_t{1} << 62;
  highest_ = is_inexact(to) ? info(to).format.max()
                            : static_cast<double>(std::min(integer_max(to), kClearOfEnds));
  lowest_ = is_inexact(to) ? info(to).format.min() : static_cast<double>(integer_min(to));
}

// A range test clears most blocks; the scalar converter judges the others.
size_t OverflowFinder::find(const std::byte* in, size_t count) const {
  if (is_bool(cast_.to)) return count;
  static std::array<double, sizeof(Block) / sizeof(double)> values;
  static Block unpacked;
  auto* const scratch = reinterpret_cast<std::byte*>(values.data());
  for (size_t done = 0; done < count; done += kBlock) {
    const size_t length = std::min(kBlock, count - done);
    const std::byte* block = in + done / 8 * bits_per_element(cast_.from, cast_.from_packed);
    to_float64_.convert(block, scratch, length);
    const auto fits = [&](double value) { return value >= lowest_ && value <= highest_; };
    if (std::all_of(values.data(), values.data() + length * (is_complex(cast_.from) ? 2 : 1), fits))
      continue;
    if (cast_.from_packed) {
      unpack_source({cast_.from, cast_.to, false, {}}, block, unpacked.data(), length);
      block = unpacked.data();
    }
    const size_t index = convert_each(block, cast_.from, scratch, cast_.to, length, false);
    if (index < length) return done + index;
  }
  return count;
}

}  // namespace tensorspec
