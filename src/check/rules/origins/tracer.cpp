#include "check/rules/origins/tracer.h"

#include <algorithm>
#include <ranges>

#include "check/rules/call.h"
#include "check/rules/origins/lineage.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostItemsTraced = 16;
constexpr size_t kMostMeasured = 4;

// The items of a short list, or else the value itself.
std::span<const Value> leaves_in(const Value& value) {
  const auto* items = value.items();
  return items != nullptr && items->size() <= kMostItemsTraced ? std::span(*items)
                                                               : std::span(&value, 1);
}

bool names_an_axis(const Traced& step, size_t index) {
  if (step.function == nullptr || step.function->parameters.size() == 0) return false;
  const Words parameters = step.function->parameters;
  const std::string_view name = !step.operands[index].keyword.empty()
                                    ? step.operands[index].keyword
                                    : parameters.begin()[std::min(index, parameters.size() - 1)];
  return name.contains("axis") || name.starts_with("dim") || name == "perm";
}

// A library may copy the tensors in a nest of lists and dicts, as it converts them.
void copy_derivations(Value& copy, const Value& original, int levels = 4) {
  const auto* tensor = original.as<Tensor>();
  if (tensor != nullptr && copy.is<Tensor>() && copy.derivation() == nullptr &&
      copy.as<Tensor>()->shape == tensor->shape)
    copy.derive(original.derivation());
  const Object* from = original.object();
  Object* to = copy.object();
  if (levels == 0 || from == nullptr || to == nullptr || from == to || !to->is_collection()) return;
  const size_t count = to->contents.values.size();
  for (size_t i = 0;
       count <= kMostItemsTraced && count == from->contents.values.size() && i < count; ++i)
    copy_derivations(to->contents.values[i], from->contents.values[i], levels - 1);
}

bool is_reshape(const Traced& step) { return is_one_of(step.name, {"reshape", "view"}); }

// For each axis, the number of elements that the axes before it span; and then that of them all.
// Empty unless all are plain and positive.
template <class Sizes>
std::vector<double> boundaries_of(Sizes&& sizes) {
  std::vector<double> boundaries = {1};
  for (const Size& size : sizes) {
    if (size.value().value_or(0) <= 0) return {};
    boundaries.push_back(boundaries.back() * static_cast<double>(*size.value()));
  }
  return boundaries;
}

}  // namespace

struct Tracer::Sources {
  std::vector<Derivation*> tensors;
  // The ints among the operands: those that name an axis, and the others.
  std::vector<int64_t> axes;
  std::vector<Derivation*> ints;

  // The axis of so many that the one such argument names.
  [[nodiscard]] std::optional<size_t> named_axis(size_t rank) const {
    const int64_t axis =
        axes.size() != 1 ? -1 : axes[0] + (axes[0] < 0 ? std::ssize(tensors[0]->parts) : 0);
    return axis >= 0 && std::cmp_less(axis, rank) ? std::optional<size_t>(axis) : std::nullopt;
  }
};

Derivation* Tracer::make(Derivation derivation) {
  derivation.number = all_.size() + 1;
  return &all_.emplace_back(std::move(derivation));
}

bool Tracer::has_size(const Derivation& derivation, const Size& size) {
  if (derivation.size.value() && size.value()) return derivation.size.value() == size.value();
  return sizes_.resolved(derivation.size - size).is(0);
}

Derivation* Tracer::of_int(const Value& value) {
  return value.derivation() != nullptr ? value.derivation()
                                       : make({Derivation::kWritten, nullptr, *value.as<Size>()});
}

Derivation* Tracer::of_tensor(const Value& value, const Node* node) {
  return value.derivation() != nullptr ? value.derivation()
                                       : derive_tensor({nullptr, node}, {}, *value.as<Tensor>());
}

Tracer::Sources Tracer::sources_of(const Traced& step) {
  Sources sources;
  for (size_t i = 0; i < step.operands.size(); ++i) {
    for (const Value& leaf : leaves_in(step.operands[i].value)) {
      if (leaf.is<Tensor>()) {
        sources.tensors.push_back(of_tensor(leaf, nullptr));
      } else if (leaf.is<Size>() && !sources.tensors.empty() && names_an_axis(step, i)) {
        sources.axes.push_back(leaf.plain_integer().value_or(0));
      } else if (leaf.is<Size>()) {
        sources.ints.push_back(of_int(leaf));
      }
    }
  }
  return sources;
}

