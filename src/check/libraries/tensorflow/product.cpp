#include "base/text.h"
#include "check/libraries/tensorflow/elementwise.h"
#include "check/libraries/tensorflow/ops.h"
#include "ops/matmul.h"

namespace tensorspec::check::tensorflow {
namespace {

// The one transpose that would make the inner sizes agree, if there is one.
std::string suggest_transpose(const Call& call, const std::array<TensorOperand, 2>& x,
                              const Shape& a, const Shape& b, std::array<bool, 2> flipped) {
  const bool flips_b = ops::matmul(a, ops::transposed(b), ops::Vectors::kRefused).has_value();
  if (!flips_b && !ops::matmul(ops::transposed(a), b, ops::Vectors::kRefused)) return "";
  const std::string option = cat("transpose_", flips_b ? "b" : "a", "=True");
  if (flipped[flips_b ? 1 : 0]) return cat("Did you mean it without ", option, "?");
  if (!call.is_operator()) return cat("Did you mean ", option, "?");
  const std::string code = cat("tf.matmul(", x[0].span, ", ", x[1].span, ", ", option, ")");
  return call.propose({call.span, code, cat("Write ", suggested(code), ".")});
}

std::string suggest_matvec(const Call& call, const std::array<TensorOperand, 2>& x) {
  const bool is_on_the_left = x[0].rank() == 1;
  const auto& [matrix, vector] = is_on_the_left ? std::tie(x[1], x[0]) : std::tie(x[0], x[1]);
  if (matrix.rank() < 2 || vector.rank() != 1 || !call.runtime.is_in_users_code()) return "";
  const std::string code = cat("tf.linalg.matvec(", matrix.span, ", ", vector.span,
                               is_on_the_left ? ", transpose_a=True)" : ")");
  return call.propose({call.span, code, cat("Write ", suggested(code), ".")});
}

}  // namespace

Result<Value> matmul(const Call& call) {
  const auto x = TRY(matching_pair(call, call["a"], call["b"]));
  for (const TensorOperand& operand : x) {
    const Status has_rank = call.require_rank(operand, 2);
    if (!has_rank)
      return fail(has_rank.error().code, has_rank.error().message, suggest_matvec(call, x));
  }
  const std::array flipped = {TRY(call.flag("transpose_a")) || TRY(call.flag("adjoint_a")),
                              TRY(call.flag("transpose_b")) || TRY(call.flag("adjoint_b"))};
  const Shape a = flipped[0] ? ops::transposed(x[0].shape) : x[0].shape;
  const Shape b = flipped[1] ? ops::transposed(x[1].shape) : x[1].shape;
  const auto product = ops::matmul(a, b, ops::Vectors::kRefused);
  if (product) return tensor_of(x[0].dtype, *product);
  call.clash(product.error(), Multiples::kAreNotAssumed);
  const auto& [kind, sizes, places] = product.error();
  const std::string both = cat(x[0].statement(), " and ", x[1].statement());
  if (kind == ops::Mismatch::Kind::kBroadcast)
    return call.mismatch(cat("the axes before the last two do not broadcast: ", both));
  return call.mismatch(cat("the inner sizes are ", to_string(sizes[0]), " and ",
                           to_string(sizes[1]), ", because ", both),
                       suggest_transpose(call, x, a, b, flipped));
}

}  // namespace tensorspec::check::tensorflow
