#include "broadcast/mismatch.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

constexpr size_t kMaxFixes = 16;

std::vector<int> identity(size_t rank) {
  std::vector<int> axes(rank);
  for (size_t axis = 0; axis < rank; ++axis) axes[axis] = static_cast<int>(axis);
  return axes;
}

// Proposes changes to one of two conflicting operands, and keeps those that work.
class FixFinder {
 public:
  explicit FixFinder(std::span<const Shape> shapes) : trial_(shapes.begin(), shapes.end()) {}

  // From now on, proposals may fit as loosely as this.
  void allow(Fit loosest) { loosest_ = loosest; }

  // [32] against [32, 10] becomes [32, 1]; [b, d] against [b, t, d] becomes [b, 1, d].
  void place(size_t operand, DimSpan own) {
    const auto kind = loosest_ == Fit::kStretching ? Fix::Kind::kPairUp : Fix::Kind::kAddAxes;
    Dims others;
    if (!broadcasts_with(operand, Shape(), others)) return;
    for (const Placement& sources : placements(own, others, loosest_, kMaxFixes))
      rearrange(kind, operand, own, sources);
  }

  // Puts each size where the other shape has it, then tries swapping the last two axes.
  void transpose(size_t operand, DimSpan own, DimSpan other) {
    const size_t rank = own.size();
    if (rank < 2) return;
    std::vector<int> order = identity(rank);
    for (size_t axis = 0; axis < rank; ++axis) {
      if (rank - axis > other.size()) continue;
      size_t from = axis;
      while (from < rank && own[order[from]] != dim_at_depth(other, rank - axis)) ++from;
      for (; from < rank && from > axis; --from) std::swap(order[from], order[from - 1]);
    }
    rearrange(Fix::Kind::kTranspose, operand, own, order);
    order = identity(rank);
    std::swap(order[rank - 1], order[rank - 2]);
    rearrange(Fix::Kind::kTranspose, operand, own, order);
  }

  // [784] against [32, 28, 28] becomes [28, 28].
  void reshape(size_t operand, DimSpan own, DimSpan other) {
    if (!is_fully_known(own) || !checked_product(own)) return;
    for (size_t rank = 1; rank <= other.size(); ++rank) {
      const DimSpan tail = other.last(rank);
      if (is_fully_known(tail) && checked_product(tail) == checked_product(own)) {
        return attempt({Fix::Kind::kReshape, operand, Dims(tail.begin(), tail.end()), {}});
      }
    }
  }

  // The last resort, [n, d] against [m, d] becoming [n, 1, d]: each row meets every other.
  void pair_up(size_t operand, DimSpan own, DimSpan other, size_t depth) {
    if (!fixes_.empty()) return;
    std::vector<int> sources;
    for (size_t axis = 0; axis < own.size(); ++axis) {
      sources.push_back(static_cast<int>(axis));
      if (axis + depth != own.size()) continue;
      for (size_t i = depth; i <= other.size(); ++i) sources.push_back(Fix::kNewAxis);
    }
    rearrange(Fix::Kind::kPairUp, operand, own, sources);
  }

  std::vector<Fix> take() { return std::move(fixes_); }

 private:
  void rearrange(Fix::Kind kind, size_t operand, DimSpan own, const std::vector<int>& sources) {
    Dims shape;
    for (const int source : sources)
      shape.push_back(source == Fix::kNewAxis ? Dim(1) : own[source]);
    attempt({kind, operand, std::move(shape), sources});
  }

  void attempt(Fix fix) {
    const auto same = [&](const Fix& f) {
      return f.operand == fix.operand && f.shape == fix.shape;
    };
    if (fixes_.size() == kMaxFixes || fix.shape.size() > kMaxRank) return;
    if (std::ranges::any_of(fixes_, same)) return;
    Dims dims;
    if (!broadcasts_with(fix.operand, Shape(), dims)) return;
    if (loosest_ == Fit::kExact && rests_on_unknown(fix.shape, dims)) return;
    if (broadcasts_with(fix.operand, fix.shape, dims)) fixes_.push_back(std::move(fix));
  }

