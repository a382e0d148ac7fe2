// Data against the input that a model declares.

#include "explain/advice/images.h"
#include "explain/advice/layouts.h"

namespace tensorspec::explain {
namespace {

bool fits_a_dataset(const Advisor& advisor) {
  return advisor.site.line_has({".fit("}) && advisor.site.input.empty();
}

void say_to_add_batch(Advisor& advisor) {
  if (fits_a_dataset(advisor))
    return advisor.say(Cure::kAddAxis,
                       "The model gets single samples. Batch the dataset, with `.batch(32)`");
  advisor.say(Cure::kAddAxis, "If this is one sample, give it a batch axis",
              code_to_add_axis(advisor.library, "{x}", 0));
}

// Keras takes one sample's first axis for the batch, and cuts it into batches of 32.
void advise_on_fewer_axes(Advisor& advisor, const Dims& own, const Dims& declared) {
  if (own.empty() || !agree(DimSpan(own).subspan(1), DimSpan(declared).subspan(2))) return;
  const auto declare_one_sample = [&] {
    advisor.say(Cure::kResizeLayer,
                cat("If ", to_string(declared[1]),
                    " is the number of samples, leave it out of the model's input shape"));
  };
  const bool is_image =
      own.size() > 1 && (declared[1] == declared[2] ||
                         (declared.size() == 4 && is_count_of_colours(declared[3].size())));
  const bool may_be_count = own.size() > 1 && own[0] != declared[1] && declared[1].exceeds(1);
  if (may_be_count && !is_image && !advisor.is_model_fixed()) declare_one_sample();
  say_to_add_batch(advisor);
  declare_one_sample();
}

std::string code_to_declare(const Advisor& advisor, DimSpan data) {
  const DimSpan sample = data.subspan(1);
  return advisor.library == Library::kKeras && is_fully_known(sample) &&
                 !advisor.says({"when checking"})
             ? cat("keras.Input(", to_string(sample), ")")
             : "";
}

void advise_on_sizes(Advisor& advisor, size_t side) {
  const Dims& own = advisor.finding.dims_of(side);
  const size_t axis = advisor.finding.marks[0].axis;
  const std::string has = to_string(own[axis]);
  const std::string takes = to_string(advisor.finding.dims_of(1 - side)[axis]);
  const bool are_features = axis + 1 == own.size() && own.size() <= 3;
  const auto change_data = [&] {
    if (are_features)
      say_to_match_features(advisor, advisor.finding.dims_of(1 - side)[axis]);
    else if (axis == 0)
      advisor.say(Cure::kMatchSamples,
                  cat("The model's batch size is fixed, so feed it ", takes, " at a time"));
    else
      advisor.say(
          Cure::kResizeData,
          "If the model is trained already, resize, pad or cut the data to what it was trained on");
  };
  if (advisor.is_model_fixed()) change_data();
  advisor.say(Cure::kResizeLayer,
              cat(are_features ? cat(has, has == "1" ? " feature reaches" : " features reach",
                                     " an input that is declared as ", takes)
                               : cat("The data has ", has, " on axis ", axis,
                                     ", where the model declares ", takes),
                  ". Declare the size that the data has"),
              code_to_declare(advisor, own));
  change_data();
}

// ONNX Runtime and TFLite give an axis and two sizes.
void advise_without_shapes(Advisor& advisor) {
  const auto axis = advisor.stated_axis();
  // With no axis, TFLite's numbers are ranks.
  if (!axis && advisor.given() < advisor.wanted()) return say_to_add_batch(advisor);
  if (!axis)
    return advisor.say(Cure::kDropAxis,
                       "The data has more axes than the model's input. Check that a batch axis was "
                       "not added twice");
  if (axis > 0 && is_count_of_colours(advisor.lesser()) && advisor.greater() > 16)
    advisor.say(Cure::kTranspose,
                "The channels are at the wrong end. Reorder the values themselves, between [batch, "
                "height, width, channels] and [batch, channels, height, width]");
  if (axis > 0 && is_count_of_colours(advisor.given()) && is_count_of_colours(advisor.wanted()))
    say_to_convert_colours(advisor, advisor.given(), advisor.wanted());
  if (axis == 0)
    advisor.say(Cure::kMatchSamples,
                "The model's batch size is fixed, so feed it {wanted} at a time");
  else
    advisor.say(Cure::kResizeData,
                "The model takes {wanted} on this axis, and the data has {given}. Resize an image, "
                "or pad or cut a sequence");
  advisor.say(Cure::kResizeLayer, "Or export the model again, with that axis dynamic");
}

}  // namespace

void advise_on_input(Advisor& advisor) {
  if (!advisor.finding.pair) return advise_without_shapes(advisor);
  const size_t side = advisor.finding.operands[advisor.operand(0)].is_expected ? 1 : 0;
  const Dims& own = advisor.finding.dims_of(side);
  const Dims& declared = advisor.finding.dims_of(1 - side);
  if (own.empty() || declared.empty()) return;
  // Keras 2 leaves the batch out.
  if (declared.size() == 1 && own.size() == 1) {
    if (own[0].is(1)) say_to_add_batch(advisor);
    if (!advisor.finding.marks.empty()) advise_on_sizes(advisor, side);
    return;
  }
  if (!fits_a_dataset(advisor) || !agree(own, DimSpan(declared).subspan(1)))
    offer_to_add_axis(advisor, side, "{x}");
  offer_to_drop_axis(advisor, side, "{x}");
  if (!advisor.has_advice()) offer_to_regroup(advisor, side, "{x}");
  if (own.size() + 1 == declared.size()) advise_on_fewer_axes(advisor, own, declared);
  if (own.size() == declared.size() + 1 && agree(DimSpan(own).subspan(1), declared) &&
      !advisor.has_advice())
    advisor.say(Cure::kDropAxis, "The data seems to be batched twice. Batch it once");
  if (own.size() == 2 && declared.size() == 2 && own[1].is(1) && !own[0].is(1))
    say_to_add_batch(advisor);
  offer_to_transpose(advisor, side, "{x}");
  advise_on_images(advisor, side);
  if (own.size() == declared.size() && !advisor.finding.marks.empty())
    return advise_on_sizes(advisor, side);
  advisor.say(Cure::kResizeLayer,
              "Declare the model's input with the shape of one sample, without the batch");
  advisor.say(Cure::kReshape, cat("Or bring the data into the shape ", to_string(declared)));
}

}  // namespace tensorspec::explain
