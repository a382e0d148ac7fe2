#include "check/rules/layers/memo.h"

#include <algorithm>

#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

// Of a block's parts, and of the tuples in them.
constexpr int kMostLevels = 8;

void add_numbers(std::string& key, std::initializer_list<int64_t> numbers) {
  key.append(reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(int64_t));
}

int64_t address_of(const void* pointer) { return reinterpret_cast<intptr_t>(pointer); }

// These give false for what a key can't tell from another value. Axes before `first` are left out.
bool add_tensor(std::string& key, const Tensor& x, size_t first) {
  add_numbers(key,
              {std::to_underlying(x.dtype), std::ssize(x.dims()), std::to_underlying(x.device.kind),
               x.device.index, x.needs_gradient ? 1 : 0, x.layout.is_contiguous ? 1 : 0});
  for (size_t i = first; i < x.rank(); ++i) {
    if (!x.dims()[i].known()) return false;
    add_numbers(key, {x.dims()[i].size()});
  }
  return !x.is_open();
}

bool add_value(std::string& key, const Value& value, int levels) {
  if (const auto* tensor = value.as<Tensor>()) return add_tensor(key, *tensor, 0);
  const Object* object = value.object();
  if (object == nullptr) {
    // A float, such as a rate, decides no type.
    add_numbers(key, {value.plain_integer().value_or(-1)});
    key += value.text().value_or("");
    return value.plain_integer() || value.text() || value.is<None>() || value.is<Real>();
  }
  // The user's own code, such as a hook, has to run each time.
  const bool is_ours = object->is_layer() && object->parent->is_modelled();
  const Value* method = is_ours ? object->parent->inherit(object->parent->main_method()) : nullptr;
  const bool runs_ours =
      method != nullptr && method->object() != nullptr && method->object()->is_modelled();
  if (levels == 0 || object->contents.is_open || !(runs_ours || object->is_sequence()))
    return false;
  add_numbers(key, {runs_ours ? address_of(object) : 0, std::ssize(object->contents.values)});
  return std::ranges::all_of(object->contents.values,
                             [&](const Value& each) { return add_value(key, each, levels - 1); });
}

}  // namespace

Result<Value> Memo::recall(const Site& site, Object& layer, Operands arguments,
                           Callback<Result<Value>()> run) {
  const Tensor* input = arguments.size() == 1 ? arguments[0].value.as<Tensor>() : nullptr;
  if (input == nullptr || input->rank() < 2 || layer.parent->inherit("_is_memoized") == nullptr)
    return run();
  const Runtime& runtime = site.runtime;
  const Dim batch = input->dims()[0];
  // A batch of one can't be normalized, and a traced result remembers where its batch was set.
  const bool batch_matters = batch.known() && (batch.size() < 2 || runtime.tracer.is_on());
  std::string key;
  add_numbers(key, {address_of(runtime.operation()), std::to_underlying(runtime.reach()),
                    runtime.modes.is_autocasting ? 1 : 0, runtime.records_gradients() ? 1 : 0});
  if (!add_tensor(key, *input, batch_matters ? 0 : 1) || !add_value(key, &layer, kMostLevels))
    return run();
  site.heap().spend(key.size() / 64);

  if (const auto found = results_.find(key); found != results_.end()) {
    Tensor output = *found->second.as<Tensor>();
    (*output.shape)[0] = batch;
    return found->second.changed_to(std::move(output)).because(arguments[0].value.cause());
  }
  Value result = TRY(run());
  // A copy, since a tensor's device may change in place.
  if (const auto* output = result.as<Tensor>(); output != nullptr && output->rank() > 0)
    results_[std::move(key)] = result.changed_to(*output);
  return result;
}

}  // namespace tensorspec::check
