#include "explain/wording.h"

namespace tensorspec::explain {
namespace {

using enum Cause;

std::string describe_mark(const Finding& finding, ops::Place mark) {
  const Dims& dims = finding.operands[mark.operand].dims;
  const bool is_from_right =
      finding.cause == kBroadcast || finding.cause == kBroadcastTo || finding.cause == kTrailing;
  const auto axis = static_cast<int64_t>(mark.axis) - (is_from_right ? std::ssize(dims) : 0);
  return cat("axis ", axis, " of ", to_string(dims), " is ", to_string(dims[mark.axis]));
}

std::string describe_amounts(const Finding& finding, int64_t first, int64_t second) {
  const Cause cause = finding.cause;
  if (finding.is_of_ranks && finding.pair)
    return cat(to_string(finding.dims_of(0)), " has ", count_axes(std::ssize(finding.dims_of(0))),
               ", and ", to_string(finding.dims_of(1)), " has ", finding.dims_of(1).size());
  if (finding.is_of_ranks) return cat(count_axes(first), first == 1 ? " meets " : " meet ", second);
  if (cause == kReshape) return cat(count_of(first, "element"), " would have to become ", second);
  if (cause == kWindow) return cat("a window of ", second, " meets an input of only ", first);
  if (cause == kIndex) return cat("the index is ", first, ", and the size only ", second);
  if (cause == kAxis) return cat("axis ", first, " is asked for, of only ", second);
  if (cause == kChannels)
    return cat("the input has ", count_of(first, "channel"), ", and the filters take ", second);
  if (cause == kFeatures)
    return cat("the input has ", count_of(first, "feature"), ", and the layer takes ", second);
  if (cause == kInputs) return cat("it is given ", first, ", and takes ", second);
  if (cause == kKeys) return cat("one has ", first, ", and the other ", second);
  if (finding.marks.size() != 2) return cat("one size is ", first, ", and the other ", second);
  return cat(describe_mark(finding, finding.marks[0]), ", but ",
             describe_mark(finding, finding.marks[1]));
}

// A size that is left open can't help if the others don't go into the number of elements.
std::string describe_open_reshape(const Finding& finding, const Facts& facts) {
  if (finding.operands.size() != 1 || facts.numbers.size() != 1) return "";
  Dims rest = finding.operands[0].dims;
  const auto product =
      std::erase(rest, Dim()) == 1 && is_fully_known(rest) ? checked_product(rest) : std::nullopt;
  return product ? cat(" Here ", facts.numbers[0].value, " is not a multiple of ", *product,
                       ", so no size can stand for the -1.")
                 : "";
}

}  // namespace

std::string describe(const Finding& finding, const Facts& facts) {
  const std::string_view rule = rule_of(finding.cause).text;
  if (const auto& types = finding.dtypes)
    return cat(rule, " Here ", name_of((*types)[0]), " meets ", name_of((*types)[1]), ".");
  if (const auto& amounts = finding.amounts)
    return cat(rule, " Here ", describe_amounts(finding, (*amounts)[0], (*amounts)[1]), ".");
  return cat(rule, finding.cause == kReshape ? describe_open_reshape(finding, facts) : "");
}

}  // namespace tensorspec::explain