  // Tries `shape` in place of an operand. One of unknown rank leaves the operand out.
  bool broadcasts_with(size_t operand, Shape shape, Dims& result) {
    shape.swap(trial_[operand]);
    const bool works = !broadcast_into(trial_, result);
    shape.swap(trial_[operand]);
    return works;
  }

  std::vector<Shape> trial_;
  std::vector<Fix> fixes_;
  Fit loosest_ = Fit::kExact;
};

DimSpan dims_of(const Shape& shape) { return shape ? DimSpan(*shape) : DimSpan(); }

}  // namespace

std::vector<Fix> find_fixes(std::span<const Shape> shapes, Conflict conflict) {
  // The operand of lower rank, else the later one, is the likelier to be at fault.
  size_t suspect = conflict.second;
  size_t partner = conflict.first;
  if (dims_of(shapes[partner]).size() < dims_of(shapes[suspect]).size()) {
    std::swap(suspect, partner);
  }
  const DimSpan lesser = dims_of(shapes[suspect]);
  const DimSpan greater = dims_of(shapes[partner]);
  FixFinder finder(shapes);
  for (const Fit loosest : {Fit::kExact, Fit::kPossible, Fit::kStretching}) {
    finder.allow(loosest);
    finder.place(suspect, lesser);
    finder.place(partner, greater);
    finder.transpose(suspect, lesser, greater);
    finder.transpose(partner, greater, lesser);
    finder.reshape(suspect, lesser, greater);
    finder.reshape(partner, greater, lesser);
  }
  finder.pair_up(partner, greater, lesser, conflict.depth);
  finder.pair_up(suspect, lesser, greater, conflict.depth);
  return finder.take();
}

std::string index_of(const Fix& fix) {
  return cat(
      "[",
      join(fix.sources, ", ", [](int source) { return source == Fix::kNewAxis ? "None" : ":"; }),
      "]");
}

std::string describe_fix(const Fix& fix, DimSpan original) {
  if (fix.kind == Fix::Kind::kPairUp) {
    return cat("If every slice should meet every other, reshape ", to_string(original), " to ",
               to_string(fix.shape), ".");
  }
  const std::string change = cat(to_string(original), " to ", to_string(fix.shape));
  if (fix.kind == Fix::Kind::kAddAxes)
    return cat("Reshape ", change, ", as x", index_of(fix), " does.");
  if (fix.kind == Fix::Kind::kReshape) return cat("Reshape ", change, ".");
  return cat("Transpose ", change, ", with the axes in the order ",
             join(fix.sources, ", ", [](int axis) { return cat(axis); }), ".");
}

std::string describe_conflict(std::span<const Shape> shapes, Conflict conflict) {
  const auto size_in = [&](size_t operand) {
    return to_string(dim_at_depth(dims_of(shapes[operand]), conflict.depth));
  };
  return cat("axis -", conflict.depth, " is ", size_in(conflict.first), " against ",
             size_in(conflict.second));
}

Failure mismatch(std::span<const Shape> shapes, Conflict conflict) {
  const std::vector<Fix> fixes = find_fixes(shapes, conflict);
  return fail(ErrorCode::kShapeMismatch,
              cat("Cannot broadcast ", to_string(shapes[conflict.first]), " with ",
                  to_string(shapes[conflict.second]), ": shapes align from the right, and ",
                  describe_conflict(shapes, conflict), "."),
              fixes.empty() ? "Aligned sizes must be equal, or one of them must be 1."
                            : describe_fix(fixes[0], dims_of(shapes[fixes[0].operand])));
}

Result<Shape> broadcast_shapes(std::span<const Shape> shapes) {
  Dims result;
  if (const auto conflict = broadcast_into(shapes, result)) return mismatch(shapes, *conflict);
  return all_ranked(shapes) ? Shape(std::move(result)) : Shape();
}

}  // namespace tensorspec