void Tracer::read(Value& value, const Node& node, const Object& scope) {
  if (value.is<Tensor>()) {
    value.derive(of_tensor(value, &node));
    if (node.is(Node::Kind::kCall)) value.derivation()->given_by = &node;
  }
  if (!value.is<Size>()) return;
  Derivation* old = value.derivation();
  if (old == nullptr || old->node != &node || old->scope != nullptr) {
    value.derive(make({Derivation::kWritten, &node, *value.as<Size>()}));
    if (old != nullptr && old->node != nullptr) value.derivation()->parts = {old};
  }
  value.derivation()->scope = &scope;
  if (node.is(Node::Kind::kAttribute)) value.derivation()->owner = owner_;
  ++evaluations_[&node];
}

bool Tracer::has_run_once(const Node& node) const {
  const auto found = evaluations_.find(&node);
  return found != evaluations_.end() && found->second == 1;
}

void Tracer::pass(const Operand& argument, std::string_view parameter, Span call) {
  Derivation* given = argument.value.is<Size>() ? argument.value.derivation() : nullptr;
  if (given == nullptr || !given->is_in_project() || given->node->span != argument.span ||
      !given->parameter.empty())
    return;
  given->parameter = parameter;
  given->call = call;
}

std::vector<Operand> Tracer::construct(Operands arguments, const Node* call) {
  std::vector<Operand> traced(arguments.begin(), arguments.end());
  for (Operand& argument : traced) {
    if (const auto* size = argument.value.as<Size>();
        size != nullptr && argument.value.derivation() == nullptr)
      argument.value.derive(make({Derivation::kMade, call, *size}));
    for (const Value& leaf : leaves_in(argument.value)) {
      if (leaf.is<Size>() && leaf.derivation() != nullptr)
        leaf.derivation()->is_for_constructor = true;
    }
  }
  return traced;
}

void Tracer::feed(Operands arguments, bool is_whole_model) {
  const auto* tensor = arguments.empty() ? nullptr : arguments[0].value.as<Tensor>();
  const Derivation* input = tensor == nullptr ? nullptr : arguments[0].value.derivation();
  if (input == nullptr || tensor->rank() < 2) return;
  input->parts[0]->is_batch = true;
  if (is_whole_model && tensor->rank() > 2 && is_of_model(*input->parts[2]))
    input->parts[2]->is_generated = true;
}

void Tracer::note_clash(const Size& a, const Size& b) {
  if (is_on()) clashing_ = {a, b};
}

void Tracer::note_window(size_t first_axis, size_t count) {
  if (is_on()) window_ = {first_axis, count};
}

Derivation* Tracer::derive_int(const Traced& step, const Sources& sources, const Size& size) {
  const auto fits = [&](const Derivation* each) {
    return each->node != nullptr && has_size(*each, size);
  };
  if (!sources.tensors.empty()) {
    const Axes& axes = sources.tensors[0]->parts;
    const auto named = sources.named_axis(axes.size());
    const auto found =
        named ? axes.begin() + static_cast<ptrdiff_t>(*named) : std::ranges::find_if(axes, fits);
    if (step.function == nullptr || step.name == "axis_of") return nullptr;
    if (found != axes.end() && fits(*found)) return *found;
    // A size that a library wrote has no place, but is still that one axis.
    const bool is_axis = named && has_size(**found, size);
    return make({Derivation::kMade, step.node, size, is_axis ? Axes{*found} : axes});
  }
  if (std::ranges::none_of(sources.ints,
                           [](const Derivation* each) { return each->node != nullptr; }))
    return nullptr;
  const bool is_arithmetic =
      step.syntax != nullptr && step.syntax->is(Node::Kind::kBinary) && sources.ints.size() == 2;
  // A library's `channels // 1` is still the channels.
  if (const auto same = std::ranges::find_if(sources.ints, fits);
      same != sources.ints.end() && !(is_arithmetic && step.syntax->span.is_in_project()))
    return *same;
  return make({Derivation::kMade, step.node, size, sources.ints, is_arithmetic ? step.name : ""});
}

void Tracer::place_windows(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                           Axes& axes) {
  const auto [first, count] = *window_;
  const Axes& old = sources.tensors[0]->parts;
  for (size_t i = 0; i < count && old.size() == axes.size(); ++i) {
    Derivation* window = make({Derivation::kWindow, step.node, sizes[first + i], {old[first + i]}});
    for (const Operand& setting : step.operands | std::views::drop(2) | std::views::take(3)) {
      const auto each = leaves_in(setting.value);
      const Value& own = each[std::min(i, each.size() - 1)];
      if (own.is<Size>()) window->parts.push_back(of_int(own));
    }
    window->is_side = old[first + i]->is_side = true;
    window->is_generated = old[first + i]->is_generated;
    axes[first + i] = window;
  }
}

