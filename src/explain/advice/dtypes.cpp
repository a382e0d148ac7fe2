#include <algorithm>

#include "explain/advice/advisor.h"

namespace tensorspec::explain {
namespace {

void suggest_cast(Advisor& advisor, std::string_view why, std::string_view name, DType to) {
  advisor.say(Cure::kCast, why, code_to_cast(advisor.library, name, to));
}

// Some messages give the operands' dtypes in the operands' order.
std::string name_of_tensor_with(const Advisor& advisor, DType dtype) {
  const auto& stated = advisor.facts.dtypes;
  if (!advisor.says({"cannot compute", "same dtype"}) || stated.size() != 2) return "x";
  const std::string& name = advisor.site.operands[stated[0].dtype == dtype ? 0 : 1];
  return name.empty() ? "x" : name;
}

void advise_on_update(Advisor& advisor, DType result, DType target) {
  const auto make_new = [&] {
    say_not_to_update_in_place(
        advisor, cat("An update in place can't turn ", name_of(target), " into ", name_of(result)));
  };
  if (advisor.site.step.ends_with('=')) make_new();
  if (advisor.is_torch() && advisor.site.step.empty())
    suggest_cast(
        advisor,
        "If this comes from a loss, such as `BCEWithLogitsLoss`, its labels must be floats", "{y}",
        result);
  suggest_cast(advisor, "Convert the target before the update", "{a}", result);
  make_new();
}

// With no clash, the message lists what it takes, or names only what it got.
void advise_on_unsupported(Advisor& advisor) {
  using enum DType;
  if (advisor.says({"must be int", "must be of int", "index tensor"}))
    return suggest_cast(advisor, "This takes integers", "{x}", kInt64);
  suggest_cast(advisor, "Convert the input to a dtype that this takes, which is most often float32",
               "{x}", kFloat32);
}

// The one of two dtypes that should give way.
DType choose_to_convert(const Advisor& advisor, DType given, DType wanted) {
  using enum DType;
  if (is_floating(given) != is_floating(wanted)) return is_floating(given) ? wanted : given;
  if (given == kFloat64 || wanted == kFloat64) return kFloat64;
  return advisor.is_torch() && given == kInt64 ? wanted : given;
}

}  // namespace

void advise_on_dtypes(Advisor& advisor) {
  using enum DType;
  const Site& site = advisor.site;
  if (site.part == Part::kEmbedding && advisor.is_torch())
    return suggest_cast(advisor, "An embedding takes integer ids", "{x}", kInt64);
  if (advisor.says({"indices", "for index"}) || advisor.facts.has_name_with({"indices"}))
    return suggest_cast(advisor, "Indices must be integers", "indices",
                        advisor.library == Library::kTensorFlowJs ? kInt32 : kInt64);
  if (advisor.says({"boolean mask", "boolean tensor", "bitwise", "for mask", "mask must"}))
    return suggest_cast(advisor, "A mask or a condition must hold booleans", "mask", kBool);
  if (site.part == Part::kClassLoss && !advisor.facts.has_name_with({"softmax"}) &&
      (!advisor.finding.dtypes || advisor.says({"long", "int64"})))
    return suggest_cast(advisor, "Class numbers must be int64", "{y}", kInt64);
  if (!advisor.finding.dtypes) return advise_on_unsupported(advisor);
  const auto [given, wanted] = *advisor.finding.dtypes;
  const DType odd = choose_to_convert(advisor, given, wanted);
  const DType other = odd == given ? wanted : given;
  if (site.part == Part::kClassLoss && is_floating(given) && is_floating(wanted))
    return suggest_cast(advisor, "The loss's class weights must have the output's dtype", "weight",
                        other);
  // It is the labels' dtype that is found.
  if (advisor.says({"found dtype"}) && is_floating(wanted))
    return suggest_cast(advisor, "This loss needs labels of the output's dtype", "{y}", wanted);
  if (site.is_loss())
    return suggest_cast(advisor, "This loss needs labels of the output's dtype", "{y}", other);
  if (advisor.says({"output type", "cast ufunc", "output from"}))
    return advise_on_update(advisor, given, wanted);
  const bool is_fixed = advisor.is_model_fixed() ||
                        advisor.says({"cannot cast", "requested dtype", "must be", "should be a"});
  if (is_fixed && !advisor.says({"should be the same"}))
    return suggest_cast(
        advisor,
        cat("This takes only ", name_of(wanted), ", so convert the ", name_of(given), " data"),
        "{x}", wanted);
  const bool is_layer = site.part != Part::kUnknown;
  const std::string name = is_layer ? "{x}" : name_of_tensor_with(advisor, odd);
  const bool has_input_first = is_layer && advisor.says({"same dtype", "input type"});
  if (odd == kFloat64 && has_input_first && advisor.facts.dtypes[0].dtype != odd)
    return suggest_cast(advisor, "The weights are float64, and the input is not. Convert the model",
                        "model", other);
  if (odd == kFloat64)
    return suggest_cast(
        advisor, "The float64 usually comes from NumPy, whose default it is. Convert that data",
        name, other);
  if (odd == kUInt8)
    return suggest_cast(advisor,
                        "The uint8 is probably an image as it was loaded. Convert it, and scale it "
                        "as the model expects",
                        name, other);
  if (is_floating(given) && is_floating(wanted) && advisor.is_torch())
    return advisor.say(Cure::kCast,
                       "The weights and the input have different precisions. Run under "
                       "`torch.autocast`, or convert the input",
                       "{x}.to(next(model.parameters()).dtype)");
  // PyTorch words it alike whether labels aren't integers or a layer's input is.
  if (advisor.says({"expected scalar type long"}) && !is_layer)
    return advisor.say(Cure::kCast,
                       "If these are class numbers or indices, convert them with `.long()`. If "
                       "integer data goes into a layer, convert that with `.float()`");
  suggest_cast(advisor, cat("Convert the ", name_of(odd), " tensor"), name, other);
}

}  // namespace tensorspec::explain
