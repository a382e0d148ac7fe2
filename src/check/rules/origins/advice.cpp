#include "check/rules/origins/advice.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "check/rules/origins/rearranging.h"
#include "check/rules/origins/resizing.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

constexpr size_t kMostLabelsOfASize = 3;
// No run could be afforded for the fixes of a later one.
constexpr size_t kMostDiagnosticsAdvised = 40;

void label_origins(const Site& site, const Derivation& size, std::vector<Label>& labels) {
  const size_t most = labels.size() + kMostLabelsOfASize;
  Derivations pending = {&size};
  for (size_t i = 0; i < pending.size() && i < 4 * kMostLabelsOfASize && labels.size() < most;
       ++i) {
    const Derivation& root = root_of(*pending[i]);
    const bool is_set =
        root.is(Derivation::kWritten) ||
        (root.scope != nullptr && std::ranges::none_of(root.node->span.text(), is_name_start));
    if ((is_set || i == 0) && root.is_in_project() && !site.span.holds(root.node->span) &&
        !std::ranges::contains(labels, root.node->span, &Label::span)) {
      const std::string number = site.sizes().spell(site.sizes().resolved(root.size));
      labels.push_back(
          {root.node->span, !root.parameter.empty()
                                ? cat(backticked(root.parameter), " is set to ", number, " here")
                                : cat(number, is_set ? " is set here" : " comes from here")});
    }
    if (is_set || root.is(Derivation::kWindow)) continue;
    for (const Derivation* part : root.parts) {
      const bool is_factor =
          part->node == nullptr || (root.scope != nullptr && part->parts.empty());
      if (!is_factor && !part->is_side) pending.push_back(part);
    }
  }
}

// The size that a tensor should have is there, on another axis or spread over several. Then the
// tensor needs rearranging, and no size should change.
bool is_misplaced(const Clash& clash, const Derivation& tensor, const Derivation& own,
                  const Derivation& wanted) {
  if (!std::ranges::contains(tensor.parts, &own) || wanted.size.is(1)) return false;
  const bool is_data = !is_of_model(own) && is_of_model(wanted);
  const bool is_second_matrix =
      clash.tensors.size() == 2 && &tensor == clash.tensors[1] && tensor.parts.size() == 2;
  Size item = 1;
  for (const Derivation* axis : tensor.parts) {
    if (axis != tensor.parts[0]) item = item * axis->size;
    if (axis == &own || !(axis->size - wanted.size).is(0)) continue;
    if (&root_of(*axis) == &root_of(wanted) || is_second_matrix || (is_data && own.size.is(1)))
      return true;
    if ((is_data || is_transposed(tensor)) && role_of(*axis) == Role::kWidth) return true;
  }
  return tensor.parts.back() == &own && (item - wanted.size).is(0);
}

// The last axis of images that no window has yet slid over.
bool is_images_width(const Clash& clash, const Derivation& size) {
  return !is_of_model(size) && std::ranges::any_of(clash.tensors, [&](const Derivation* each) {
    return each->parts.size() == 4 && each->parts.back() == &size;
  });
}

// Two tensors start with the same batch, but one has fewer axes, so its batch meets another axis.
bool lacks_axes(const Clash& clash) {
  if (clash.tensors.size() != 2) return false;
  const auto [few, many] = std::minmax(clash.tensors[0], clash.tensors[1], [](auto* a, auto* b) {
    return a->parts.size() < b->parts.size();
  });
  return !few->parts.empty() && few->parts.size() < many->parts.size() &&
         std::ranges::contains(clash.sides, few->parts[0]) &&
         (few->parts[0]->size - many->parts[0]->size).is(0);
}

// A discriminator's features come from the side of what a generator made. Either model may be
// wrong, and we could not name every way to change the first.
bool is_from_other_model(const Derivation& size) {
  return role_of(size) == Role::kWidth &&
         std::ranges::any_of(lineage_of(size), [](const Derivation* each) {
           return each->is_generated && each->is_side;
         });
}

std::vector<Edit> edits_to_equalize(const Tracer& tracer, const Clash& clash) {
  const Derivation* a = clash.sides[0];
  const Derivation* b = clash.sides[1];
  const auto is_misplacing = [&](const Derivation* each) {
    return is_misplaced(clash, *each, *a, *b) || is_misplaced(clash, *each, *b, *a);
  };
  if (!a->size.value() || !b->size.value() || lacks_axes(clash) || is_from_other_model(*a) ||
      std::ranges::any_of(clash.tensors, is_misplacing))
    return {};
  std::vector<Edit> edits;
  // It is usual to fit the second, which is the layer's, to the first.
  for (const auto& [own, other] : {std::pair(b, a), std::pair(a, b)}) {
    const Role role = role_of(*own);
    const Role others =
        is_of_model(*own) && is_images_width(clash, *other) ? Role::kSide : role_of(*other);
    const bool is_data = !is_of_model(*own) && is_of_model(*other);
    // A reshape that has scrambled the axes can be put right, whatever they were.
    const bool is_alike = role == others || (others == Role::kWidth && role == Role::kNothing);
    if (!is_alike || role == Role::kBatch ||
        (is_data && (role != Role::kWidth || is_images_width(clash, *own))))
      continue;
    for (Edit& edit : edits_to_resize(tracer, *own, *other->size.value(), lineage_of(*other))) {
      edit.is_last_resort = is_data;
      edits.push_back(std::move(edit));
    }
  }
  return edits;
}

