#include "explain/advice/advisor.h"

#include <algorithm>

#include "ops/align.h"
#include "ops/matmul.h"

namespace tensorspec::explain {
namespace {

constexpr size_t kMostAdvice = 3;

// TensorFlow.js has Keras's layers and losses, under other spellings.
constexpr auto kTensorFlowJsTerms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"return_sequences=True", "returnSequences: true"},
    {"sparse_categorical_crossentropy", "sparseCategoricalCrossentropy"},
    {"categorical_crossentropy", "categoricalCrossentropy"},
    {"to_categorical({y})", "tf.oneHot(y, classes)"},
    {"Flatten()", "tf.layers.flatten()"},
    {"padding=", "padding: "},
    {"len({x})", "x.shape[0]"},
});

std::string or_else(const std::string& name, std::string_view plain) {
  return name.empty() ? std::string(plain) : name;
}

}  // namespace

std::vector<Advice> Advisor::advise() {
  advise_on_emptiness(*this);
  if (!has_advice()) advise_by_tips(*this);
  if (has_advice()) return std::move(advice_);
  advise_on_labels(*this);
  // Outside a loss, only a name says that these are labels.
  if (!has_advice() || (finding.cause == Cause::kBroadcast && !site.is_loss())) advise_by_cause();
  if (!has_advice()) say_how_to_trace();
  return std::move(advice_);
}

void Advisor::advise_by_cause() {
  switch (finding.cause) {
    using enum Cause;
    case kBroadcast:
      return advise_on_broadcast(*this);
    case kBroadcastTo:
      return advise_on_assignment(*this);
    case kMatmul:
    case kPairedSizes:
      return advise_on_product(*this);
    case kFeatures:
      return advise_on_features(*this);
    case kChannels:
      return advise_on_channels(*this);
    case kWindow:
      return advise_on_window(*this);
    case kTrailing:
      return advise_on_norm(*this);
    case kReshape:
      return advise_on_reshape(*this);
    case kConcat:
      return advise_on_concat(*this);
    case kStack:
      return advise_on_stack(*this);
    case kEqual:
      return advise_on_equality(*this);
    case kMask:
    case kSamples:
      return advise_on_samples(*this);
    case kWeights:
    case kGgmlWeights:
      return advise_on_weights(*this);
    case kKeys:
      return advise_on_keys(*this);
    case kRank:
      return advise_on_ranks(*this);
    case kIndex:
      return advise_on_index(*this);
    case kAxis:
      return advise_on_axis(*this);
    case kDType:
      return advise_on_dtypes(*this);
    case kDevice:
      return advise_on_devices(*this);
    // The tips settle the others.
    default:
      return;
  }
}

void Advisor::say(Cure cure, std::string_view text, std::string_view code) {
  if (advice_.size() < kMostAdvice && !std::ranges::contains(advice_, cure, &Advice::cure))
    advice_.push_back({cure, sentence(text, code)});
}

bool Advisor::offer(Cure cure, size_t operand, Dims shape, std::string_view text,
                    std::string_view code) {
  // An axis may fit in several places, and only the user knows which is right.
  const bool is_repeat =
      cure != Cure::kAddAxis && std::ranges::contains(advice_, cure, &Advice::cure);
  if (advice_.size() == kMostAdvice || is_repeat || !would_fix(operand, shape)) return false;
  advice_.push_back({cure, sentence(text, code), operand, std::move(shape)});
  return true;
}

void Advisor::offer_or_say(Cure cure, size_t operand, Dims shape, std::string_view text,
                           std::string_view code) {
  if (!offer(cure, operand, std::move(shape), text, code)) say(cure, text, code);
}

void Advisor::say_how_to_trace() {
  const bool has_names = !site.operands[0].empty() && !site.operands[1].empty();
  const bool has_sizes = finding.amounts && !finding.is_of_ranks;
  say(Cure::kMatchSizes,
      cat("Print ", has_names ? "`{a}.shape` and `{b}.shape`" : "the shapes",
          " at the line that failed, and follow ",
          has_sizes ? "the {given} and the {wanted}" : "the sizes that differ",
          " back to where each is set. One of the two must be made to suit the other"));
}

