// How an operation passes on its operands' device, and their need of a gradient.

#include <algorithm>

#include "check/libraries/arrays/devices.h"
#include "check/values/numbers.h"
#include "check/workspace/packages.h"

namespace tensorspec::check::arrays {
namespace {

// Of the lists within an operand or a result.
constexpr int kLevelsSeen = 2;

enum class Role : uint8_t {
  // It is no operation, though it may call some.
  kNone,
  // Its tensors must share a device, which its results are on.
  kCombines,
  // Its results follow its first tensor. Any other only gives sizes.
  kRearranges,
  // As above, but they need no gradient.
  kImitates,
  // It reads values, which may be a tensor's.
  kConverts,
  kCreates,
  kMoves,
  // A layer's `__init__` and `forward`.
  kBuildsLayer,
  kRunsLayer,
};

Role role_of(const Callee& callee, Operands arguments) {
  using enum Role;
  const std::string_view name = callee.name;
  if (is_listed_under("leaf_layers", callee.module)) {
    const Object* layer = arguments.empty() ? nullptr : layer_of(arguments[0].value);
    if (layer == nullptr || layer->parent->inherit("_mixes_devices") != nullptr) return kNone;
    return name == "forward" ? kRunsLayer : name == "__init__" ? kBuildsLayer : kNone;
  }
  if (!is_listed_under("operations", callee.module)) return kNone;
  const bool is_method = callee.module == "torch._tensor";
  if (is_method && name == "__new__") return kCreates;
  // What works in place gives the tensor itself.
  if (name.starts_with('_') || name.ends_with('_') ||
      (is_method && is_one_of(name, {"lambda", "type", "device", "backward"})))
    return kNone;
  if (is_one_of(name, {"to", "cpu", "cuda", "type_as"})) return kMoves;
  if (is_one_of(name, {"detach", "sparse_coo_tensor"}) || name.starts_with("new") ||
      name.ends_with("_like"))
    return kImitates;
  if (is_one_of(name, {"tensor", "as_tensor", "asarray", "from_numpy"})) return kConverts;
  if (is_one_of(name, {"zeros", "ones", "empty", "full", "rand", "randn", "randint", "randperm",
                       "arange", "linspace", "logspace", "eye", "hann_window"}))
    return kCreates;
  if (name == "normal" && arguments.size() > 2 && is_number(arguments[0].value) &&
      is_number(arguments[1].value))
    return kCreates;
  const bool takes_sizes =
      name.ends_with("_as") ||
      is_one_of(name, {"view", "reshape", "expand", "broadcast_to", "repeat", "tile", "split",
                       "tensor_split", "roll", "repeat_interleave", "pad", "interpolate",
                       "affine_grid", "ctc_loss"});
  return takes_sizes ? kRearranges : kCombines;
}

struct Placement {
  Device device;
  bool needs_gradient = false;
};

// A list, or one of our own records such as a `PackedSequence`.
Object* nest_of(const Value& value) {
  Object* nest = value.object();
  const bool is_record = nest != nullptr && nest->is(Object::kInstance) &&
                         nest->parent->is_modelled() && !nest->is_layer();
  return is_record || (nest != nullptr && nest->is_sequence()) ? nest : nullptr;
}

// The tensors in some operands.
class Gathered {
 public:
  Gathered(const Site& site, Operands operands) {
    for (const Operand& each : operands) add(site, each, kLevelsSeen);
  }

  std::vector<Operand> tensors;
  bool has_unknown = false;