// A new axis that is a run of old ones comes from those, even if the reshape spells its size out.
void Tracer::place_reshaped(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                            Axes& axes) {
  const Axes& old = sources.tensors[0]->parts;
  const auto from = boundaries_of(old | std::views::transform(&Derivation::size));
  const auto to = boundaries_of(sizes);
  if (from.size() < 2 || to.size() < 2) return;
  const bool has_open_size =
      std::ranges::any_of(sources.ints, [](const Derivation* each) { return each->size.is(-1); });
  bool is_ragged = false;
  for (size_t i = 0; i < axes.size(); ++i) {
    Axes covered;
    for (size_t j = 0; j < old.size(); ++j) {
      // A map that has shrunk to one pixel still has its part in the features.
      const bool is_pixel = old[j]->is_side && old[j]->size.is(1) && from[j] == to[i + 1];
      if ((from[j] < to[i + 1] || is_pixel) && from[j + 1] > to[i]) covered.push_back(old[j]);
    }
    const bool is_run =
        std::ranges::contains(from, to[i]) && std::ranges::contains(from, to[i + 1]);
    is_ragged = is_ragged || (has_open_size && !is_run && covered.size() > 1);
    if (covered.empty() || (axes[i] != nullptr && (!is_run || from[1] != to[1]))) continue;
    axes[i] = is_run && covered.size() == 1
                  ? covered[0]
                  : make({Derivation::kMade, step.node, sizes[i], std::move(covered)});
  }
  for (size_t i = 0; is_ragged && i < axes.size(); ++i) {
    if (axes[i] == nullptr || std::ranges::contains(old, axes[i])) continue;
    axes[i] = make({Derivation::kWritten, step.node, sizes[i], {axes[i]}});
    axes[i]->is_ragged = true;
  }
}

// By an equal size: at the same place in an operand, or elsewhere in one, or among the ints.
void Tracer::place_rest(const Traced& step, const Sources& sources, std::span<const Size> sizes,
                        Axes& axes) {
  const auto offer = [&](size_t axis, Derivation* source) {
    if (axes[axis] == nullptr && has_size(*source, sizes[axis])) axes[axis] = source;
  };
  const bool is_product = is_one_of(step.name, {"@", "matmul", "mm", "bmm"});
  if (is_product && sources.tensors.size() == 2 && sources.tensors[1]->parts.size() > 1 &&
      !axes.empty())
    offer(axes.size() - 1, sources.tensors[1]->parts.back());
  std::vector<Axes> aligned(axes.size());
  Axes loose;
  for (const Derivation* tensor : sources.tensors) {
    for (size_t i = 0; tensor->parts.size() == axes.size() && i < axes.size(); ++i) {
      offer(i, tensor->parts[i]);
      aligned[i].push_back(tensor->parts[i]);
    }
    loose.append_range(tensor->parts);
  }
  loose.append_range(sources.ints);
  const auto is_taken = [&](Derivation* each) { return std::ranges::contains(axes, each); };
  for (size_t i = 0; i < axes.size(); ++i) {
    const bool is_joined = aligned[i].size() > 1 && sources.named_axis(axes.size()) == i;
    for (Derivation* each : loose) {
      if (!is_joined && !is_taken(each)) offer(i, each);
    }
  }
  std::erase_if(loose, is_taken);
  for (size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] != nullptr) continue;
    const bool stays = !aligned[i].empty() && !is_reshape(step);
    axes[i] = make({Derivation::kMade, step.node, sizes[i], stays ? aligned[i] : loose});
  }
}

Derivation* Tracer::derive_tensor(const Traced& step, const Sources& sources,
                                  const Tensor& tensor) {
  std::vector<Size> sizes;
  for (const Dim dim : tensor.known_axes()) sizes.push_back(sizes_.to_size(dim));
  Axes axes(sizes.size());
  const auto take = [&](size_t axis, Derivation* given) {
    if (given->node != nullptr && has_size(*given, sizes[axis])) axes[axis] = given;
  };
  if (window_ && !sources.tensors.empty()) {
    place_windows(step, sources, sizes, axes);
  } else if (const auto named = sources.named_axis(axes.size());
             named && sources.ints.size() == 1) {
    take(*named, sources.ints[0]);
  } else if (step.function != nullptr && sources.ints.size() == axes.size()) {
    for (size_t i = 0; i < axes.size(); ++i) take(i, sources.ints[i]);
  }
  if (is_reshape(step) && !sources.tensors.empty()) place_reshaped(step, sources, sizes, axes);
  place_rest(step, sources, sizes, axes);
  for (Derivation* axis : axes) axis->is_axis = true;
  Derivation* derivation = make({Derivation::kTensor, step.node, {}, std::move(axes)});
  derivation->inputs.assign(sources.tensors.begin(), sources.tensors.end());
  return derivation;
}

