#include "check/rules/layers/log.h"

#include <algorithm>

#include "base/limits.h"
#include "check/rules/layers/state.h"
#include "check/rules/registry.h"
#include "check/values/structure.h"

namespace tensorspec::check {
namespace {

// A model that is tried on guesses has only its name for a call.
const Node* callee_of(const Node* operation) {
  if (operation == nullptr || operation->is(Node::Kind::kName)) return operation;
  return operation->is(Node::Kind::kCall) ? &(*operation)[0] : nullptr;
}

}  // namespace

std::vector<TensorSpec> specs_within(Heap& heap, const Value& value) {
  std::vector<TensorSpec> specs;
  for (const Value& leaf : leaves_of(heap, value)) {
    const auto* tensor = leaf.as<Tensor>();
    if (tensor != nullptr && !tensor->has_open_dtype && specs.size() < kMaxRank)
      specs.push_back({{tensor->dtype}, tensor->shape});
  }
  return specs;
}

bool has_ranked_tensor(Operands operands) {
  const auto is_ranked = [](const Value& value) {
    return value.is<Tensor>() && value.as<Tensor>()->shape;
  };
  for (const Operand& each : operands) {
    const Object* nest = collection_of(each.value);
    if (nest != nullptr && nest->is_collection() &&
        std::ranges::any_of(nest->contents.values, is_ranked))
      return true;
    if (each.value.is<Tensor>() || each.value.is<Unknown>()) return is_ranked(each.value);
  }
  return false;
}

const Library* library_of_layer(const Object& type) {
  for (const Object* each : type.lineage) {
    const Library* library = each->is_modelled() ? library_of_module(each->parent->name) : nullptr;
    if (library != nullptr)
      return library->data_library != nullptr ? library->data_library : library;
  }
  return nullptr;
}

std::string_view own_name_of(const Object& layer) {
  const Value* name = layer.find("name");
  return (name == nullptr ? std::nullopt : name->text()).value_or(layer.parent->name);
}

void weigh(Heap& heap, SizeTable& sizes, LayerCall& call) {
  call.totals = totals_of(heap, sizes, *call.layer);
  call.weights = own_weights_of(heap, *call.layer);
}

LayerLog::Running LayerLog::enter(const Site& site, const Object& layer) const {
  const Node* operation = site.runtime.operation();
  const bool has_own_name = layer.parent->inherit("_has_own_name") != nullptr;
  Running entry{&layer, "", operation, "", has_own_name && !site.runtime.is_in_users_code()};
  if (entry.goes_by_own_name) entry.name = own_name_of(layer);
  for (size_t depth = running_.size(); depth-- > 0 && entry.name.empty();) {
    const Running& outer = running_[depth];
    const std::string path = path_to(site.heap(), layer, *outer.layer, 4);
    if (path.empty()) continue;
    entry.name = depth == 0 ? path : cat(outer.name, ".", path);
    if (outer.operation == operation) entry.path = cat(outer.path, ".", path);
  }
  if (!entry.name.empty()) return entry;
  const Node* callee = callee_of(operation);
  const bool is_named = site.runtime.is_in_users_code() && callee != nullptr &&
                        (callee->is(Node::Kind::kName) || callee->is(Node::Kind::kAttribute));
  entry.name = is_named && callee->text != "self" ? callee->text : layer.parent->name;
  return entry;
}

std::string LayerLog::subject(const Node* operation) const {
  if (running_.empty() || running_.back().operation != operation) return "";
  const Running& innermost = running_.back();
  const std::string_view kind = innermost.layer->parent->name;
  if (innermost.goes_by_own_name) return cat("The ", kind, " ", backticked(innermost.name));
  if (innermost.path.empty()) return "";
  const Node* callee = callee_of(operation);
  const bool is_named = callee != nullptr && !callee->is(Node::Kind::kCall);
  const std::string_view path = innermost.path;
  return cat("The ", kind, " ",
             backticked(is_named ? cat(callee->span, path) : cat(path.substr(1))));
}

const Node* LayerLog::place_within(const Node* operation) const {
  if (running_.empty() || running_.back().operation != operation) return operation;
  const Running& innermost = running_.back();
  const bool is_contained = !innermost.path.empty() || innermost.goes_by_own_name;
  return is_contained && innermost.layer->definition != nullptr ? innermost.layer->definition
                                                                : operation;
}

const Library* LayerLog::running_library() const {
  return running_.empty() ? nullptr : library_of_layer(*running_.back().layer->parent);
}

Result<Value> LayerLog::run(const Site& site, Object& layer, Operands given) {
  constexpr std::string_view kMethod = "_apply_layer";
  Report& report = site.report();
  std::vector<Operand> arguments = site.runtime.inputs_for(layer, given);
  // Quoted in a message, a library's own code would pass for the user's.
  if (arguments.size() == 1 && arguments[0].span.file() != nullptr &&
      !arguments[0].span.is_in_project())
    arguments[0].span = Span::words("input");
  if (site.runtime.tracer.is_on())
    Tracer::feed(arguments, running_.empty() && layers_within(site.heap(), layer).size() > 1);
  running_.push_back(enter(site, layer));
  // What a container calls has no call in the source, so it goes by its constructor.
  const bool is_contained = (!running_.back().path.empty() || running_.back().goes_by_own_name) &&
                            layer.definition != nullptr;
  LayerCall entry{running_.back().name, cat(layer.parent->name), running_.size() - 1,
                  is_contained ? layer.definition->span : site.span};
  entry.layer = &layer;
  for (const Operand& argument : arguments)
    std::ranges::move(specs_within(site.heap(), argument.value), std::back_inserter(entry.inputs));
  const std::string inputs = join(entry.inputs, "", [](const TensorSpec& spec) {
    return cat(name_of(spec.dtype.base), to_string(spec.shape));
  });
  const size_t index = report.layers.size();
  const bool is_new = index < kMostLayerCalls &&
                      report.is_new(entry.span, cat(reinterpret_cast<uintptr_t>(&layer), inputs));
  if (is_new) report.layers.push_back(std::move(entry));

  Result<Value> result = memo_.recall(site, layer, arguments, [&]() -> Result<Value> {
    const Value bound = TRY(site.runtime.get_attribute({&layer, site.span}, kMethod));
    return site.runtime.call({bound, Span::words(kMethod)}, arguments);
  });
  running_.pop_back();
  // One that fails whatever it gets needs no trial either.
  if (!result || has_ranked_tensor(arguments)) {
    fed_.insert(&layer);
    if (layer.definition != nullptr && layer.parent->is_modelled())
      report.fed.insert(layer.definition);
  }
  if (is_new && result) report.layers[index].outputs = specs_within(site.heap(), *result);
  if (is_new) weigh(site.heap(), site.sizes(), report.layers[index]);
  return result;
}

Result<Value> call_layer(const Call& call) {
  Object* layer = call.rest().empty() ? nullptr : layer_of(call.rest()[0].value);
  if (layer == nullptr) return Unknown{};
  return call.runtime.layers.run(call, *layer, call.rest().subspan(1));
}

}  // namespace tensorspec::check
