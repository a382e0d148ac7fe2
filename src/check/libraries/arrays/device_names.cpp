// Devices as a program's values, and the module `_devices`, which our own Python imports.

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/limits.h"
#include "check/libraries/arrays/devices.h"
#include "check/libraries/arrays/rules.h"

namespace tensorspec::check::arrays {
namespace {

using takes::kAny;

Device device_spelled(std::string_view name) {
  const size_t colon = std::min(name.find(':'), name.size());
  const std::string_view type = name.substr(0, colon);
  if (type == "cpu") return {Device::kCpu};
  if (!is_one_of(type, {"cuda", "mps", "xpu"})) return {};
  Device device{.kind = Device::kGpu, .type = type};
  if (colon < name.size())
    std::from_chars(name.data() + colon + 1, name.data() + name.size(), device.index);
  return device;
}

// Whatever follows from whether there is a GPU has this cause.
const Loss* availability(const Site& site) {
  const Loss*& cause = site.heap().gpu_availability;
  if (cause == nullptr)
    cause = site.lose(Loss::kSkipped, "This depends on the machine's GPUs, so it is unknown.");
  return cause;
}

Value spelling_of(const Site& site, const Device& device) {
  if (device.is(Device::kCpu)) return Text{"cpu"};
  if (device.is(Device::kGpu))
    return device.index < 0 ? Text{device.type}
                            : site.heap().text(cat(device.type, ":", device.index));
  return Value(kSomeText).because(
      device.is(Device::kGpuIfAvailable)
          ? availability(site)
          : site.lose(Loss::kSkipped, "This depends on a device that is not known."));
}

Result<Value> ask_of_gpus(const Call& call) {
  return (call.name() == "has_gpu" ? Value(Boolean{}) : Size()).because(availability(call));
}

Result<Value> describe_device(const Call& call) {
  // A model that nobody calls may be moved before it is.
  const bool is_guessed = call.runtime.reach() == Reach::kOnGuesses && call[0].value.is<Tensor>();
  Device device = is_guessed ? Device() : device_named(call, call[0].value);
  if (call.name() == "device_type") device.index = -1;
  return spelling_of(call, device);
}

Result<Value> needs_gradient(const Call& call) {
  const Tensor* tensor = torch_tensor(call[0].value);
  const bool is_sure = tensor != nullptr && tensor->needs_gradient && follows_devices(call);
  return is_sure ? Boolean{true} : Boolean{};
}

Result<Value> as_sample(const Call& call) {
  if (!call[0].value.is<Tensor>()) return call[0].value;
  Tensor sample = *call[0].value.as<Tensor>();
  sample.is_sample = true;
  return call[0].value.changed_to(std::move(sample));
}

Result<Value> is_surely_reached(const Call& call) {
  return Boolean{call.runtime.reach() == Reach::kSure};
}

Result<Value> swap_default_device(const Call& call) {
  return spelling_of(
      call, std::exchange(call.runtime.modes.default_device, device_named(call, call[0].value)));
}

Result<Value> swap_recording(const Call& call) {
  return Boolean{
      std::exchange(call.runtime.modes.records_gradients, call[0].value.plain_integer() == 1)};
}

Result<Value> forget_devices(const Call& call) {
  call.heap().forget_devices(call[0].value);
  return None{};
}

Result<Value> expect_cpu(const Call& call) {
  if (torch_tensor(call[0].value) != nullptr) require_cpu(call, call[0]);
  return None{};
}

// A model's parameters move in place, and its buffers are replaced. Its other tensors stay.
class Move {
 public:
  Move(Heap& heap, const Device& target) : heap_(heap), target_(target) {}

  void run(Object& model) {
    enter(model, false, 0);
    if (moved_.empty() && is_whole_) return;
    heap_.replace_each([&](const Value& held) -> const Value* {
      const Tensor* tensor = torch_tensor(held);
      if (tensor == nullptr || !tensor->is_variable) return nullptr;
      if (const auto found = moved_.find(held.shared_tensor()); found != moved_.end())
        return &found->second;
      // It may be a weight of a part that we have lost sight of.
      if (!is_whole_ && tensor->device != target_) tensor->device = {};
      return nullptr;
    });
  }

