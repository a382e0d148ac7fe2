#include "explain/wording.h"

namespace tensorspec::explain {
namespace {

using enum Cause;

const char* rule_of(Cause cause) {
  switch (cause) {
    case kBroadcast:
      return "An elementwise operation lines shapes up from the right, and each pair of sizes must "
             "be equal, or one of them 1.";
    case kBroadcastTo:
      return "The value must stretch to the target's shape, and the target cannot grow. Lined up "
             "from the right, each of the value's sizes must be the target's, or 1.";
    case kMatmul:
    case kPairedSizes:
      return "A matrix product pairs each row of the first operand with each column of the second, "
             "as in [n, k] times [k, m], so the paired sizes must be equal.";
    case kFeatures:
      return "A layer's weights fit one number of features, which is fixed when the layer is made "
             "or first called.";
    case kReshape:
      return "A reshape only regroups the elements, so their number must stay the same.";
    case kConcat:
      return "Joined tensors may differ only along the axis that they are joined on.";
    case kStack:
      return "Stacking adds a new axis, so every item must have the same shape.";
    case kChannels:
      return "A convolution's filters are made for one number of input channels.";
    case kWindow:
      return "The window of a convolution or a pooling must fit inside its padded input, and each "
             "stride or pooling makes that input smaller.";
    case kTrailing:
      return "A layer norm's shape must be how its input's shape ends.";
    case kMask:
      return "A mask needs one flag for each position of the axes that it indexes.";
    case kWeights:
      return "Each saved weight must have the shape that the model gives it.";
    case kGgmlWeights:
      return "Each weight must have the shape that the file's own settings give it. llama.cpp "
             "prints the innermost axis first, and pads with ones.";
    case kSamples:
      return "Inputs and labels go together sample by sample, so their first axes must be equally "
             "long.";
    case kRank:
      return "This operation needs a certain number of axes.";
    case kIndex:
      return "Positions count from 0, so an index must be less than the size of its axis.";
    case kAxis:
      return "Axes count from 0, so an axis must be less than the number of axes.";
    case kDType:
      return "This operation takes only certain dtypes, and converts none by itself.";
    case kEqual:
    case kNoneOfOurs:
      break;
  }
  return "These must match exactly; nothing is broadcast here.";
}

std::string describe_mark(const Finding& finding, ops::Place mark) {
  const Dims& dims = finding.operands[mark.operand].dims;
  const bool is_from_right =
      finding.cause == kBroadcast || finding.cause == kBroadcastTo || finding.cause == kTrailing;
  const auto axis = static_cast<int64_t>(mark.axis) - (is_from_right ? std::ssize(dims) : 0);
  return cat("axis ", axis, " of ", to_string(dims), " is ", to_string(dims[mark.axis]));
}

std::string axes(int64_t count) { return cat(count, count == 1 ? " axis" : " axes"); }

std::string describe_amounts(const Finding& finding, int64_t first, int64_t second) {
  const Cause cause = finding.cause;
  if (finding.is_of_ranks && finding.pair)
    return cat(to_string(finding.dims_of(0)), " has ", axes(std::ssize(finding.dims_of(0))),
               ", and ", to_string(finding.dims_of(1)), " has ", finding.dims_of(1).size());
  if (finding.is_of_ranks) return cat(axes(first), first == 1 ? " meets " : " meet ", second);
  if (cause == kReshape) return cat(first, " elements would have to become ", second);
  if (cause == kWindow) return cat("a window of ", second, " meets an input of only ", first);
  if (cause == kIndex) return cat("the index is ", first, ", and the size only ", second);
  if (cause == kAxis) return cat("axis ", first, " is asked for, of only ", second);
  if (cause == kChannels)
    return cat("the input has ", count_of(first, "channel"), ", and the filters take ", second);
  if (cause == kFeatures)
    return cat("the input has ", count_of(first, "feature"), ", and the layer takes ", second);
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
  const char* rule = rule_of(finding.cause);
  if (const auto& types = finding.dtypes)
    return cat(rule, " Here ", name_of((*types)[0]), " meets ", name_of((*types)[1]), ".");
  if (const auto& amounts = finding.amounts)
    return cat(rule, " Here ", describe_amounts(finding, (*amounts)[0], (*amounts)[1]), ".");
  return cat(rule, finding.cause == kReshape ? describe_open_reshape(finding, facts) : "");
}

}  // namespace tensorspec::explain