std::optional<int64_t> Advisor::stated_axis() const {
  const auto axis =
      std::ranges::find(facts.numbers, StatedNumber::Role::kAxis, &StatedNumber::role);
  return axis == facts.numbers.end() ? std::nullopt : std::optional(axis->value);
}

std::string Advisor::name(size_t side) const {
  // An assignment has its target first, and the rule has the value first.
  const bool is_assignment = finding.cause == Cause::kBroadcastTo && site.step.ends_with('=');
  const size_t place = is_assignment ? 1 - side : operand(side);
  const bool is_ordered = is_assignment || finding.cause != Cause::kBroadcastTo;
  return is_ordered && place < 2 ? or_else(site.operands[place], "x") : "x";
}

bool Advisor::is_model_fixed() const {
  return site.line_has({".predict", ".transform("}) ||
         says({"ortrun", "onnxruntime", "cannot set tensor"});
}

std::string Advisor::filled(std::string_view text) const {
  std::vector<std::pair<std::string_view, std::string>> values = {
      {"{given}", cat(given())},
      {"{wanted}", cat(wanted())},
      {"{x}", or_else(site.input, "x")},
      {"{y}", or_else(site.labels, "y")},
      {"{out}", or_else(site.output, "output")},
      {"{a}", or_else(site.operands[0], "a")},
      {"{b}", or_else(site.operands[1], "b")},
      {"{layer}", site.layer.empty() ? "the layer" : cat("`", site.layer, "`")},
  };
  if (library == Library::kTensorFlowJs)
    values.insert(values.end(), kTensorFlowJsTerms.begin(), kTensorFlowJsTerms.end());
  std::string out;
  while (!text.empty()) {
    const auto value = std::ranges::find_if(
        values, [&](const auto& each) { return text.starts_with(each.first); });
    out += value == values.end() ? text.substr(0, 1) : value->second;
    text.remove_prefix(value == values.end() ? 1 : value->first.size());
  }
  return with_singulars(std::move(out));
}

std::string Advisor::sentence(std::string_view text, std::string_view code) const {
  std::string out = filled(code.empty() ? cat(text, ".") : cat(text, ": `", code, "`."));
  out[0] = to_upper(out[0]);
  return out;
}

bool Advisor::would_fix(size_t operand, const Dims& shape) const {
  if (operand >= finding.operands.size() || shape == finding.operands[operand].dims) return false;
  std::vector<Shape> shapes;
  shapes.reserve(finding.operands.size());
  for (const StatedShape& each : finding.operands) shapes.push_back(without_names(each.dims));
  shapes[operand] = without_names(shape);
  if (finding.cause == Cause::kReshape)
    return is_fully_known(shape) && checked_product(shape) == given();
  if (finding.cause == Cause::kChannels || finding.cause == Cause::kFeatures) {
    const auto mark = std::ranges::find(finding.marks, operand, &ops::Place::operand);
    return mark != finding.marks.end() && mark->axis < shape.size() &&
           shape[mark->axis].is(wanted());
  }
  const bool is_stated_rank =
      finding.cause == Cause::kRank && (!finding.pair || facts.says({"weight @"}));
  if (is_stated_rank || !finding.pair)
    return is_stated_rank && finding.amounts && std::ssize(shape) == wanted();
  const std::array pair = {shapes[this->operand(0)], shapes[this->operand(1)]};
  switch (finding.cause) {
    case Cause::kBroadcast:
      return ops::broadcast(shapes).has_value();
    case Cause::kBroadcastTo:
      return ops::broadcast_to(pair[0], pair[1]).has_value();
    case Cause::kMatmul:
      return ops::matmul(pair[0], pair[1], ops::Vectors::kPromoted).has_value();
    default:
      return ops::same_shape(pair).has_value();
  }
}

}  // namespace tensorspec::explain
