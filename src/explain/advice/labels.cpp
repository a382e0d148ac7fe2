// A model's output against its labels.

#include <algorithm>

#include "explain/advice/images.h"
#include "explain/advice/layouts.h"
#include "ops/align.h"

namespace tensorspec::explain {
namespace {

// Which of the pair is the labels.
std::optional<size_t> side_of_labels(const Advisor& advisor) {
  if (advisor.says({"checking target", "checking model target", "logits and labels"})) return 1;
  for (const size_t side : {0, 1}) {
    if (advisor.finding.operands[advisor.operand(side)].follows(
            {"target shape", "labels shape", "target size", "target size torch size", "labels size",
             "y true shape", "target array with shape", "target"}))
      return side;
  }
  const auto& names = advisor.site.operands;
  for (const size_t side : {0, 1}) {
    if (advisor.operand(side) < 2 && advisor.finding.dims_of(side).size() == 1 &&
        is_one_of(names[advisor.operand(side)], {"labels", "y_true"}))
      return side;
  }
  // Keras names neither, and prints the labels first.
  const bool is_keras_loss = advisor.site.is_loss()
                                 ? !advisor.is_torch()
                                 : advisor.says({"shapes @ and @ are incompatible"}) &&
                                       advisor.finding.dims_of(1).size() >= 2;
  return is_keras_loss ? std::optional(0) : std::nullopt;
}

bool has_keras_losses(const Advisor& advisor) {
  return std::ranges::contains(
             std::array{Library::kKeras, Library::kTensorFlow, Library::kTensorFlowJs},
             advisor.library) ||
         advisor.says({"are incompatible"});
}

void say_to_take_class_numbers(Advisor& advisor) {
  advisor.say(Cure::kMatchLabels, has_keras_losses(advisor)
                                      ? "This loss takes class numbers, and the labels look "
                                        "one-hot. Use `categorical_crossentropy`"
                                      : "This takes one class number for each sample. If the "
                                        "labels are one-hot, pass `{y}.argmax(1)`");
}

void say_to_shorten_output(Advisor& advisor, size_t rank) {
  const bool is_torch = advisor.is_torch();
  if (rank == 3)
    advisor.say(Cure::kDropAxis,
                is_torch ? "The output has a result for every step, and the labels one for each "
                           "sequence. Take the last step, as in `out[:, -1]`"
                         : "The output has an axis more than the labels allow. If the last "
                           "recurrent layer has `return_sequences=True`, drop that");
  advisor.say(Cure::kFlatten, cat("The output has axes that the labels lack. Put ",
                                  is_torch ? "`nn.Flatten()`" : "`Flatten()` or a global pooling",
                                  " before the last dense layer"));
}

void offer_units(Advisor& advisor, size_t side, Dim count, std::string_view text) {
  Dims fitted = advisor.finding.dims_of(1 - side);
  fitted.back() = count;
  advisor.offer_or_say(Cure::kResizeLayer, advisor.operand(1 - side), fitted, text);
}

// The labels have one number for each sample, and the output several.
void advise_on_class_numbers(Advisor& advisor, size_t side) {
  const Dim classes = advisor.finding.dims_of(1 - side).back();
  const bool is_binary =
      advisor.site.part == Part::kBinaryLoss || advisor.says({"logits and labels"});
  const auto one_unit = [&] {
    offer_units(advisor, side, Dim(1),
                "If each label is a yes or no, or one quantity, give the last layer 1 unit");
  };
  if (classes.is(2) && (is_binary || advisor.site.part == Part::kUnknown)) one_unit();
  advisor.say(Cure::kMatchLabels,
              advisor.is_torch() ? "This loss wants a value for each class. If the labels are "
                                   "class numbers, use `nn.CrossEntropyLoss`"
              : has_keras_losses(advisor)
                  ? "This loss wants one-hot rows. If the labels are class numbers, use "
                    "`sparse_categorical_crossentropy`, or `to_categorical({y})`"
                  : "The output has several values for each label. If the labels are class "
                    "numbers, make them one-hot, or compare them with the output's `argmax`");
  if (advisor.site.is_loss() || advisor.finding.cause != Cause::kBroadcast) one_unit();
}

// One number of rows is often a multiple of the other, and that tells which axis went into it.
void advise_on_rows(Advisor& advisor, int64_t outputs, int64_t labels) {
  const auto check_reshape = [&] {
    advisor.say(Cure::kReshape,
                "A reshape with -1 as its first size may have changed the batch. Keep the batch, "
                "and let the rest be worked out",
                advisor.is_torch() ? "x.view(x.size(0), -1)" : "");
  };
  // Keras and transformers flatten both sides for the loss.
  const bool is_flattened = !advisor.is_torch() || advisor.site.is_within({"/transformers/"});
  const std::string_view output = advisor.site.output;
  const bool has_row_for_each_step =
      (is_flattened && advisor.is_torch()) ||
      has_any(output.substr(0, output.find('(') + 1), {".view(", ".reshape("});
  if (has_row_for_each_step && outputs > labels) {
    advisor.say(Cure::kMatchSamples,
                "The output has a row for each step of each sample, so the labels need one for "
                "each too, flattened alike");
  } else if (labels > 1 && outputs % labels == 0) {
    if (!advisor.is_torch()) say_to_shorten_output(advisor, 4);
    check_reshape();
  } else if (outputs > 0 && labels % outputs == 0) {
    if (is_flattened) say_to_take_class_numbers(advisor);
    check_reshape();
  }
  advisor.say(Cure::kMatchSamples,
              "The output and the labels have different numbers of rows. Take both from the same "
              "batch, and slice or shift them alike");
  check_reshape();
}

// The height and width of a stack of maps, with or without an axis of classes.
DimSpan sides_of(const Advisor& advisor, DimSpan maps) {
  return advisor.is_torch() ? maps.last(2) : maps.subspan(1, 2);
}

bool advise_on_maps(Advisor& advisor, const Dims& labels, const Dims& output) {
  if (output.size() != 4 || labels.size() < 3 || labels.size() > 4 ||
      std::ranges::equal(sides_of(advisor, labels), sides_of(advisor, output)))
    return false;
  advisor.say(Cure::kResizeData,
              "The output and the labels differ in height or width. Resize one to the other");
  advisor.say(Cure::kResizeLayer,
              "Or pad the convolutions, and undo each pooling, so that the output is as large as "
              "the input");
  return true;
}

void advise_on_longer_labels(Advisor& advisor, const Dims& labels) {
  if (labels.size() == 3 && labels[1] == labels[2])
    advisor.say(Cure::kMatchLabels,
                "The labels seem to have been made one-hot twice. Encode them once");
  advisor.say(Cure::kAddAxis,
              "The labels have an axis that the output lacks. For a result at every step, keep the "
              "recurrent layer's whole sequence");
  advisor.say(Cure::kMatchLabels, "Otherwise give one label for each sample");
}

bool offer_new_layout(Advisor& advisor, size_t side) {
  // A sparse loss wants the output to have one axis more.
  if (advisor.site.part != Part::kClassLoss && offer_to_add_axis(advisor, side, "{y}"))
    offer_to_drop_axis(advisor, 1 - side, "{out}");
  else if (offer_to_drop_axis(advisor, side, "{y}"))
    offer_to_add_axis(advisor, 1 - side, "{out}");
  else
    offer_to_transpose(advisor, 1 - side, "{out}");
  return advisor.has_advice();
}

// Both shapes are stated.
void compare_with_output(Advisor& advisor, size_t side) {
  const Dims& labels = advisor.finding.dims_of(side);
  const Dims& output = advisor.finding.dims_of(1 - side);
  if (labels.empty() || output.empty() || offer_new_layout(advisor, side) ||
      advise_on_maps(advisor, labels, output))
    return;
  if (labels.size() > output.size()) return advise_on_longer_labels(advisor, labels);
  if (output.size() > 2 && labels.size() < output.size()) {
    const bool has_steps = labels.size() + 1 == output.size() && labels.back().exceeds(1);
    const bool labels_each_step = has_steps && labels[1] == output[1];
    if (has_steps && !labels_each_step && advisor.says({"up until the last"}))
      advisor.say(Cure::kResizeData,
                  "The labels and the output have different numbers of steps. Pad, cut or shift "
                  "them alike");
    if (labels_each_step) advise_on_class_numbers(advisor, side);
    return say_to_shorten_output(advisor, output.size());
  }
  // Keras 2 leaves the batch out.
  const bool has_rows = !advisor.says({"when checking"}) || labels.size() > 1;
  if (has_rows && advisor.says({"got input @ target"}) && labels[0].is(1))
    return advisor.say(Cure::kAddAxis, "The output of a single sample lacks its batch axis",
                       "{out}.unsqueeze(0)");
  if (has_rows && !ops::unify(labels[0], output[0]))
    return advise_on_rows(advisor, output[0].size(), labels[0].size());
  if (output.back().exceeds(1) && (labels.size() < output.size() || labels.back().is(1)))
    return advise_on_class_numbers(advisor, side);
  const size_t axis = advisor.is_torch() && output.size() == 4 ? 1 : output.size() - 1;
  if (labels.size() < output.size() || ops::unify(labels[axis], output[axis])) return;
  offer_units(
      advisor, side, labels[axis],
      cat("Give the last layer ", count_of(labels[axis].size(), "output"), ", as the labels have"));
  advisor.say(Cure::kMatchLabels,
              "If the layer is right, the labels are encoded for another number of classes, or "
              "should not be one-hot");
}

// PyTorch's "Expected target size [8, 1000], got [8, 20]" gives the output's shape without its
// axis 1.
void advise_on_axis_of_classes(Advisor& advisor) {
  const Dims& expected = advisor.finding.operands[0].dims;
  const Dims& labels = advisor.finding.operands[1].dims;
  const auto move_classes = [&] {
    advisor.say(Cure::kTranspose,
                "This loss wants the classes on axis 1, and the output seems to have them last",
                "{out}.transpose(1, -1)");
  };
  if (labels.size() < expected.size() || labels.back().is(1)) {
    say_to_shorten_output(advisor, expected.size() + 1);
  } else if (labels.size() > expected.size()) {
    advisor.say(Cure::kDropAxis, "The labels must have no axis of classes", "{y}.squeeze(1)");
  } else if (is_rounding_of(advisor.lesser(), advisor.greater()) ||
             (labels.size() == 3 && expected[1] == expected[2])) {
    advisor.say(Cure::kResizeData,
                "The output and the labels differ in length or in size. Shift, cut or resize one "
                "to the other");
    move_classes();
  } else {
    move_classes();
    advisor.say(Cure::kFlatten, "Or merge the batch and the steps",
                "loss({out}.flatten(0, -2), {y}.flatten())");
  }
}

}  // namespace

void advise_on_labels(Advisor& advisor) {
  const Finding& finding = advisor.finding;
  if (!is_one_of(rule_of(finding.cause).operation, {"equal", "rank", "broadcast"}) ||
      finding.cause == Cause::kSamples || finding.cause == Cause::kFeatures)
    return;
  const bool has_two = finding.operands.size() == 2;
  if (advisor.says({"target batch size", "labels must have the same first"}))
    return advise_on_rows(advisor, advisor.given(), advisor.wanted());
  if (advisor.says({"expected target size"}) && has_two && !finding.operands[1].dims.empty())
    return advise_on_axis_of_classes(advisor);
  if (advisor.says({"spatial targets"}) &&
      (advisor.lesser() == 1 ||
       (finding.operands.size() == 1 && finding.operands[0].dims.size() == 1)))
    return say_to_shorten_output(advisor, 4);
  if (advisor.says({"multi target", "target tensor expected", "spatial targets"})) {
    if (advisor.site.line_names({"hot", "onehot"})) say_to_take_class_numbers(advisor);
    advisor.say(Cure::kDropAxis,
                "This loss takes class numbers with no axis of their own. If the labels have one "
                "of size 1, drop it",
                "{y}.squeeze(1)");
    return say_to_take_class_numbers(advisor);
  }
  if (advisor.says({"checking target"}) && finding.cause == Cause::kRank &&
      !finding.operands.empty())
    return advisor.given() < advisor.wanted()
               ? say_to_shorten_output(advisor, advisor.wanted())
               : advise_on_longer_labels(advisor, finding.operands[0].dims);
  const bool are_alike = has_two && finding.operands[0].dims == finding.operands[1].dims;
  if (advisor.site.part == Part::kClassLoss && are_alike) return say_to_take_class_numbers(advisor);
  if (finding.pair) {
    if (const auto side = side_of_labels(advisor)) compare_with_output(advisor, *side);
  } else if (advisor.site.is_loss() && finding.cause == Cause::kBroadcast &&
             advisor.stated_axis() > 0) {
    advisor.say(Cure::kMatchLabels,
                "This loss compares element by element. If the labels are class numbers, use "
                "`nn.CrossEntropyLoss`");
    advisor.say(Cure::kResizeLayer,
                "Otherwise the model gives {given} values where the labels have {wanted}: change "
                "its last layer");
  }
}

}  // namespace tensorspec::explain
