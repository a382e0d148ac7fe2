#include "notation/match.h"

#include "base/text.h"

namespace tensorspec {
namespace {

struct Bindings {
  NamedSizes sizes;
  // The tensor that first gave each name its size.
  std::map<std::string_view, const Expectation*> sources;
};

std::string describe(const Expectation& tensor) {
  return cat(tensor.name, " is ", name_of(tensor.dtype), to_string(tensor.shape),
             ", and its spec is ", tensor.wanted_dtype ? name_of(*tensor.wanted_dtype) : "",
             to_string(tensor.wanted_shape), ".");
}

Failure differs(const Expectation& tensor, std::string_view problem, std::string_view help = {}) {
  return fail(ErrorCode::kShapeMismatch, cat(problem, ": ", describe(tensor)), help);
}

Status match_one(const Expectation& tensor, Bindings& bindings) {
  if (tensor.wanted_dtype && tensor.wanted_dtype != tensor.dtype) {
    const std::string wanted = cat("\"", name_of(*tensor.wanted_dtype), "\"");
    const std::string cast = cat("castTensor(tensor, ", wanted, ")");
    return fail(ErrorCode::kDTypeMismatch, cat("Wrong dtype: ", describe(tensor)),
                tensor.is_for_onnx_runtime ? cat("Convert it: const { data, shape } = ", cast,
                                                 "; new ort.Tensor(", wanted, ", data, shape).")
                                           : cat("Convert it: ", cast, "."));
  }
  if (!tensor.wanted_shape || !tensor.shape) return {};
  const DimSpan wanted = *tensor.wanted_shape;
  if (wanted.size() != tensor.shape->size()) {
    return differs(tensor, cat("Rank ", tensor.shape->size(), " should be ", wanted.size()),
                   wanted.empty()
                       ? "In ONNX Runtime's metadata, shape: [] may mean an unknown rank. "
                         "If it does here, pass shape: null."
                       : "");
  }
  for (size_t axis = 0; axis < wanted.size(); ++axis) {
    const Dim actual = (*tensor.shape)[axis];
    if (!actual.known() || wanted[axis].unknown() || wanted[axis] == actual) continue;
    if (wanted[axis].known()) {
      return differs(tensor, cat("Axis ", axis, " is ", actual.size(), " but should be ",
                                 wanted[axis].size()));
    }
    const std::string_view name = wanted[axis].name();
    const int64_t first = bindings.sizes.try_emplace(name, actual.size()).first->second;
    const Expectation* source = bindings.sources.try_emplace(name, &tensor).first->second;
    if (first == actual.size()) continue;
    return differs(tensor, cat(name, " is ", first, " in ", source->name, " but ", actual.size(),
                               " in ", tensor.name));
  }
  return {};
}

// `n/2` does not say which way it rounds, so either will do.
bool comes_to(Fraction value, int64_t size) {
  return value.is_defined() && (value.floor() == size || value.ceiling() == size);
}

std::string describe(Fraction value) {
  if (!value.is_defined()) return "no whole number";
  return cat(value.numerator, value.denominator == 1 ? "" : cat("/", value.denominator));
}

}  // namespace

Result<NamedSizes> match_specs(std::span<const Expectation> tensors) {
  Bindings bindings;
  for (const Expectation& tensor : tensors) TRY(match_one(tensor, bindings));
  for (const auto& [name, size] : bindings.sizes) {
    const auto value = evaluate_formula(name, bindings.sizes);
    if (!value || comes_to(*value, size)) continue;
    const Expectation& source = *bindings.sources[name];
    return differs(
        source, cat(name, " comes to ", describe(*value), " but is ", size, " in ", source.name));
  }
  return std::move(bindings.sizes);
}

}  // namespace tensorspec
