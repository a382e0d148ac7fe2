#include "check/rules/slices.h"

#include <algorithm>

#include "base/text.h"
#include "check/values/object.h"

namespace tensorspec::check {
namespace {

Result<Size> read_index(const Value& value) {
  if (const auto size = value.integer()) return *size;
  if (value.is<Unknown>()) return Size();
  const auto* tensor = value.as<Tensor>();
  if (tensor != nullptr && tensor->has_open_dtype) return Size();
  if (tensor != nullptr && is_integer(tensor->dtype) && tensor->rank() == 0)
    return tensor->contents ? tensor->contents->front() : Size();
  const bool may_be_one =
      tensor != nullptr && tensor->library->blurs_scalars && !is_inexact(tensor->dtype) &&
      std::ranges::none_of(tensor->dims(), [](Dim dim) { return dim.exceeds(1); });
  if (may_be_one || object_of(value, Object::kInstance) != nullptr) return Size();
  return fail(
      ErrorCode::kInvalidArgument,
      cat("An index must be an integer, a slice, None or `...`, not ", describe(value), "."),
      tensor != nullptr  ? tensor->library->help_for_many_indices
      : value.is<Real>() ? "In Python, / gives a float; use //."
                         : "");
}

Result<ops::Positions> resolve_index(SizeTable& sizes, const Operand& object, const Value& index,
                                     const Size& length) {
  const Size given = TRY(read_index(index));
  if (const auto position = ops::position_of(sizes, given, length))
    return ops::Positions{*position, 1, 1};
  return fail(
      ErrorCode::kShapeMismatch,
      cat("Index ", sizes.spell(given), " is out of range for a size of ", sizes.spell(length),
          ": ", backticked(object.span), " is ", describe(object.value), "."));
}

}  // namespace

Result<ops::Slice> read_slice(const Object& written) {
  const std::vector<Value>& parts = written.contents.values;
  ops::Slice slice;
  if (!parts[0].is<None>()) slice.start = TRY(read_index(parts[0]));
  if (!parts[1].is<None>()) slice.stop = TRY(read_index(parts[1]));
  if (!parts[2].is<None>()) slice.step = TRY(read_index(parts[2]));
  if (slice.step.is(0))
    return fail(ErrorCode::kInvalidArgument, "The step of a slice cannot be 0.");
  return slice;
}

Result<ops::Positions> resolve_positions(SizeTable& sizes, const Operand& object,
                                         const Value& index, const Size& length) {
  const Object* slice = object_of(index, Object::kSlice);
  return slice != nullptr ? ops::positions_of(sizes, TRY(read_slice(*slice)), length)
                          : resolve_index(sizes, object, index, length);
}

}  // namespace tensorspec::check
