#include <algorithm>

#include "explain/advice/images.h"
#include "ops/align.h"

namespace tensorspec::explain {
namespace {

// A tensor's number of axes against those that are allowed, as in "3D or 4D". -1 is not stated.
struct Ranks {
  int64_t given = -1;
  int64_t least = -1;
  int64_t most = -1;
  // Its place among the operands, and its shape, if that is stated.
  size_t operand = SIZE_MAX;
  Dims dims;

  [[nodiscard]] bool are_too_many() const {
    if (given < 0) return most == 1;
    // Where the message doesn't say what is allowed, four axes are rarely too few.
    return most < 0 ? given >= 4 : given > most;
  }
};

Ranks read_ranks(const Advisor& advisor) {
  Ranks ranks;
  const auto& operands = advisor.finding.operands;
  if (advisor.says({"same length as input"})) {
    // Keras gives the kernel first.
    ranks = {advisor.wanted(), advisor.given(), advisor.given()};
  } else if (advisor.finding.amounts) {
    ranks = {advisor.given(), advisor.wanted(), advisor.wanted()};
  } else {
    if (!operands.empty()) ranks.given = std::ssize(operands.back().dims);
    for (const StatedNumber& number : advisor.facts.numbers) {
      if (number.follows({"got", "input of dimension"})) {
        ranks.given = number.value;
      } else if (number.role == StatedNumber::Role::kRank || number.after == "or") {
        ranks.least = ranks.least < 0 ? number.value : std::min(ranks.least, number.value);
        ranks.most = std::max(ranks.most, number.value);
      }
    }
  }
  for (size_t operand = 0; operand < operands.size(); ++operand) {
    if (std::ssize(operands[operand].dims) != ranks.given) continue;
    ranks.operand = operand;
    ranks.dims = operands[operand].dims;
  }
  return ranks;
}

void suggest_axis(Advisor& advisor, const Ranks& ranks, std::string_view why, int axis) {
  const std::string code = code_to_add_axis(advisor.library, "{x}", axis);
  const size_t place = axis < 0 ? ranks.dims.size() : std::min<size_t>(axis, ranks.dims.size());
  advisor.offer_or_say(Cure::kAddAxis, ranks.operand, ops::with_axis(ranks.dims, place, Dim(1)),
                       why, code);
}

void mention_other_operation(Advisor& advisor) {
  advisor.say(
      Cure::kChangeOperation,
      "If the data is right, use the layer or the function that is made for its number of axes");
}

void advise_on_too_few(Advisor& advisor, const Ranks& ranks) {
  const Dims& dims = ranks.dims;
  const bool is_torch = advisor.is_torch();
  if (advisor.site.part == Part::kRecurrent) {
    advisor.say(
        Cure::kAddAxis,
        cat("A recurrent layer takes [batch, steps, features]. ",
            is_torch ? "If" : "If another one feeds it, give that one `return_sequences=True`. If",
            " each step is one number, add the axis of features"),
        code_to_add_axis(advisor.library, "{x}", -1));
    return advisor.say(
        Cure::kResizeLayer,
        "Check that the model's input is declared with both its steps and its features");
  }
  if (advisor.site.part == Part::kPool && ranks.given == 2 && !is_torch)
    advisor.say(Cure::kChangeOperation,
                "The input is flat already, so there is nothing to pool. Remove this layer, or the "
                "flattening before it");
  const bool wants_images = ranks.most == 4 && ranks.given == 2;
  if (wants_images && dims.size() == 2 && dims[0] != dims[1]) {
    const int64_t values = dims[1].size();
    const auto side =
        side_of_square(values % 3 == 0 && !side_of_square(values) ? values / 3 : values);
    if (side && *side >= 8)
      advisor.say(Cure::kReshape, cat("Each row looks like a flattened image of ", *side, " × ",
                                      *side, ". Reshape it, with an axis for its channels"));
  }
  const bool has_batch = !dims.empty() && dims[0].unknown();
  const bool lacks_channels =
      dims.size() >= 2 && (has_batch || (is_torch ? dims.front() : dims.back()).exceeds(4));
  if (ranks.given == 1 && ranks.most == 2 && (has_batch || advisor.library == Library::kNumPy))
    suggest_axis(advisor, ranks, "If each sample is one number, make them a column", -1);
  if (lacks_channels || (ranks.given < 0 && advisor.facts.has_name_with({"images"})))
    suggest_axis(advisor, ranks, "If the data has a single channel, add its axis",
                 is_torch ? 1 : -1);
  if (!has_batch)
    suggest_axis(advisor, ranks, "If this is a single sample, give it a batch axis", 0);
  if (ranks.given + 1 < ranks.most && ranks.given >= 0)
    advisor.say(
        Cure::kReshape,
        "Check that the data was not flattened too early, and reshape it if it was stored flat");
  mention_other_operation(advisor);
}

void advise_on_too_many(Advisor& advisor, const Ranks& ranks) {
  const Dims& dims = ranks.dims;
  const bool are_labels = advisor.says({"y should be", "bad input shape"});
  const auto declare_one_sample = [&] {
    if (advisor.library == Library::kKeras || advisor.library == Library::kTensorFlowJs)
      advisor.say(
          Cure::kResizeLayer,
          "Declare the model's input with the shape of one sample, without the number of samples");
  };
  if (dims.size() > 2 && dims[0].unknown() && (dims[1].exceeds(64) || dims[1].unknown()) &&
      dims[1] != dims[2])
    declare_one_sample();
  const auto unit = dims.empty()
                        ? dims.end()
                        : std::find(dims.begin() + (dims[0].is(1) ? 0 : 1), dims.end(), Dim(1));
  if (unit != dims.end()) {
    const auto axis = static_cast<int>(unit - dims.begin());
    const std::string text = cat("Drop the axis of 1 from ", to_string(dims));
    const std::string code = code_to_drop_axis(advisor.library, are_labels ? "{y}" : "{x}", axis);
    advisor.offer_or_say(Cure::kDropAxis, ranks.operand, ops::without_axis(dims, axis), text, code);
  }
  if (are_labels && advisor.site.is_within({"/_ranking.py"}))
    advisor.say(
        Cure::kDropAxis,
        "This takes one score for each sample. Of two classes' probabilities, pass the second's",
        "scores[:, 1]");
  if (are_labels)
    return advisor.say(Cure::kMatchLabels,
                       "This takes one label for each sample. If the labels are one-hot, pass "
                       "`{y}.argmax(axis=1)`");
  if ((dims.empty() || ranks.most == 1) && (ranks.most != 2 || advisor.says({"pic"})) &&
      advisor.site.part != Part::kRecurrent)
    advisor.say(Cure::kDropAxis,
                "There is an axis too many. Squeeze one of size 1, or pick one position of it");
  advisor.say(
      Cure::kFlatten, "Merge the axes that belong together, such as all those of one sample",
      ranks.most == 2 ? code_to_reshape(advisor.library, "{x}",
                                        std::array{Dim(std::string_view("len({x})")), Dim()})
                      : "");
  declare_one_sample();
  mention_other_operation(advisor);
}

}  // namespace

void advise_on_ranks(Advisor& advisor) {
  if (advisor.finding.pair && !advisor.says({"op ", "weight @", "same length as input"}))
    return advise_on_equality(advisor);
  if (advisor.says({"same number of dim", "equal rank", "ranks of"})) {
    const bool is_side_by_side = advisor.site.line_has({"=1", "=-1", ", 1)", ", -1)", "hstack"});
    const std::string name = advisor.name(advisor.given() < advisor.wanted() ? 0 : 1);
    advisor.say(
        Cure::kAddAxis,
        "Give the tensor with fewer axes one of size 1, on the axis that they are joined along",
        advisor.site.step.empty()
            ? ""
            : code_to_add_axis(advisor.library, name, is_side_by_side ? -1 : 0));
    if (!advisor.finding.pair)
      advisor.say(Cure::kDropAxis, "Or squeeze an axis of 1 out of the other");
    return advisor.say_how_to_trace();
  }
  const Ranks ranks = read_ranks(advisor);
  // PyTorch's batch norms say no more than this.
  if (advisor.says({"d input got # d input"}) && ranks.given + 1 != ranks.least)
    advisor.say(Cure::kChangeOperation,
                cat("This norm is made for another number of axes. Use `nn.BatchNorm",
                    std::clamp<int64_t>(ranks.given - 2, 1, 3), "d`"));
  if (advisor.says({"rearrange"}) && ranks.given + 1 != ranks.least)
    advisor.say(Cure::kFixAxis, "Name each of the tensor's axes in the pattern, and no others");
  if (ranks.are_too_many()) return advise_on_too_many(advisor, ranks);
  advise_on_too_few(advisor, ranks);
}

}  // namespace tensorspec::explain
