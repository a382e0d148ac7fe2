#include "base/text.h"
#include "broadcast/mismatch.h"
#include "check/ops/elementwise.h"
#include "check/ops/ops.h"

namespace tensorspec::check::ops {
namespace {

struct Matrix {
  Dim rows;
  Dim columns;
  Shape batch;
};

Matrix matrix_of(const TensorOperand& x, bool transposed) {
  if (!x.shape) return {};
  const DimSpan dims = x.dims();
  Matrix matrix{dim_at_depth(dims, 2), dim_at_depth(dims, 1), Dims(dims.begin(), dims.end() - 2)};
  if (transposed) std::swap(matrix.rows, matrix.columns);
  return matrix;
}

// The one transpose that would make the inner sizes agree, if there is one.
std::string suggest_transpose(const Call& call, const std::array<TensorOperand, 2>& x,
                              const Matrix& a, const Matrix& b, std::array<bool, 2> flipped) {
  const bool flips_b = a.columns == b.columns;
  if ((!flips_b && a.rows != b.rows) || !broadcast_shapes(std::array{a.batch, b.batch})) return "";
  const std::string option = cat("transpose_", flips_b ? "b" : "a", "=True");
  if (flipped[flips_b ? 1 : 0]) return cat("Did you mean it without ", option, "?");
  if (!call.is_operator()) return cat("Did you mean ", option, "?");
  return cat("Did you mean ",
             suggested(cat("tf.matmul(", x[0].span, ", ", x[1].span, ", ", option, ")")), "?");
}

}  // namespace

Result<Value> matmul(const Call& call) {
  const auto x = TRY(matching_pair(call, call["a"], call["b"]));
  for (const TensorOperand& operand : x) TRY(call.require_rank(operand, 2));
  const std::array flipped = {TRY(call.flag("transpose_a")) || TRY(call.flag("adjoint_a")),
                              TRY(call.flag("transpose_b")) || TRY(call.flag("adjoint_b"))};
  const Matrix a = matrix_of(x[0], flipped[0]);
  const Matrix b = matrix_of(x[1], flipped[1]);
  const auto both = [&] { return cat(x[0].statement(), " and ", x[1].statement()); };
  if (!unify(a.columns, b.rows)) {
    return call.mismatch(cat("the inner sizes are ", to_string(a.columns), " and ",
                             to_string(b.rows), ", because ", both()),
                         suggest_transpose(call, x, a, b, flipped));
  }
  const std::array batches = {a.batch, b.batch};
  Dims dims;
  if (broadcast_into(batches, dims))
    return call.mismatch(cat("the axes before the last two do not broadcast: ", both()));
  if (!all_ranked(batches)) return Tensor{x[0].dtype, Shape()};
  dims.push_back(a.rows);
  dims.push_back(b.columns);
  return Tensor{x[0].dtype, dims};
}

}  // namespace tensorspec::check::ops
