// What the libraries' own Python is built on.

#include <algorithm>

#include "base/limits.h"
#include "check/libraries/arrays/devices.h"
#include "check/libraries/arrays/rules.h"
#include "check/rules/broadcasting.h"
#include "check/rules/open_ranks.h"
#include "check/rules/strides.h"
#include "check/values/numbers.h"
#include "check/values/texts.h"

namespace tensorspec::check::arrays {
namespace {

using namespace takes;  // NOLINT(google-build-using-namespace)

Result<Value> make(const Call& call) {
  const TensorOperand like = TRY(call.input());
  const DType type = TRY(call.dtype("dtype", like.dtype));
  return call.has("shape") ? like.with(type, TRY(call.shape("shape"))) : like.as(type);
}

Result<Value> variable(const Call& call) {
  using enum Variables::Kind;
  const std::string_view name = call[0].value.text().value_or("");
  const bool may_be_one = is_one_of(name, {"", "channels", "columns"});
  return call.runtime.variables.make(call, name,
                                     name == "batch" ? kBatch
                                     : may_be_one    ? kAny
                                                     : kOfData);
}

Result<Value> some_tensor(const Call& call) {
  Tensor tensor = Tensor::of(call.library());
  if (call.has("shape")) tensor.shape = TRY(call.shape("shape"));
  if (call.has("dtype")) tensor = tensor.as(TRY(call.dtype("dtype", std::nullopt)));
  const std::string_view why = call["why"].value.text().value_or("");
  if (why.empty()) return tensor;
  const Loss* cause = call.lose(Loss::kSkipped, cat(why));
  call.report().notes.insert(cause);
  return Value(std::move(tensor)).because(cause);
}

// With one more axis, at the end.
Result<Value> appended(const Call& call) {
  const TensorOperand x = TRY(call.input());
  Dims axes = x.known_axes();
  axes.push_back(call.sizes().to_dim(TRY(call.size("size"))));
  Tensor result = x.as(TRY(call.dtype("dtype", x.dtype))).with_axes(std::move(axes));
  result.layout = {};
  return result;
}

// With another size along one axis: as a new tensor, or for `narrowed`, as a view.
Result<Value> resized(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const int64_t given = TRY(call.integer("axis", 0));
  Shape shape = x.shape;
  if (!shape && (given >= 0 || -given > static_cast<int64_t>(kMaxRank))) return x.with(shape);
  TRY(call.require_rank(x, 1));
  const auto sizes = TRY(call.shape("size"));
  const Dim size = sizes && sizes->size() == 1 ? sizes->front() : Dim();
  if (!shape) {
    Dims last = x.last_axes;
    if (-given > std::ssize(last)) last.insert(last.begin(), -given - last.size(), Dim());
    last[last.size() + given] = size;
    return x.with_axes(std::move(last));
  }
  (*shape)[TRY(call.axis_of(x, given))] = size;
  if (call.name() == "narrowed")
    return strided(call.sizes(), x, *shape, strides_of(call.sizes(), x));
  Tensor result = x.with(shape);
  result.layout = {x.layout.is_contiguous || given == -1};
  return result;
}

Result<Value> axis(const Call& call) {
  const TensorOperand x = TRY(call.input());
  const int64_t given = TRY(call.integer("axis", 0));
  if (!x.shape) return Size();
  return Size(static_cast<int64_t>(TRY(call.axis_of(x, given, TRY(call.integer("added", 0))))));
}

// A tensor's sizes as integers, where TensorFlow's `x.shape` may have None.
Result<Value> dims(const Call& call) {
  const TensorOperand x = TRY(call.input());
  if (!x.shape) return call.heap().open_sequence(Object::kTuple, {Size()});
  Contents contents;
  for (const Dim dim : x.dims()) contents.values.emplace_back(call.sizes().to_size(dim));
  return call.heap().make(Object::kTuple, std::move(contents));
}

Result<Value> sizes(const Call& call) {
  const auto list = TRY(call.size_list("sizes"));
  if (!list) return call.heap().open_sequence(Object::kTuple, {Size()});
  return call.heap().sequence(Object::kTuple, {list->begin(), list->end()});
}

// Whether it is a tensor's `shape`, and not only a tuple like it.
Result<Value> is_shape(const Call& call) {
  return Boolean{call[0].value.items() != nullptr && call[0].value.object()->name == "shape"};
}

// Whether two sizes, or two lists of sizes, may be unequal. The caller then fails.
Result<Value> differ(const Call& call) {
  const auto [a, b] = std::array{TRY(call.size_list("a")), TRY(call.size_list("b"))};
  if (!a || !b || a->size() != b->size()) return Boolean{a && b};
  for (size_t i = 0; i < a->size(); ++i) {
    if (call.sizes().differ((*a)[i], (*b)[i]) && !call.clash((*a)[i], (*b)[i]))
      return Boolean{true};
  }
  return Boolean{false};
}

Result<Value> require_rank(const Call& call) {
  const int64_t least = TRY(call.integer("least", 0));
  const size_t most = call.has("most") ? TRY(call.integer("most", 0)) : SIZE_MAX;
  const TensorOperand x = TRY(call.input());
  TRY(call.require_rank(x, least, most));
  if (!x.shape && std::cmp_equal(least, most) && most <= kMaxRank)
    TRY(close_rank(call, call[0], std::vector<std::string_view>(most)));
  return None{};
}

// Of the same dtype as another tensor, or of a kind.
Result<Value> require_dtype(const Call& call) {
  if (const auto* other = call[1].value.as<Tensor>()) {
    const auto* given = call[0].value.as<Tensor>();
    if (other->has_open_dtype) return None{};
    if (given != nullptr && given->library == other->library && given->has_open_dtype) {
      Tensor settled = *given;
      settled.dtype = other->dtype;
      settled.has_open_dtype = false;
      if (!call.runtime.modes.is_autocasting) call.heap().refinements.add(call[0].value, settled);
      return None{};
    }
    if (given != nullptr && given->library == other->library && given->dtype == other->dtype)
      return None{};
    const TensorOperand x{TRY(other->library->rules.convert(call, call[0], std::nullopt)),
                          call[0].span};
    TRY(require_same_dtype(call, x, {*other, call[1].span}));
    return None{};
  }
  const TensorOperand x = TRY(call.input());
  static constexpr DTypeSet kLongs{"int64", [](DType t) { return t == DType::kInt64; }};
  for (const DTypeSet* kind :
       {&kFloats, &kInexact, &kIntegers, &kIndices, &kLongs, &kBools, &kComplex, &kReals, &kOrdered,
        &kBits, &kNumbers, &kWide, &kWideReals, &kSigned}) {
    if (call[1].value.text() == kind->description) TRY(call.require_dtype(x, *kind));
  }
  return None{};
}

std::string put_into_words(const Call& call, const Operand& operand) {
  if (const auto* tensor = operand.value.as<Tensor>())
    return TensorOperand{*tensor, operand.span}.statement();
  if (const auto* size = operand.value.as<Size>()) return call.sizes().spell(*size);
  if (const auto* items = operand.value.items(); items != nullptr && items->size() <= kMaxContents)
    return cat("[",
               join(*items, ", ",
                    [&](const Value& item) {
                      return call.sizes().spell(item.integer().value_or(Size()));
                    }),
               "]");
  return text_of(operand.value).value_or("?");
}

// Fails with a message that follows the name of what the user called, and has `{}` for each value.
Result<Value> refuse(const Call& call) {
  std::string message = cat(call.title(), " ");
  std::string_view rest = call["message"].value.text().value_or("");
  for (const Operand& value : call.rest()) {
    const size_t gap = std::min(rest.find("{}"), rest.size());
    message += cat(rest.substr(0, gap), put_into_words(call, value));
    rest.remove_prefix(std::min(gap + 2, rest.size()));
  }
  return fail(call.name() == "mismatch" ? ErrorCode::kShapeMismatch : ErrorCode::kInvalidArgument,
              with_singulars(cat(message, rest, ".")), call["help"].value.text().value_or(""));
}

// For the error that follows: a fix that appends this code to an operand.
Result<Value> propose(const Call& call) {
  const TensorOperand x = TRY(call.input());
  call.advice().fixes.push_back(
      x.rewritten(cat(x.grouped(), call["code"].value.text().value_or(""))));
  return None{};
}

// The result of an elementwise function of all these operands, bar any that are None.
Result<Value> broadcast(const Call& call) {
  std::vector<Element> elements;
  for (const Operand& operand : call.rest()) {
    if (!operand.value.is<None>()) elements.push_back(TRY(element_of(call, operand)));
  }
  if (elements.empty()) return Unknown{};
  const std::vector<TensorOperand> tensors(elements.begin(), elements.end());
  Tensor result = TRY(broadcast_operands(call, call.rest(), tensors));
  result.dtype = TRY(promote(call, elements));
  if (call.name() == "compare" && tensors.size() == 2)
    warn_if_both_stretch(call, call.rest(), std::span(tensors).first<2>(), result.shape);
  return placed_operator(call, call.rest(), std::move(result));
}

Result<Value> in_place(const Call& call) {
  TRY(call.input());
  const auto* result = call["result"].value.as<Tensor>();
  return result == nullptr ? call.heap().overwrite(call[0].value) : store(call, call[0], *result);
}

// The tensor is from now on the other, wherever it is held.
Result<Value> become(const Call& call) {
  const TensorOperand old = TRY(call.input());
  Value changed = call["other"].value;
  if (const auto* other = changed.as<Tensor>()) {
    Tensor copy = *other;
    copy.is_variable = old.is_variable;
    copy.needs_gradient = old.needs_gradient;
    changed = std::move(copy);
  }
  call.heap().replace(call[0].value, changed);
  return changed;
}

Result<Value> marked(const Call& call) {
  Tensor x = TRY(call.input());
  if (call.name() == "scrambled") x.layout = {false};
  x.is_variable = call.name() == "as_parameter";
  x.may_be_moved_weight = false;
  x.needs_gradient = x.is_variable && !x.has_open_dtype && is_inexact(x.dtype);
  x.contents.reset();
  return x;
}

Result<Value> with_unfit_target(const Call& call) {
  Tensor loss = TRY(call.input());
  loss.history.unfit_target = TRY(call.dtype("dtype", std::nullopt));
  return loss;
}

Result<Value> require_gradient(const Call& call) {
  const auto dtype = TRY(call.input()).history.unfit_target;
  if (!dtype) return None{};
  return fail(ErrorCode::kDTypeMismatch,
              cat("This loss has no gradient, because its input is float32 and its target is ",
                  name_of(*dtype), "."),
              dtype == DType::kInt64 ? "For class numbers, use another loss, such as "
                                       "`nn.CrossEntropyLoss`. Otherwise, cast the target."
                                     : "Cast the target to float32.");
}

// The tensor, with elements that are spread at random from `first` up to `stop`.
Result<Value> with_classes(const Call& call) {
  constexpr int64_t kMost = 100'000;
  Tensor x = TRY(call.input());
  const int64_t first = call["first"].value.plain_integer().value_or(-1);
  const int64_t stop = call["stop"].value.plain_integer().value_or(-1);
  if (first >= 0 && first < stop && stop <= kMost)
    x.classes = Classes{static_cast<int32_t>(first), static_cast<int32_t>(stop - first),
                        call["all_occur"].value.plain_integer() == 1};
  return x;
}

// The range of the numbers that are sure to be in it, with no others; or None.
Result<Value> classes_in(const Call& call) {
  const auto* x = call[0].value.as<Tensor>();
  const auto classes =
      x == nullptr ? std::nullopt : x->sure_classes(call["reaching"].value.plain_integer());
  if (!classes) return None{};
  return call.heap().make(
      Object::kRange,
      {.values = {Size(classes->first), Size(classes->first + classes->count), Size(1)}});
}

// The user's name for a tensor, in backticks; or else the words given.
Result<Value> users_name(const Call& call) {
  return call[0].span.is_in_project() ? call.heap().text(backticked(call[0].span)) : call[1].value;
}

Result<Value> item(const Call& call) {
  const TensorOperand x = TRY(call.input());
  if (std::ranges::any_of(x.dims(), [](Dim dim) { return !unify(dim, Dim(1)); }))
    return call.mismatch(cat("it needs exactly one element, but ", x.statement()));
  Tensor scalar = x;
  scalar.shape = Dims();
  return python_scalar(scalar);
}

Result<Value> set_mode(const Call& call) {
  Modes& modes = call.runtime.modes;
  modes.default_float = TRY(call.dtype("default_float", modes.default_float));
  if (call.has("autocast")) modes.is_autocasting = call["autocast"].value.plain_integer() != 0;
  if (call.has("autocast") && modes.is_autocasting)
    call.lose(Loss::kAssumption, "Dtypes are shown as they would be without autocast.");
  return None{};
}

// clang-format off
const Function kHelpers[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules or types, names, parameters, dtypes and rule.
    {{"_tensors"}, {"make"},                      {"like", "shape?", "dtype?"}, kAny, make},
    {{"_tensors"}, {"resized", "narrowed"},       {"x", "axis", "size"},        kAny, resized},
    {{"_tensors"}, {"appended"},                  {"x", "size", "dtype?"},      kAny, appended},
    {{"_tensors"}, {"some_tensor"},               {"like", "shape?", "dtype?", "why?"}, kAny, some_tensor},
    {{"_tensors"}, {"variable"},                  {"name"},                     kAny, variable},
    {{"_tensors"}, {"as_parameter", "scrambled"}, {"x"},                        kAny, marked},
    {{"_tensors"}, {"broadcast", "compare"},      {"operands*"},                kAny, broadcast},
    {{"_tensors"}, {"select"},                    {"condition", "x", "y"},      kAny, where},
    {{"_tensors"}, {"slide"},                     {"x", "count", "kernel_size", "stride", "padding", "dilation", "ceil_mode?", "first_axis?"}, kAny, slide},
    {{"_tensors"}, {"in_place"},                  {"x", "result?"},             kAny, in_place},
    {{"_tensors"}, {"become"},                    {"x", "other"},               kAny, become},
    {{"_tensors"}, {"with_classes"},              {"x", "first", "stop", "all_occur?"}, kAny, with_classes},
    {{"_tensors"}, {"with_unfit_target"},         {"loss", "dtype"},            kAny, with_unfit_target},
    {{"_tensors"}, {"require_gradient"},          {"loss"},                     kAny, require_gradient},
    {{"_tensors"}, {"classes_in"},                {"x", "reaching?"},           kAny, classes_in},

    {{"_tensors"}, {"size"},     {"x", "axis"},                   kAny, size},
    {{"_tensors"}, {"axis_of"},  {"x", "axis", "added?"},         kAny, axis},
    {{"_tensors"}, {"dims"},     {"x"},                           kAny, dims},
    {{"_tensors"}, {"sizes_of"}, {"sizes*"},                      kAny, sizes},
    {{"_tensors", "torch.Tensor"}, {"item"}, {"x", "index!"}, kAny, item},
    {{"_tensors"}, {"set_mode"}, {"default_float?", "autocast?"}, kAny, set_mode},

    {{"_tensors"}, {"is_shape"},            {"value"},                       kAny, is_shape},
    {{"_tensors"}, {"differ"},              {"a", "b"},                      kAny, differ},
    {{"_tensors"}, {"require_rank"},        {"x", "least", "most?"},         kAny, require_rank},
    {{"_tensors"}, {"require_dtype"},       {"x", "wanted"},                 kAny, require_dtype},
    {{"_tensors"}, {"users_name"},          {"x", "otherwise"},              kAny, users_name},
    {{"_tensors"}, {"propose"},             {"x", "code"},                   kAny, propose},
    {{"_tensors"}, {"mismatch", "invalid"}, {"message", "values*", "help?"}, kAny, refuse},
};
// clang-format on

const Registration kRegistration(kHelpers);

}  // namespace
}  // namespace tensorspec::check::arrays
