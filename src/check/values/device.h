#pragma once

#include <cstdint>
#include <string_view>

#include "python/span.h"

namespace tensorspec::check {

// Where a tensor's elements are kept.
struct Device {
  enum class Kind : uint8_t {
    kUnknown,
    kCpu,
    kGpu,
    // On a machine without one, it is the CPU.
    kGpuIfAvailable,
  };
  using enum Kind;

  Kind kind = kUnknown;
  // A GPU's number, or -1 if that is not known; and its type, as the program names it.
  int16_t index = -1;
  std::string_view type = {};
  // The user's code that put a tensor there.
  python::Span cause = {};

  [[nodiscard]] bool is(Kind other) const { return kind == other; }
  [[nodiscard]] bool may_be_gpu() const { return is(kGpu) || is(kGpuIfAvailable); }
  bool operator==(const Device& other) const {
    return kind == other.kind && index == other.index && type == other.type;
  }
};

// What is known of a device that is one or the other. `is_by_availability` says that the choice
// is made by whether there is a GPU.
inline Device either(const Device& a, const Device& b, bool is_by_availability) {
  if (a == b) return a;
  if (a.is(Device::kGpu) && b.is(Device::kGpu) && a.type == b.type)
    return {Device::kGpu, -1, a.type, a.cause};
  const Device& gpu = a.may_be_gpu() ? a : b;
  const Device& other = a.may_be_gpu() ? b : a;
  const bool is_gpu_if_available =
      other.may_be_gpu() || (is_by_availability && gpu.is(Device::kGpu) && other.is(Device::kCpu));
  return is_gpu_if_available ? Device{.kind = Device::kGpuIfAvailable, .cause = gpu.cause}
                             : Device{};
}

}  // namespace tensorspec::check
