#include "check/layers.h"

#include <algorithm>

#include "base/limits.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

using enum Object::Kind;

constexpr size_t kMostLayerCalls = 10'000;

using Visit = Callback<void(const std::string& prefix, std::string_view name, const Value& value)>;

// False if code that we don't model may have added more.
bool visit_members(Heap& heap, const Object& layer, const std::string& prefix,
                   std::set<const void*>& seen, Visit visit) {
  bool is_whole = !layer.contents.is_open;
  heap.spend(1 + layer.contents.values.size() / 4);
  for (size_t i = 0; i < layer.contents.names.size() && prefix.size() < 1000; ++i) {
    const Value& value = layer.contents.values[i];
    const Object* part = layer_of(value);
    const void* identity = part != nullptr ? static_cast<const void*>(part) : value.as<Tensor>();
    if (value.is<Unknown>() && value.as<Unknown>()->path.empty()) is_whole = false;
    if (identity == nullptr || !seen.insert(identity).second) continue;
    const std::string_view name = layer.contents.names[i];
    visit(prefix, name, value);
    if (part != nullptr && !visit_members(heap, *part, cat(prefix, name, "."), seen, visit))
      is_whole = false;
  }
  return is_whole;
}

std::optional<int64_t> count_parameters(const Site& site, const Object& layer) {
  Size total = 0;
  std::set<const void*> seen;
  const bool is_whole = visit_members(
      site.heap(), layer, "", seen, [&](const std::string&, std::string_view, const Value& value) {
        const auto* tensor = value.as<Tensor>();
        if (tensor != nullptr && tensor->is_variable)
          total = total + (tensor->shape ? site.sizes().product(tensor->dims()) : Size());
      });
  return is_whole ? total.value() : std::nullopt;
}

// Empty if it is no part of `whole`, down to that many levels.
std::string path_to(const Object& part, const Object& whole, int levels) {
  const auto& [names, keys, values, is_open] = whole.contents;
  for (size_t i = 0; i < names.size(); ++i) {
    if (values[i].object() == &part) return cat(names[i]);
  }
  for (size_t i = 0; levels > 1 && i < names.size(); ++i) {
    const Object* inner = layer_of(values[i]);
    const std::string rest = inner == nullptr ? "" : path_to(part, *inner, levels - 1);
    if (!rest.empty()) return cat(names[i], ".", rest);
  }
  return "";
}

void add_tensors(std::vector<TensorSpec>& specs, const Value& value, int levels = 3) {
  if (const auto* tensor = value.as<Tensor>())
    specs.push_back({{tensor->dtype}, SizeTable::without_quotients(tensor->shape)});
  const Object* collection = value.object();
  if (levels == 0 || collection == nullptr || !collection->is_collection()) return;
  for (const Value& item : collection->contents.values) {
    if (specs.size() < kMaxRank) add_tensors(specs, item, levels - 1);
  }
}

// The argument of a call that goes to a parameter; null if that cannot be told.
const Node* argument_for(const Node& call, std::string_view keyword, size_t position) {
  const Nodes arguments = call.children.subspan(1);
  for (const Node* argument : arguments) {
    if (argument->is(Node::Kind::kKeyword) && argument->text == keyword) return &(*argument)[0];
  }
  const auto is_plain = [](const Node* each) {
    return !each->is(Node::Kind::kKeyword) && !each->is(Node::Kind::kStarred) &&
           !each->is(Node::Kind::kDoubleStarred);
  };
  return position < arguments.size() && std::ranges::all_of(arguments.first(position + 1), is_plain)
             ? arguments[position]
             : nullptr;
}

}  // namespace

Object* layer_of(const Value& value) {
  Object* instance = object_of(value, kInstance);
  return instance != nullptr && instance->parent->inherit("_is_layer") != nullptr ? instance
                                                                                  : nullptr;
}

std::vector<Member> members_of(Heap& heap, const Object& layer) {
  std::vector<Member> members;
  std::set<const void*> seen = {&layer};
  visit_members(heap, layer, "", seen,
                [&](const std::string& prefix, std::string_view name, const Value& value) {
                  members.push_back({cat(prefix, name), value});
                });
  return members;
}

LayerLog::Running LayerLog::enter(const Site& site, const Object& layer) const {
  const Node* operation = site.interpreter.operation();
  Running entry{&layer, "", operation};
  for (size_t depth = running_.size(); depth-- > 0 && entry.name.empty();) {
    const Running& outer = running_[depth];
    const std::string path = path_to(layer, *outer.layer, 4);
    if (path.empty()) continue;
    entry.name = depth == 0 ? path : cat(outer.name, ".", path);
    if (outer.operation == operation) entry.path = cat(outer.path, ".", path);
  }
  if (!entry.name.empty()) return entry;
  const Node* callee =
      operation != nullptr && operation->is(Node::Kind::kCall) ? &(*operation)[0] : nullptr;
  const bool is_named = site.interpreter.is_in_users_code() && callee != nullptr &&
                        (callee->is(Node::Kind::kName) || callee->is(Node::Kind::kAttribute));
  entry.name = is_named && callee->text != "self" ? callee->text : layer.parent->name;
  return entry;
}