 private:
  // `may_move_all` is set below a class with an `_apply` of its own, which may move any tensor.
  void enter(Object& layer, bool may_move_all, int depth) {
    if (depth > kMaxNesting || !seen_.insert(&layer).second) return;
    is_whole_ = is_whole_ && !layer.contents.is_open;
    const Value* apply = layer.parent->inherit("_apply");
    const Value* own_names = layer.find("_buffer_names");
    const Value* names = own_names != nullptr ? own_names : layer.parent->inherit("_buffer_names");
    const std::vector<Value>* buffers = names == nullptr ? nullptr : names->items();
    may_move_all =
        may_move_all || buffers == nullptr ||
        (apply != nullptr && (apply->object() == nullptr || !apply->object()->is_modelled()));
    heap_.spend(layer.contents.values.size());
    for (size_t i = 0; i < layer.contents.names.size(); ++i) {
      const Value member = layer.contents.values[i];
      const std::string_view name = layer.contents.names[i];
      const Tensor* tensor = torch_tensor(member);
      const Object* instance = object_of(member, Object::kInstance);
      if (Object* part = layer_of(member)) {
        enter(*part, may_move_all, depth + 1);
      } else if (tensor != nullptr && tensor->is_variable) {
        if (tensor->device != target_) moved_.emplace(member.shared_tensor(), copy(layer, member));
      } else if (tensor != nullptr && buffers != nullptr &&
                 std::ranges::contains(*buffers, name, &Value::text)) {
        if (tensor->device != target_) heap_.set(layer, name, copy(layer, member));
      } else if (may_move_all ||
                 (instance != nullptr && instance->parent->has_unknown_ancestor())) {
        heap_.forget_devices(member);
      }
    }
  }

  [[nodiscard]] Value copy(const Object& layer, const Value& tensor) const {
    Tensor moved = *tensor.as<Tensor>();
    // Unknown code that has had the layer may move it again at any time.
    moved.device = layer.is_exposed ? Device() : target_;
    return tensor.changed_to(std::move(moved));
  }

  Heap& heap_;
  Device target_;
  std::set<const Object*> seen_;
  std::map<std::shared_ptr<const Tensor>, Value> moved_;
  bool is_whole_ = true;
};

Result<Value> move(const Call& call) {
  Object* model = call.rest().empty() ? nullptr : layer_of(call.rest()[0].value);
  std::optional<Device> target = model == nullptr ? std::nullopt : target_of(call, call.rest());
  if (!target) return None{};
  target->cause = call.span;
  Move(call.heap(), *target).run(*model);
  return None{};
}

// clang-format off
const Function kDeviceHelpers[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes and rule.
    {{"_devices"}, {"has_gpu", "count_gpus"},      {},         kAny, ask_of_gpus},
    {{"_devices"}, {"device_name", "device_type"}, {"device"}, kAny, describe_device},
    {{"_devices"}, {"needs_gradient"},             {"x"},      kAny, needs_gradient},
    {{"_devices"}, {"as_sample"},                  {"x"},      kAny, as_sample},
    {{"_devices"}, {"is_surely_reached"},          {},         kAny, is_surely_reached},
    {{"_devices"}, {"swap_default_device"},        {"device"}, kAny, swap_default_device},
    {{"_devices"}, {"swap_recording"},             {"mode"},   kAny, swap_recording},
    {{"_devices"}, {"expect_cpu"},                 {"x"},      kAny, expect_cpu},
    {{"_devices"}, {"forget_devices"},             {"value"},  kAny, forget_devices},
    {{"_devices"}, {"move"},                       {"**"},     kAny, move},
};
// clang-format on

const Registration kDeviceRegistration(kDeviceHelpers, nullptr,
                                       Registration::Subject::kPlainValues);

}  // namespace

Device device_named(const Site& site, const Value& given) {
  const Object* instance = object_of(given, Object::kInstance);
  const Value* field = instance == nullptr ? nullptr : instance->find("_device_name");
  const Value& value = plain(field == nullptr ? given : *field);
  if (const Tensor* tensor = torch_tensor(value)) return tensor->device;
  const Loss* cause = value.cause();
  const bool is_name = value.is<Text>() || value.is<Size>() ||
                       (value.is<Unknown>() && !value.as<Unknown>()->may_be_tensor);
  if (is_name && cause != nullptr && cause == site.heap().gpu_availability)
    return {Device::kGpuIfAvailable};
  Device device = value.text() ? device_spelled(*value.text()) : Device();
  if (value.is<Size>()) {
    const int64_t index = value.plain_integer().value_or(-1);
    device = {Device::kGpu, static_cast<int16_t>(std::clamp<int64_t>(index, -1, INT16_MAX)),
              "cuda"};
  }
  // The script may be run with another flag. With a GPU for its default, it is at least likely.
  if (cause != nullptr && cause->kind == Loss::kDefault)
    return {device.is(Device::kGpu) ? Device::kGpuIfAvailable : Device::kUnknown};
  return device;
}

std::optional<Device> target_of(const Site& site, Operands arguments) {
  for (const Operand& each : arguments.subspan(std::min<size_t>(1, arguments.size()))) {
    const Value& value = each.value;
    const bool is_dtype =
        value.is<DType>() || (value.is<Unknown>() && value.as<Unknown>()->path == kSomeDType);
    if (is_one_of(each.keyword, {"", "device", "other", "tensor"}) && !is_dtype &&
        !value.is<None>() && !value.is<Boolean>())
      return device_named(site, value);
  }
  return std::nullopt;
}

Result<Value> require_gradient(const Call& call) {
  TRY(call.input());
  if (const Tensor* tensor = torch_tensor(call[0].value))
    set_need_of_gradient(
        call, *tensor,
        !call.is_given("requires_grad") || call["requires_grad"].value.plain_integer() == 1);
  return call[0].value;
}

}  // namespace tensorspec::check::arrays
