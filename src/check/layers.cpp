#include "check/layers.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "base/limits.h"
#include "check/interpreter/interpreter.h"

namespace tensorspec::check {
namespace {

using enum Object::Kind;

constexpr size_t kMostLayerCalls = 10'000;

// Goes through a layer and all its parts, meeting each layer and tensor once.
class Walk {
 public:
  // `path` leads to the value, and ends in its own name.
  using Visit = Callback<void(std::span<const std::string_view> path, const Value& value)>;

  Walk(Heap& heap, const Object& layer, Visit visit) : heap_(heap), visit_(visit), seen_{&layer} {
    enter(layer);
  }

  // False if code that we don't model may have added more.
  [[nodiscard]] bool is_whole() const { return is_whole_; }

 private:
  void enter(const Object& layer) {
    is_whole_ = is_whole_ && !layer.contents.is_open;
    heap_.spend(1 + layer.contents.values.size() / 4);
    for (size_t i = 0; i < layer.contents.names.size() && path_.size() < kMaxNesting; ++i) {
      const Value& value = layer.contents.values[i];
      const Object* part = layer_of(value);
      const void* identity = part != nullptr ? static_cast<const void*>(part) : value.as<Tensor>();
      if (value.is<Unknown>() && value.as<Unknown>()->path.empty()) is_whole_ = false;
      if (identity == nullptr || !seen_.insert(identity).second) continue;
      path_.push_back(layer.contents.names[i]);
      visit_(path_, value);
      if (part != nullptr) enter(*part);
      path_.pop_back();
    }
  }

  Heap& heap_;
  Visit visit_;
  std::unordered_set<const void*> seen_;
  std::vector<std::string_view> path_;
  bool is_whole_ = true;
};

std::optional<int64_t> count_parameters(const Site& site, const Object& layer) {
  Size total = 0;
  const auto add = [&](std::span<const std::string_view> /*path*/, const Value& value) {
    const auto* tensor = value.as<Tensor>();
    if (tensor != nullptr && tensor->is_variable)
      total = total + (tensor->shape ? site.sizes().product(tensor->dims()) : Size());
  };
  return Walk(site.heap(), layer, add).is_whole() ? total.value() : std::nullopt;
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

std::vector<const Object*> layers_within(Heap& heap, const Object& layer) {
  std::vector<const Object*> layers;
  const auto add = [&](std::span<const std::string_view> /*path*/, const Value& value) {
    if (value.object() != nullptr) layers.push_back(value.object());
  };
  const Walk walk(heap, layer, add);
  return layers;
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

// The "layers", the "parameters" or the other "tensors"; for `named_members`, each after its path.
Result<Value> list_members(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr) return Unknown{};
  const std::string_view wanted = TRY(call.choice("kind", {"layers", "parameters", "tensors"}));
  const bool recurses = TRY(call.flag("recurse"));
  Heap& heap = call.heap();
  Items found{{}, layer->contents.is_open};
  const auto add = [&](std::span<const std::string_view> path, const Value& value) {
    const auto* tensor = value.as<Tensor>();
    const char* kind = tensor == nullptr     ? "layers"
                       : tensor->is_variable ? "parameters"
                                             : "tensors";
    if (kind != wanted || (!recurses && path.size() > 1)) return;
    found.values.push_back(
        call.name() == "members"
            ? value
            : heap.make(kTuple, {.values = {heap.text(join(path, ".", std::identity())), value}}));
  };
  const Walk walk(heap, *layer, add);
  return call.interpreter.collect(kIterator, std::move(found));
}

// What a container holds, in order, with repeats and with any None in a list. What is unknown may
// be a layer too.
Result<Value> list_parts(const Call& call) {
  const Object* layer = layer_of(call["layer"].value);
  if (layer == nullptr || layer->contents.is_open) return Unknown{};
  Contents parts;
  for (size_t i = 0; i < layer->contents.names.size(); ++i) {
    const Value& value = layer->contents.values[i];
    const Object* instance = object_of(value, kInstance);
    const bool is_gap =
        value.is<None>() && layer->contents.names[i].find_first_of("0123456789") == 0;
    if (layer_of(value) == nullptr && !value.is<Unknown>() && !is_gap &&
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