std::string LayerLog::subject(const Node* operation) const {
  if (running_.empty() || running_.back().operation != operation || running_.back().path.empty())
    return "";
  const bool is_named = operation->is(Node::Kind::kCall) && !(*operation)[0].is(Node::Kind::kCall);
  const std::string_view path = running_.back().path;
  return cat("The ", running_.back().layer->parent->name, " ",
             backticked(is_named ? cat((*operation)[0].span, path) : cat(path.substr(1))));
}

Result<Value> LayerLog::run(const Site& site, Object& layer, std::string_view method,
                            Operands arguments) {
  Report& report = site.report();
  have_run_.insert(&layer);
  running_.push_back(enter(site, layer));
  // What a container calls has no call in the source, so it goes by its constructor.
  const bool is_contained = !running_.back().path.empty() && layer.definition != nullptr;
  LayerCall entry{running_.back().name, cat(layer.parent->name), running_.size() - 1,
                  is_contained ? layer.definition->span : site.span};
  for (const Operand& argument : arguments) add_tensors(entry.inputs, argument.value);
  const std::string inputs = join(entry.inputs, "", [](const TensorSpec& spec) {
    return cat(name_of(spec.dtype.base), to_string(spec.shape));
  });
  const size_t index = report.layers.size();
  const bool is_new = index < kMostLayerCalls &&
                      report.is_new(entry.span, cat(reinterpret_cast<uintptr_t>(&layer), inputs));
  if (is_new) report.layers.push_back(std::move(entry));

  Result<Value> result =
      site.interpreter.get_attribute({&layer, site.span}, method).and_then([&](const Value& bound) {
        return site.interpreter.call({bound, method}, arguments);
      });
  running_.pop_back();
  if (is_new && result) add_tensors(report.layers[index].outputs, *result);
  if (is_new) report.layers[index].parameters = count_parameters(site, layer);
  return result;
}

Result<Value> call_layer(const Call& call) {
  Object* layer = call.rest().empty() ? nullptr : layer_of(call.rest()[0].value);
  if (layer == nullptr) return Unknown{};
  return call.interpreter.layers.run(call, *layer, "forward", call.rest().subspan(1));
}

// Pairs of a path and a value: the "layers", the "parameters" or the other "tensors".
Result<Value> list_members(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr) return Unknown{};
  const std::string_view wanted = TRY(call.choice("kind", {"layers", "parameters", "tensors"}));
  const bool recurses = TRY(call.flag("recurse"));
  Items pairs{{}, layer->contents.is_open};
  for (auto& [path, value] : members_of(call.heap(), *layer)) {
    const auto* tensor = value.as<Tensor>();
    const char* kind = tensor == nullptr     ? "layers"
                       : tensor->is_variable ? "parameters"
                                             : "tensors";
    if (kind == wanted && (recurses || !path.contains('.')))
      pairs.values.push_back(
          TRY(call.heap().sequence(kTuple, {call.heap().text(std::move(path)), value})));
  }
  return call.interpreter.collect(kList, std::move(pairs));
}

// What a container holds, in order and with repeats. What is unknown may be a layer too.
Result<Value> list_parts(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr || layer->contents.is_open) return Unknown{};
  Contents parts;
  for (size_t i = 0; i < layer->contents.names.size(); ++i) {
    const Value& value = layer->contents.values[i];
    const Object* instance = object_of(value, kInstance);
    if (layer_of(value) == nullptr && !value.is<Unknown>() &&
        (instance == nullptr || !instance->parent->has_unknown_ancestor()))
      continue;
    if (call.name() == "named_parts") parts.keys.emplace_back(Text{layer->contents.names[i]});
    parts.values.push_back(value);
  }
  return call.heap().make(call.name() == "named_parts" ? kDict : kList, std::move(parts));
}

// For the error that follows: a constructor's argument is at fault, and `size` would mend it.
Result<Value> blame(const Call& call) {
  const Object* layer = object_of(call["layer"].value, kInstance);
  const Node* made = layer == nullptr ? nullptr : layer->definition;
  if (made == nullptr || !made->is(Node::Kind::kCall)) return None{};
  const std::string_view keyword = call["keyword"].value.text().value_or("");
  const Node* argument = argument_for(*made, keyword, TRY(call.integer("position", 0)));
  call.advice().labels.push_back(
      {(argument != nullptr ? argument : made)->span, cat(backticked(keyword), " is set here")});
  if (const auto size = call["size"].value.plain_integer(); size && argument != nullptr) {
    call.advice().fixes.push_back(
        {argument->span, cat(*size),
         cat("Set ", backticked(keyword), " to ", *size, " in ", backticked(made->span), ".")});
  }
  return None{};
}

}  // namespace tensorspec::check