 private:
  void add(const Site& site, const Operand& operand, int levels) {
    if (torch_tensor(operand.value) != nullptr) tensors.push_back(operand);
    has_unknown = has_unknown || operand.value.is<Unknown>();
    const Object* nest = levels > 0 ? nest_of(operand.value) : nullptr;
    for (size_t i = 0; nest != nullptr && i < nest->contents.values.size(); ++i) {
      const Value& item = nest->contents.values[i];
      if (item.is<Tensor>() || item.is<Unknown>() || item.object() != nullptr)
        add(site, {item, site.span_of_item(operand, i)}, levels - 1);
    }
  }
};

const Tensor& tensor_of(const Operand& operand) { return *operand.value.as<Tensor>(); }
bool has_axes(const Operand& tensor) { return !tensor_of(tensor).known_axes().empty(); }

// What is done with a tensor that has no axes.
enum class Scalars : uint8_t {
  // It may be read as a number, wherever it is.
  kAreNumbers,
  kAreNumbersOnCpu,
  kAreTensors,
};

Placement combined(const Site& site, const Gathered& operands, Scalars scalars) {
  const bool has_array = std::ranges::any_of(operands.tensors, has_axes);
  const Operand* leader = nullptr;
  bool is_all_known = has_array || !operands.has_unknown;
  bool needs_gradient = false;
  for (const Operand& each : operands.tensors) {
    const Tensor& tensor = tensor_of(each);
    const bool is_number =
        !has_axes(each) && scalars != Scalars::kAreTensors &&
        (tensor.device.is(Device::kCpu) || (has_array && scalars == Scalars::kAreNumbers));
    needs_gradient = needs_gradient || tensor.needs_gradient;
    if (tensor.device.is(Device::kUnknown)) is_all_known = false;
    if (tensor.device.is(Device::kUnknown) || is_number) continue;
    if (leader != nullptr && !require_same_device(site, *leader, each)) return {};
    if (leader == nullptr || tensor.device.index > tensor_of(*leader).device.index) leader = &each;
  }
  if (operands.tensors.empty()) return {};
  const Device& device = tensor_of(leader != nullptr ? *leader : operands.tensors[0]).device;
  const bool is_known = is_all_known || (leader != nullptr && device.may_be_gpu());
  return {is_known ? device : Device(), needs_gradient};
}

const Value* keyword_of(Operands arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments, name, &Operand::keyword);
  return found == arguments.end() || found->value.is<None>() ? nullptr : &found->value;
}

Device chosen_here(const Site& site, Device device) {
  device.cause = site.span;
  return device;
}

// The `device` argument's, or else the usual one.
Device requested(const Site& site, Operands arguments, const Device& usual) {
  const Value* named = keyword_of(arguments, "device");
  return named == nullptr ? usual : chosen_here(site, device_named(site, *named));
}

Placement moved(const Site& site, std::string_view name, Operands arguments, Placement first) {
  const std::optional<Device> target =
      name == "cpu" ? Device{Device::kCpu} : target_of(site, arguments);
  if (name == "cuda" && !(target && target->is(Device::kGpu)))
    return {{Device::kGpu, -1, "cuda", site.span}, first.needs_gradient};
  return {target ? chosen_here(site, *target) : first.device, first.needs_gradient};
}

// Meets the weights of one of our layers and of its parts, until `meet` gives true.
bool find_weight(const Object& layer, Callback<bool(const Value&)> meet, int levels = 5) {
  for (size_t i = 0; i < layer.contents.names.size(); ++i) {
    const std::string_view name = layer.contents.names[i];
    const Value& member = layer.contents.values[i];
    const Object* part = levels > 0 ? layer_of(member) : nullptr;
    const bool is_weight = torch_tensor(member) != nullptr &&
                           (name.starts_with("weight") || name.starts_with("bias") ||
                            name.contains("proj_") || name.starts_with("running_"));
    // The parts that a subclass adds are not those that our `forward` uses.
    if (is_weight ? meet(member)
                  : part != nullptr && layer.parent->is_modelled() &&
                        find_weight(*part, meet, levels - 1))
      return true;
  }
  return false;
}

void place_new_weights(const Site& site, Operands arguments) {
  Device device = requested(site, arguments, chosen_here(site, site.runtime.modes.default_device));
  for (const Operand& each : arguments.subspan(1)) {
    // Weights that it is given stay where they are.
    if (each.value.is<Tensor>() || layer_of(each.value) != nullptr ||
        (each.keyword.ends_with("weight") && !each.value.is<None>()))
      return;
    const bool may_name_device = each.value.is<Text>() || nest_of(each.value) != nullptr;
    if (may_name_device && device_named(site, each.value).may_be_gpu())
      device = chosen_here(site, device_named(site, each.value));
  }
  find_weight(*arguments[0].value.object(), [&](const Value& weight) {
    weight.as<Tensor>()->device = device;
    return false;
  });
}

Placement placement_after(const Site& site, Role role, std::string_view name, Operands arguments) {
  Gathered operands(site, arguments);
  const Tensor* first = arguments.empty() ? nullptr : torch_tensor(arguments[0].value);
  const Placement own =
      first == nullptr ? Placement() : Placement{first->device, first->needs_gradient};
  const Device usual = chosen_here(site, site.runtime.modes.default_device);
  const Value* wish = keyword_of(arguments, "requires_grad");
  const bool is_wished = wish != nullptr && wish->plain_integer() == 1;
  Placement result = own;
  switch (role) {
    case Role::kCreates: {
      // What our own Python makes stands for a tensor that comes from elsewhere.
      const bool is_usual =
          site.runtime.is_in_users_code() &&
          (name != "__new__" ||
           (usual.is(Device::kCpu) && operands.tensors.empty() && !operands.has_unknown));
      return {requested(site, arguments, is_usual ? usual : Device()), is_wished};
    }
    case Role::kConverts: {
      if (name == "from_numpy") return {chosen_here(site, {Device::kCpu})};
      const bool may_be_tensor =
          first != nullptr || arguments.empty() || arguments[0].value.is<Unknown>();
      const Device kept = usual.is(Device::kCpu) ? own.device : Device();
      return {requested(site, arguments, may_be_tensor ? kept : usual),
              is_wished ||
                  (name == "as_tensor" && own.needs_gradient && site.runtime.records_gradients())};
    }
    case Role::kImitates:
      return {requested(site, arguments, own.device), is_wished};
    case Role::kMoves:
      result = moved(site, name, arguments, own);
      break;
    case Role::kRunsLayer:
      find_weight(*arguments[0].value.object(), [&](const Value& weight) {
        operands.tensors.push_back({weight});
        return true;
      });
      [[fallthrough]];
    case Role::kCombines:
      result =
          combined(site, operands, name == "stack" ? Scalars::kAreTensors : Scalars::kAreNumbers);
      // Each of their results comes from one operand only.
      if (name == "meshgrid" || name == "broadcast_tensors") result.needs_gradient = false;
      break;
    default:
      break;
  }
  return {result.device, result.needs_gradient && site.runtime.records_gradients()};
}

// Our Python may give an operand for a result, so a tensor is copied and not changed.
Value placed(Heap& heap, const Value& result, const Placement& placement,
             int levels = kLevelsSeen) {
  if (const Tensor* tensor = torch_tensor(result)) {
    const bool needs_gradient =
        placement.needs_gradient && !tensor->has_open_dtype && is_inexact(tensor->dtype);
    if (tensor->device == placement.device && tensor->needs_gradient == needs_gradient)
      return result;
    Tensor copy = *tensor;
    copy.device = placement.device;
    copy.needs_gradient = needs_gradient;
    copy.is_sample = false;
    return result.changed_to(std::move(copy));
  }
  Object* nest = levels > 0 ? nest_of(result) : nullptr;
  for (size_t i = 0; nest != nullptr && i < nest->contents.values.size(); ++i) {
    const Value item = placed(heap, nest->contents.values[i], placement, levels - 1);
    if (item.as<Tensor>() != nest->contents.values[i].as<Tensor>())
      heap.change(*nest).values[i] = item;
  }
  return result;
}

bool applies_to(const Site& site, const Operand& tensor) {
  return torch_tensor(tensor.value) != nullptr && follows_devices(site);
}

// An index may be on the CPU, wherever the tensor is. True if one of them has axes.
bool check_indices(const Site& site, const Operand& tensor, const Operand& index) {
  bool has_array = false;
  for (const Operand& each : Gathered(site, {&index, 1}).tensors) {
    if (!has_axes(each)) continue;
    has_array = true;
    if (tensor_of(each).device.may_be_gpu()) require_same_device(site, tensor, each);
  }
  return has_array;
}

void check_conversion_to_numpy(const Site& site, std::string_view name, Operands arguments) {
  // NumPy's other functions may call the tensor's own method.
  const bool converts = is_one_of(name, {"array", "asarray", "asanyarray", "ascontiguousarray",
                                         "concatenate", "stack", "hstack", "vstack"});
  if (!converts || !site.runtime.is_in_users_code() || arguments.empty()) return;
  for (const Operand& each : Gathered(site, arguments.first(1)).tensors)
    require_readable_by_numpy(site, each);
}

}  // namespace

