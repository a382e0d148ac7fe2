#pragma once

// Which device a PyTorch tensor is on, and whether it needs a gradient.
//
// Our Python makes tensors freely and mixes them with its inputs, so nothing is checked within it.
// An operation is checked as a whole, by its operands, and its results are then given their device.

#include "check/libraries/arrays/library.h"

namespace tensorspec::check::arrays {

// Null unless it is PyTorch's.
inline const Tensor* torch_tensor(const Value& value) {
  const auto* tensor = value.as<Tensor>();
  return tensor != nullptr && tensor->library == &kTorch ? tensor : nullptr;
}

// device_names.cpp. A program names a device by a string, a number, a `torch.device` or a tensor.
Device device_named(const Site& site, const Value& given);
// What the arguments of `.to` name, after the first. Empty if they name no device.
std::optional<Device> target_of(const Site& site, Operands arguments);

// device_flow.cpp. False within an operation, and while a model is tried on guesses.
bool follows_devices(const Site& site);
// These check the operands, and give the result its device and its need of a gradient.
Result<Value> placed_operator(const Site& site, Operands operands, Result<Value> result);
Result<Value> placed_subscript(const Site& site, const Operand& tensor, const Operand& index,
                               Result<Value> result);
void check_update(const Site& site, const Operand& tensor, const Operand& other);
void check_assignment(const Site& site, const Operand& tensor, const Operand& index,
                      const Operand& value);
// The tensor is changed in place, so whatever holds it sees that.
void set_need_of_gradient(const Site& site, const Tensor& tensor, bool is_needed);

// device_findings.cpp. The operands are tensors, and a layer's weight has no span.
// False if they are, or may be, on different devices.
bool require_same_device(const Site& site, const Operand& a, const Operand& b);
void require_cpu(const Site& site, const Operand& tensor);
// NumPy reads only the CPU's memory, and passes on no gradient.
void require_readable_by_numpy(const Site& site, const Operand& tensor);

}  // namespace tensorspec::check::arrays
