#include "quant/scales/choice.h"

#include <cmath>

#include "base/text.h"
#include "cast/scalar.h"
#include "cast/simd.h"

namespace tensorspec::quant {
namespace {

using namespace simd;  // NOLINT(google-build-using-namespace)

using Floats = std::numeric_limits<float>;

F32 four_at(const float* values) { return load<F32>(reinterpret_cast<const std::byte*>(values)); }

// These two are one instruction each, where `min` and `max` would look for NaN.
template <class T>
T lesser(T a, T b) {
  return b < a ? b : a;
}
template <class T>
T greater(T a, T b) {
  return a < b ? b : a;
}

// Where each value has bounds of its own.
void widen_each(std::span<const float> values, float* least, float* greatest) {
  size_t i = 0;
  for (; i + 4 <= values.size(); i += 4) {
    const F32 four = four_at(&values[i]);
    store(reinterpret_cast<std::byte*>(least + i), 0, lesser(four_at(least + i), four));
    store(reinterpret_cast<std::byte*>(greatest + i), 0, greater(four_at(greatest + i), four));
  }
  for (; i < values.size(); ++i) {
    least[i] = lesser(least[i], values[i]);
    greatest[i] = greater(greatest[i], values[i]);
  }
}

Encoded encoded(double value, DType type) {
  return encode(decode(as<uint64_t>(value), DType::kFloat64), type, false);
}

}  // namespace

size_t first_non_finite(std::span<const float> values) {
  // Only a finite number gives 0 when it is taken from itself.
  I32 any_bits{};
  size_t checked = 0;
  for (; checked + 4 <= values.size(); checked += 4)
    any_bits |= as<I32>(four_at(&values[checked]) - four_at(&values[checked]));
  size_t index = __builtin_reduce_or(any_bits) == 0 ? checked : 0;
  while (index < values.size() && std::isfinite(values[index])) ++index;
  return index;
}

void widen_bounds(const ScalePlan::Piece& piece, size_t place, const float* values,
                  Window& bounds) {
  auto& least = bounds[0];
  auto& greatest = bounds[1];
  const auto take = [&](size_t index, float low, float high) {
    least[index] = lesser(least[index], low);
    greatest[index] = greater(greatest[index], high);
  };
  for (size_t time = 0; time < piece.times; ++time, place += piece.length) {
    if (piece.repeat == 1) {
      const auto first = static_cast<size_t>(piece.first);
      widen_each({values + place, piece.length}, &least[first], &greatest[first]);
      continue;
    }
    piece.for_each_run(place, [&](size_t start, size_t count, size_t index) {
      const float* next = values + start;
      if (count >= 4) {
        F32 low{};
        F32 high{};
        for (; count >= 4; count -= 4, next += 4) {
          low = lesser(low, four_at(next));
          high = greater(high, four_at(next));
        }
        take(index, lesser(lesser(low[0], low[1]), lesser(low[2], low[3])),
             greater(greater(high[0], high[1]), greater(high[2], high[3])));
      }
      for (; count > 0; --count, ++next) take(index, *next, *next);
    });
  }
}

Result<ScaleChooser> ScaleChooser::make(DType target, DType scale_type,
                                        std::optional<bool> is_symmetric) {
  ScaleChooser chooser;
  chooser.target_ = target = unquantized(target);
  chooser.scale_type_ = scale_type;
  const bool needs_symmetry = is_floating(target) || info(scale_type).format.is_scale();
  chooser.is_symmetric_ = is_symmetric.value_or(needs_symmetry || !is_unsigned(target));
  if (needs_symmetry && !chooser.is_symmetric_) {
    return fail(ErrorCode::kInvalidArgument,
                cat(is_floating(target) ? "A target of " : "A scale of ",
                    name_of(is_floating(target) ? target : scale_type),
                    " has no zero point, so the scaling is always symmetric."));
  }
  chooser.lowest_ = static_cast<double>(integer_min(target));
  chooser.highest_ = is_floating(target)
                         ? std::min<double>(info(target).format.max(), Floats::max())
                         : static_cast<double>(integer_max(target));
  return chooser;
}

// It is worked out in float32, as other libraries do, wherever that can hold it.
double ScaleChooser::reach_of(float least, float greatest) const {
  const float reach = is_symmetric_ ? std::max(-least, greatest) : greatest - least;
  return std::isfinite(reach) ? reach : static_cast<double>(greatest) - least;
}

double ScaleChooser::exact_scale(double reach) const {
  if (reach == 0) return 1;
  if (info(scale_type_).format.is_scale())
    return std::ldexp(1.0, std::max(std::ilogb(reach) - std::ilogb(highest_), -127));
  const float scale = std::max(static_cast<float>(reach / steps()), Floats::denorm_min());
  // Rounding up must not make the largest float come back as infinity.
  const bool overflows = reach <= Floats::max() && std::isinf(scale * static_cast<float>(steps()));
  return overflows ? std::nextafter(scale, 0.0F) : scale;
}

Result<ScaleChooser::Choice> ScaleChooser::choose(float least, float greatest) const {
  if (is_symmetric_ && least < 0 && is_unsigned(target_)) {
    return fail(ErrorCode::kInvalidArgument,
                cat("The tensor has negative values, which ", name_of(target_),
                    " cannot hold without a zero point."),
                "Leave out symmetric, or choose a signed type.");
  }
  const double reach = reach_of(least, greatest);
  const Encoded scale = encoded(exact_scale(reach), scale_type_);
  if (scale.overflowed) {
    return fail(
        ErrorCode::kInvalidArgument,
        cat("The tensor's values need a scale that is too large for ", name_of(scale_type_), "."),
        "Choose a wider scaleDType.");
  }
  const FloatFormat& format = info(scale_type_).format;
  // A subnormal scale has so few digits that the nearest may clip the values, or be 0.
  const double nearest = format.value_of(scale.code);
  const bool clips =
      !format.is_scale() && nearest < format.smallest_normal() && nearest * (steps() + 0.5) < reach;
  const uint64_t code = clips ? scale.code + 1 : scale.code;
  if (is_symmetric_) return Choice{code};
  const float below_zero = std::nearbyint(least / static_cast<float>(format.value_of(code)));
  return Choice{code, encoded(lowest_ - below_zero, target_).code};
}

}  // namespace tensorspec::quant