bool follows_devices(const Site& site) {
  return (!site.runtime.modes.is_in_operation || site.runtime.is_in_users_code()) &&
         site.runtime.reach() != Reach::kOnGuesses;
}

Result<Value> ArrayRules::watch(const Site& site, const Callee& callee, Operands arguments,
                                Callback<Result<Value>()> run) const {
  if (!follows_devices(site)) return run();
  if (traits.library == &kNumPy) {
    check_conversion_to_numpy(site, callee.name, arguments);
    return run();
  }
  const Role role = role_of(callee, arguments);
  bool& is_in_operation = site.runtime.modes.is_in_operation;
  const bool was_in_operation = std::exchange(is_in_operation, role != Role::kNone);
  Result<Value> result = run();
  is_in_operation = was_in_operation;
  if (!result || role == Role::kNone) return result;
  if (role == Role::kBuildsLayer) {
    place_new_weights(site, arguments);
    return result;
  }
  if (callee.name == "numpy" && torch_tensor(arguments[0].value) != nullptr) {
    const Value* force = keyword_of(arguments, "force");
    if (force == nullptr || force->plain_integer() == 0)
      require_readable_by_numpy(site, arguments[0]);
    return result;
  }
  // Sizes and the like, which most calls give, are on no device.
  if (result->is<Size>() || result->is<None>()) return result;
  return placed(site.heap(), *result, placement_after(site, role, callee.name, arguments));
}

