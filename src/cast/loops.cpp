#include <cmath>

#include "cast/kernels.h"
#include "cast/simd.h"

namespace tensorspec {
namespace {

using simd::load;
using simd::store;

template <class From, class Convert>
void transform(const std::byte* in, std::byte* out, size_t count, Convert convert) {
  // Left alone, the compiler would add kilobytes of unrolled copies for little gain.
#pragma clang loop vectorize(disable) unroll(disable)
  for (size_t i = 0; i < count; i += 2) {
    store(out, i, convert(load<From>(in, i)));
    store(out, i + 1, convert(load<From>(in, i + 1)));
  }
}

template <class From, class To>
void convert(const std::byte* in, std::byte* out, size_t count) {
  transform<From>(in, out, count, [](From value) { return static_cast<To>(value); });
}

// Calls `visit` with an unsigned integer of `size` bytes.
template <class Visit>
void with_width(size_t size, Visit visit) {
  if (size == 1) return visit(uint8_t{});
  if (size == 2) return visit(uint16_t{});
  return size == 4 ? visit(uint32_t{}) : visit(uint64_t{});
}

}  // namespace

void look_up_bytes(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  with_width(size_of(context.to), [&]<class T>(T) {
    transform<uint8_t>(in, out, count,
                       [&](uint8_t code) { return load<T>(context.table.data(), code); });
  });
}

void promote_float32(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                     size_t count) {
  transform<float>(in, out, count, [](float value) {
    constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
    return std::isnan(value) ? (std::signbit(value) ? -kNaN : kNaN) : static_cast<double>(value);
  });
}

void load_integers(const KernelContext& context, const std::byte* in, std::byte* out,
                   size_t count) {
  if (context.from == DType::kInt16) return convert<int16_t, int64_t>(in, out, count);
  if (context.from == DType::kUInt16) return convert<uint16_t, int64_t>(in, out, count);
  if (context.from == DType::kUInt32) return convert<uint32_t, int64_t>(in, out, count);
  int32_to_int64(context, in, out, count);
}

void fit_integers(const KernelContext& context, const std::byte* in, std::byte* out, size_t count) {
  const int64_t lowest = integer_min(context.to);
  const auto highest = static_cast<int64_t>(std::min<uint64_t>(integer_max(context.to), INT64_MAX));
  transform<int64_t>(in, out, count,
                     [=](int64_t value) { return std::clamp(value, lowest, highest); });
}

void store_integers(const KernelContext& context, const std::byte* in, std::byte* out,
                    size_t count) {
  with_width(size_of(context.to), [&]<class T>(T) { convert<uint64_t, T>(in, out, count); });
}

void int32_to_int64(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  for (size_t done = 0; done < count; done += 8, in += 32, out += 64) {
    for (size_t i = 0; i < 2; ++i) {
      const auto values = load<simd::I32>(in, i);
      store(out, 2 * i, __builtin_shufflevector(values, values >> 31, 0, 4, 1, 5));
      store(out, 2 * i + 1, __builtin_shufflevector(values, values >> 31, 2, 6, 3, 7));
    }
  }
}

void int64_to_int32(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                    size_t count) {
  for (size_t done = 0; done < count; done += 8, in += 64, out += 32) {
    for (size_t i = 0; i < 2; ++i) {
      store(out, i,
            __builtin_shufflevector(load<simd::I32>(in, 2 * i), load<simd::I32>(in, 2 * i + 1), 0,
                                    2, 4, 6));
    }
  }
}

void integers_to_float32(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                         size_t count) {
  convert<int64_t, float>(in, out, count);
}

void integers_to_float64(const KernelContext& /*context*/, const std::byte* in, std::byte* out,
                         size_t count) {
  convert<int64_t, double>(in, out, count);
}

void truncate_float64(const KernelContext& context, const std::byte* in, std::byte* out,
                      size_t count) {
  const auto lowest = static_cast<double>(integer_min(context.to));
  const auto highest = static_cast<double>(integer_max(context.to));
  transform<double>(in, out, count, [=](double value) {
    return std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp(value, lowest, highest));
  });
}

}  // namespace tensorspec