// A shape, a list of sizes, or the pieces of a tensor.
void Tracer::derive_items(const Traced& step, const Sources& sources, std::span<Value> items) {
  const Axes& listed = sources.tensors.empty() ? sources.ints : sources.tensors[0]->parts;
  for (size_t i = 0; i < items.size(); ++i) {
    if (items[i].derivation() != nullptr) continue;
    if (const auto* tensor = items[i].as<Tensor>())
      items[i].derive(derive_tensor(step, sources, *tensor));
    if (const auto* size = items[i].as<Size>();
        size != nullptr && listed.size() == items.size() && has_size(*listed[i], *size))
      items[i].derive(listed[i]);
  }
}

void Tracer::find_clash(const Traced& step, const Sources& sources) {
  clash_.tensors.assign(sources.tensors.begin(), sources.tensors.end());
  if (is_reshape(step)) {
    clash_.new_shape.assign(sources.ints.begin(), sources.ints.end());
    return;
  }
  if (!clashing_) return;
  // Each size, with its operand and its place from the end. Sizes at one place are likeliest.
  std::vector<std::tuple<const Derivation*, size_t, size_t>> places;
  for (size_t i = 0; i < sources.tensors.size(); ++i) {
    const Axes& axes = sources.tensors[i]->parts;
    for (size_t depth = 0; depth < axes.size(); ++depth)
      places.emplace_back(axes[axes.size() - 1 - depth], i, depth);
  }
  for (size_t i = 0; sources.tensors.empty() && i < sources.ints.size(); ++i)
    places.emplace_back(sources.ints[i], i, 0);
  size_t least_gap = SIZE_MAX;
  for (const auto& [a, operand_a, depth_a] : places) {
    if (!has_size(*a, (*clashing_)[0])) continue;
    for (const auto& [b, operand_b, depth_b] : places) {
      const size_t gap = std::max(depth_a, depth_b) - std::min(depth_a, depth_b);
      if (operand_a == operand_b || gap >= least_gap || !has_size(*b, (*clashing_)[1])) continue;
      least_gap = gap;
      clash_.sides = {a, b};
    }
  }
  for (const Derivation* side :
       sources.tensors.empty() ? std::span(clash_.sides) : std::span<const Derivation*>()) {
    const auto holder = std::ranges::find_if(measured_, [&](const Derivation* each) {
      return std::ranges::contains(each->parts, side);
    });
    if (holder != measured_.end()) clash_.tensors.push_back(*holder);
  }
}

void Tracer::follow(const Traced& step, Result<Value>& result) {
  const Value* first = step.operands.empty() ? nullptr : &step.operands[0].value;
  const bool has_tensor = first != nullptr && first->is<Tensor>();
  if (step.syntax != nullptr && step.syntax->is(Node::Kind::kAttribute))
    owner_ = first == nullptr ? nullptr : first->object();
  const bool is_measuring =
      has_tensor && result && (result->is<Size>() || result->items() != nullptr);
  if (is_measuring && first->derivation() != nullptr && !first->as<Tensor>()->is_variable &&
      (measured_.empty() || measured_.front() != first->derivation())) {
    measured_.push_front(first->derivation());
    if (measured_.size() > kMostMeasured) measured_.pop_back();
  }

  if (!result || (clashing_ && result->is<Boolean>() && result->as<Boolean>()->value == true)) {
    if (clashing_) clash_ = {};
    if (clashing_ || (clash_.tensors.empty() && has_tensor)) find_clash(step, sources_of(step));
  } else if (result->derivation() == nullptr && first != nullptr) {
    const auto* items = result->items();
    if (const auto* tensor = result->as<Tensor>()) {
      result->derive(derive_tensor(step, sources_of(step), *tensor));
    } else if (const auto* size = result->as<Size>()) {
      result->derive(derive_int(step, sources_of(step), *size));
    } else if (items != nullptr && items->size() <= kMostItemsTraced &&
               (has_tensor || step.name == "sizes_of")) {
      derive_items(step, sources_of(step), result->object()->contents.values);
    } else if (step.function != nullptr) {
      copy_derivations(*result, *first);
    }
  }
  clashing_.reset();
  window_.reset();
}

}  // namespace tensorspec::check