// For a reshape whose sizes don't hold the elements: one of them changes, or one of the old axes.
std::vector<Edit> edits_to_fill(const Tracer& tracer, const Clash& clash) {
  const std::array<Derivations, 2> shapes = {clash.new_shape,
                                             Derivations(std::from_range, clash.tensors[0]->parts)};
  std::array<Size, 2> counts = {1, 1};
  std::array<Derivations, 2> lineages;
  // With the first size open, the others are to hold one item.
  const bool is_open = shapes[0][0]->size.is(-1);
  for (const size_t side : {0, 1}) {
    for (const Derivation* size : shapes[side] | std::views::drop(is_open ? 1 : 0)) {
      counts[side] = counts[side] * size->size;
      lineages[side].append_range(lineage_of(*size));
    }
  }
  std::vector<Edit> edits;
  for (const size_t side : {0, 1}) {
    for (const Derivation* size : shapes[side] | std::views::drop(1)) {
      const Size scaled = size->size * counts[1 - side];
      const auto value = !counts[side].is(0)
                             ? scaled.divided_exactly(counts[side]).and_then(&Size::value)
                             : std::nullopt;
      if (!value || (side == 1 && (role_of(*size) != Role::kWidth || !is_of_model(*size))))
        continue;
      edits.append_range(
          edits_to_resize(tracer, *size, *value, side == 0 ? lineages[1] : Derivations()));
    }
  }
  return edits;
}

// `fc(x.flatten(1))` cures one use of `x`. Where `x` is made, the same cures them all.
void add_at_source(const Clash& clash, std::vector<Edit>& edits) {
  for (size_t i = edits.size(); i-- > 0 && clash.tensors.size() == 1;) {
    const Node* source = clash.tensors[0]->given_by;
    std::string_view added = edits[i].text;
    if (source == nullptr || edits[i].is_ruled_out || edits[i].span.holds(source->span) ||
        !edits[i].also.empty() || !strip_prefix(added, edits[i].span) || !added.starts_with('.'))
      continue;
    const std::string code = cat(source->span, added);
    edits.push_back({source->span, code, cat("Write ", suggested(code), ".")});
  }
}

bool follows_from_warning(const Report& report, const Clash& clash) {
  const Derivations tensors = tensors_before(clash.tensors, [](const Derivation&) { return true; });
  return std::ranges::any_of(report.diagnostics, [&](const Diagnostic& each) {
    return each.code == DiagnosticCode(WarningCode::kColumnAgainstVector) &&
           std::ranges::any_of(tensors, [&](const Derivation* tensor) {
             return tensor->node != nullptr && tensor->node->span == each.span;
           });
  });
}

}  // namespace

void advise_by_origins(const Site& site, Advice& advice) {
  Tracer& tracer = site.runtime.tracer;
  const Clash clash = tracer.take_clash();
  const bool has_sides = clash.sides[0] != nullptr;
  const bool is_reshape = !clash.new_shape.empty() && !clash.tensors.empty();
  for (const Derivation* size :
       has_sides ? Derivations(std::from_range, clash.sides) : clash.new_shape) {
    label_origins(site, *size, advice.labels);
    for (const Derivation* each : lineage_of(*size)) {
      if (each->is_axis) advice.suspects.push_back(each->number);
    }
  }
  for (size_t i = 1; is_reshape && i < clash.tensors[0]->parts.size(); ++i)
    label_origins(site, *clash.tensors[0]->parts[i], advice.labels);
  if (!has_sides && !clash.tensors.empty()) advice.suspects = {clash.tensors[0]->number};
  if (site.report().diagnostics.size() >= kMostDiagnosticsAdvised) return;

  const bool is_consequence = follows_from_warning(site.report(), clash);
  const bool follows_from_reshape =
      has_sides && std::ranges::any_of(clash.sides, [](const Derivation* side) {
        return role_of(*side) == Role::kNothing;
      });
  for (Edit& edit : advice.fixes)
    edit.is_ruled_out = edit.is_ruled_out || is_consequence || follows_from_reshape ||
                        transposes_a_transpose(edit, clash);
  if (is_consequence) return;
  add_at_source(clash, advice.fixes);
  advice.fixes.insert_range(advice.fixes.begin(),
                            edits_to_rearrange(clash, site.runtime.operation()));
  if (has_sides) advice.fixes.append_range(edits_to_equalize(tracer, clash));
  if (is_reshape) advice.fixes.append_range(edits_to_fill(tracer, clash));
}

}  // namespace tensorspec::check
