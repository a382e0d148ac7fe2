#include "cast/converter.h"

#include <algorithm>

#include "cast/scalar.h"

namespace tensorspec {
namespace {

using enum DType;

// A chain takes this many elements at a time, so that what lies between its steps stays in cache.
constexpr size_t kBlock = 1024;
using Block = std::array<std::byte, kBlock * 16 + kBufferSlack>;

DType part_of(Storage storage) { return real_of(unquantized(storage.type)); }

}  // namespace

Converter::Converter(Cast cast)
    : cast_(cast), context_{part_of(cast.from), part_of(cast.to), cast.saturate, {}} {
  const bool from_complex = is_complex(cast.from.type);
  const bool to_complex = is_complex(cast.to.type);
  if (from_complex && to_complex) parts_ = 2;
  if (cast.from.is_packed()) add(unpack_source);

  if (size_of(context_.from) == 1) {
    chain_from_byte();
  } else if (is_bool(context_.to)) {
    add(from_complex ? test_either_part : test_nonzero);
  } else {
    if (from_complex && !to_complex) add(drop_imaginary);
    is_integer(context_.from) ? chain_from_integer() : chain_from_float(context_.from);
  }

  if (to_complex && !from_complex) add(add_imaginary);
  if (cast.to.is_packed()) add(pack_target);
}

void Converter::chain_from_byte() {
  std::array<std::byte, 256> codes;
  for (size_t code = 0; code < codes.size(); ++code) codes[code] = static_cast<std::byte>(code);
  convert_each(codes.data(), context_.from, context_.table.data(), context_.to, codes.size(),
               context_.saturate);

  const DTypeInfo& from = info(context_.from);
  const bool widens = context_.to == kFloat32 && !context_.saturate;
  if (widens && from.bits == 4 && cast_.from.is_packed()) {
    chain_[0] = widen_packed_nibbles;
  } else if (widens && from.bits <= 4) {
    add(widen_nibbles);
  } else if (widens && is_floating(from.id) && from.format.sign_bit() == 0x80 &&
             from.format.mantissa <= 3) {
    add(widen_float8);
  } else {
    add(look_up_bytes);
  }
}

void Converter::chain_from_integer() {
  const DType from = context_.from;
  const DType to = context_.to;
  const bool wraps = is_integer(to) && !context_.saturate;
  const size_t stage_size = wraps && size_of(from) < 8 && size_of(to) < 8 ? 4 : 8;
  if (size_of(from) == 2) add(int16_to_int32);
  if (size_of(from) < 8 && stage_size == 8) add(int32_to_int64);
  if (is_integer(to)) {
    if (!wraps) add(clamp_integers);
    chain_low_bits(stage_size);
    if (wraps && is_sub_byte(to)) add(int8_to_sub_byte);
    return;
  }
  if (info(to).format.max() < 0x1p24) {
    add(integers_for_narrowing);
    return chain_from_float(kFloat32);
  }
  add(size_of(from) == 8 && to != kFloat64 ? integers_to_short_float64 : integers_to_float64);
  if (to == kFloat32) add(demote_float64);
  if (size_of(to) < 4) chain_from_float(kFloat64);
}

void Converter::chain_from_float(DType stage) {
  const DType to = context_.to;
  if (size_of(stage) == 2) {
    add(stage == kFloat16 ? widen_float16 : widen_bfloat16);
    if (to == kFloat32 && !context_.saturate) return;
    stage = kFloat32;
  }
  if (is_integer(to)) return chain_float_to_integer(stage);

  if (size_of(to) < 4 && !info(to).format.is_scale()) {
    if (stage == kFloat64) add(demote_for_narrowing);
    if (size_of(to) == 1) add(narrow_to_byte_float);
    if (size_of(to) == 2) add(to == kFloat16 ? narrow_to_float16 : narrow_to_bfloat16);
    return;
  }
  if (stage == kFloat32) add(promote_float32);
  if (info(to).format.is_scale()) {
    add(round_float64_to_scale);
    return chain_low_bits(8);
  }
  if (context_.saturate || (stage == kFloat64 && to == kFloat64)) add(clamp_float64);
  if (to == kFloat32) add(demote_float64);
}

void Converter::chain_float_to_integer(DType stage) {
  if (stage == kFloat32 && integer_max(context_.to) <= INT32_MAX) {
    add(truncate_float32);
    return chain_low_bits(4);
  }
  if (stage == kFloat32) add(promote_float32);
  add(size_of(context_.to) == 8 ? truncate_float64_to_64_bits : truncate_float64);
  chain_low_bits(8);
}

void Converter::chain_low_bits(size_t size) {
  const size_t wanted = size_of(context_.to);
  if (size == 8 && wanted < 8) add(int64_to_int32);
  if (wanted < 4) add(wanted == 2 ? int32_to_int16 : int32_to_int8);
}

void Converter::convert(const std::byte* in, std::byte* out, size_t count) const {
  if (length_ == 0) std::copy_n(in, cast_.from.bytes_for(count), out);
  if (length_ == 1) chain_[0](context_, in, out, count * parts_);
  if (length_ <= 1) return;

  alignas(64) static std::array<Block, 2> between;
  for (size_t done = 0; done < count; done += kBlock) {
    const std::byte* source = in + cast_.from.bytes_for(done);
    std::byte* const last = out + cast_.to.bytes_for(done);
    for (size_t step = 0; step < length_; ++step) {
      std::byte* const target = step + 1 == length_ ? last : between[step % 2].data();
      chain_[step](context_, source, target, std::min(kBlock, count - done) * parts_);
      source = target;
    }
  }
}

}  // namespace tensorspec
