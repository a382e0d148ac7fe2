#include <algorithm>

#include "base/text.h"
#include "broadcast/explain.h"
#include "check/tensorflow/elementwise.h"
#include "explain/library.h"

namespace tensorspec::check {
namespace {

Failure cannot_broadcast(const Site& site, std::span<const TensorOperand> tensors,
                         std::span<const Shape> shapes, Conflict conflict) {
  std::string help;
  for (const Fix& fix : find_fixes(shapes, conflict)) {
    // It would work, but in a program it is seldom what was meant.
    if (fix.kind == Fix::Kind::kPairUp) continue;
    const TensorOperand& operand = tensors[fix.operand];
    const std::string source =
        fix.kind == Fix::Kind::kAddAxes ? operand.grouped() : cat(operand.span);
    help = cat("Did you mean ",
               suggested(explain::code_to_apply(explain::Library::kTensorFlow, source, fix)), "?",
               operand.history.reduced_from && fix.kind == Fix::Kind::kAddAxes
                   ? " Or reduce with keepdims=True."
                   : "");
    break;
  }
  return fail(
      ErrorCode::kShapeMismatch,
      cat("Cannot broadcast in ", backticked(site.span), ": ", tensors[conflict.first].statement(),
          " and ", tensors[conflict.second].statement(), ". Shapes align from the right, and ",
          describe_conflict(shapes, conflict), "."),
      help);
}

// [n, 1] against [n], or [batch, n, 1] against [n], where nobody asked for the 1.
bool is_accidental_outer(const TensorOperand& column, const TensorOperand& vector) {
  if (column.history.ends_in_new_axis || column.rank() <= vector.rank()) return false;
  return is_column_against_vector(column.dims(), vector.dims()) ||
         is_column_against_vector(column.dims().last(vector.rank() + 1), vector.dims());
}

// A reduction meets a tensor shaped like its source, with axes that have slid to the right. That
// is an error unless sizes happen to be equal, as in a square matrix.
bool is_misaligned(const TensorOperand& reduced, const TensorOperand& whole) {
  const auto& source = reduced.history.reduced_from;
  if (!source || whole.history.is_transposed || whole.shape != *source ||
      reduced.rank() >= whole.rank())
    return false;
  const size_t inner_axes = source->size() - 1 - reduced.history.dropped_axis;
  const DimSpan slid = reduced.dims().first(reduced.rank() - std::min(inner_axes, reduced.rank()));
  return std::ranges::any_of(slid, [](Dim dim) { return !dim.is(1); });
}

void warn_if_unmeant(const Site& site, std::span<const Operand> written,
                     std::span<const TensorOperand> tensors, const Shape& result) {
  for (const TensorOperand& a : tensors) {
    for (const TensorOperand& b : tensors) {
      if (is_accidental_outer(a, b)) {
        Fix fix{Fix::Kind::kAddAxes, 0, {}, std::vector(b.rank(), 0)};
        const bool aligns_left = is_column_against_vector(a.dims(), b.dims());
        fix.sources.resize(aligns_left ? a.rank() : b.rank() + 1, Fix::kNewAxis);
        return site.warn(
            "column-against-vector",
            cat(backticked(site.span), " is ", to_string(result), ": both sides stretch, because ",
                a.statement(), " and ", b.statement(), "."),
            cat("Did you mean ",
                suggested(explain::code_to_apply(explain::Library::kTensorFlow, b.grouped(), fix)),
                "?"),
            written);
      }
      if (is_misaligned(a, b)) {
        return site.warn(
            "misaligned-reduction",
            cat(backticked(a.span), " lines up with the wrong axis of ", backticked(b.span),
                ": it lost axis ", a.history.dropped_axis, " of ", to_string(b.shape),
                " in a reduction, and shapes align from the right."),
            "Reduce with keepdims=True.", written);
      }
    }
  }
}

// TensorFlow's rule is for two operands; each of three is taken against the result.
std::optional<std::vector<Axes>> find_gradient_axes(std::span<const Shape> shapes,
                                                    const Shape& result) {
  std::vector<Axes> all;
  for (size_t i = 0; i < shapes.size(); ++i) {
    auto axes = gradient_axes(shapes[i], shapes.size() == 2 ? shapes[1 - i] : result);
    if (!axes) return std::nullopt;
    all.push_back(std::move((*axes)[0]));
  }
  return all;
}

History merge_histories(std::span<const TensorOperand> tensors, const Shape& result) {
  History history;
  for (const TensorOperand& tensor : tensors) {
    if (tensor.history.ends_in_new_axis && result && !result->empty() && result->back().is(1))
      history.ends_in_new_axis = true;
    if (!tensor.history.reduced_from || tensor.shape != result) continue;
    history.reduced_from = tensor.history.reduced_from;
    history.dropped_axis = tensor.history.dropped_axis;
  }
  return history;
}

}  // namespace

void report_broadcast(const Site& site, std::vector<Shape> shapes, const Shape& result) {
  auto axes = find_gradient_axes(shapes, result);
  for (Shape& each : shapes) each = SizeTable::without_quotients(std::move(each));
  site.report().add(Broadcast{site.span, std::move(shapes), SizeTable::without_quotients(result),
                              std::move(axes)});
}

Result<Tensor> broadcast_operands(const Site& site, std::span<const Operand> written,
                                  std::span<const TensorOperand> tensors) {
  std::vector<Shape> shapes;
  for (const TensorOperand& tensor : tensors) shapes.push_back(tensor.shape);
  Dims dims;
  if (const auto conflict = broadcast_into(shapes, dims))
    return cannot_broadcast(site, tensors, shapes, *conflict);
  Shape shape = all_ranked(shapes) ? Shape(std::move(dims)) : Shape();
  warn_if_unmeant(site, written, tensors, shape);

  // A number stretches to anything, so `x * 2` is not worth reporting.
  const auto has_extent = [](const Operand& x) {
    return x.value.is<Tensor>() || x.value.items() != nullptr;
  };
  if (std::ranges::count_if(written, has_extent) > 1)
    report_broadcast(site, std::move(shapes), shape);
  History history = merge_histories(tensors, shape);
  return Tensor{tensors.back().dtype, std::move(shape), std::nullopt, std::move(history)};
}

}  // namespace tensorspec::check