Result<Value> placed_operator(const Site& site, Operands operands, Result<Value> result) {
  if (!result || torch_tensor(*result) == nullptr || !follows_devices(site)) return result;
  Placement placement = combined(site, {site, operands}, Scalars::kAreNumbersOnCpu);
  placement.needs_gradient = placement.needs_gradient && site.runtime.records_gradients();
  return placed(site.heap(), *result, placement);
}

Result<Value> placed_subscript(const Site& site, const Operand& tensor, const Operand& index,
                               Result<Value> result) {
  if (!result || !applies_to(site, tensor)) return result;
  check_indices(site, tensor, index);
  const Tensor& whole = tensor_of(tensor);
  return placed(site.heap(), *result,
                {whole.device, whole.needs_gradient && site.runtime.records_gradients()});
}

void check_update(const Site& site, const Operand& tensor, const Operand& other) {
  // The operator has let this scalar pass as a number, but it has to hold the result.
  if (applies_to(site, tensor) && torch_tensor(other.value) != nullptr &&
      tensor_of(tensor).is_scalar() && tensor_of(tensor).device.is(Device::kCpu))
    require_same_device(site, tensor, other);
}

void check_assignment(const Site& site, const Operand& tensor, const Operand& index,
                      const Operand& value) {
  if (!applies_to(site, tensor)) return;
  const bool has_array = check_indices(site, tensor, index);
  const Tensor* source = torch_tensor(value.value);
  if (source == nullptr) return;
  // Into a slice, a tensor is copied from any device.
  if (has_array && has_axes(value)) require_same_device(site, tensor, value);
  if (source->needs_gradient && site.runtime.records_gradients())
    set_need_of_gradient(site, tensor_of(tensor), true);
}

void set_need_of_gradient(const Site& site, const Tensor& tensor, bool is_needed) {
  // Going back from a branch does not undo this, so there it may only lose knowledge.
  if (!is_needed || (site.runtime.reach() == Reach::kSure && !tensor.is_sample))
    tensor.needs_gradient = is_needed && !tensor.has_open_dtype && is_inexact(tensor.dtype);
}

}  // namespace tensorspec::check::arrays
