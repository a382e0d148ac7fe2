#include <algorithm>
#include <map>

#include "base/text.h"
#include "broadcast/broadcast.h"
#include "check/ops/ops.h"

namespace tensorspec::check::ops {
namespace {

// Stands for "..." among the labels.
constexpr char kBatch = '.';

struct Equation {
  std::vector<std::string> inputs;
  std::string output;
};

// With no arrow, the output is the labels used once, in order. TensorFlow counts "..." as one.
std::string implicit_output(std::span<const std::string> inputs) {
  std::map<char, int> uses;
  for (const std::string& input : inputs) {
    for (const char label : input) ++uses[label];
  }
  std::string output;
  for (const auto [label, count] : uses) {
    if (count == 1) output += label;
  }
  return output;
}

Result<Equation> parse_equation(const Call& call) {
  const auto* text = call["equation"].value.as<Text>();
  if (text == nullptr) return call.invalid("the equation must be a string, as in \"ij,jk->ik\"");
  Equation equation{{""}, ""};
  bool has_arrow = false;
  for (std::string_view rest = text->value; !rest.empty();) {
    std::string& labels = has_arrow ? equation.output : equation.inputs.back();
    if (!has_arrow && strip_prefix(rest, "->")) {
      has_arrow = true;
    } else if (!has_arrow && strip_prefix(rest, ",")) {
      equation.inputs.emplace_back();
    } else if (rest.starts_with("...") && !labels.contains(kBatch)) {
      labels += kBatch;
      rest.remove_prefix(3);
    } else if (is_lower(rest[0]) || is_upper(rest[0]) || rest[0] == ' ') {
      if (rest[0] != ' ') labels += rest[0];
      rest.remove_prefix(1);
    } else {
      return call.invalid(cat("the equation cannot be read from ", quoted(rest)));
    }
  }
  if (!has_arrow) equation.output = implicit_output(equation.inputs);
  return equation;
}

class Labeller {
 public:
  explicit Labeller(const Call& call) : call_(call) {}

  Status add(const TensorOperand& x, std::string_view labels) {
    const size_t batch_at = labels.find(kBatch);
    const bool has_batch = batch_at != std::string_view::npos;
    const size_t letters = labels.size() - (has_batch ? 1 : 0);
    if (x.shape && (has_batch ? x.rank() < letters : x.rank() != letters)) {
      return call_.mismatch(
          cat("the equation names ", letters, " axes of an operand, but ", x.statement()));
    }
    const size_t batch_rank = x.shape ? x.rank() - letters : 0;
    size_t axis = 0;
    for (const char label : labels) {
      if (label != kBatch) {
        TRY(add_label(label, x, x.shape ? x.dims()[axis++] : Dim()));
        continue;
      }
      const DimSpan batch = x.dims().subspan(std::exchange(axis, axis + batch_rank), batch_rank);
      batches_.push_back(x.shape ? Shape(Dims(batch.begin(), batch.end())) : Shape());
    }
    return {};
  }

  Result<Shape> shape_of(std::string_view output) {
    Dims batch;
    if (broadcast_into(batches_, batch))
      return call_.mismatch("the axes that \"...\" stands for do not broadcast");
    if (!batch.empty() && !output.contains(kBatch))
      return call_.mismatch("the output needs \"...\" too");
    Dims dims;
    for (size_t at = 0; at < output.size(); ++at) {
      const auto found = sizes_.find(output[at]);
      if (output[at] == kBatch) {
        dims.insert(dims.end(), batch.begin(), batch.end());
      } else if (found == sizes_.end() || output.find(output[at]) < at) {
        return call_.invalid(cat("the output's ", quoted(output.substr(at, 1)),
                                 found == sizes_.end() ? " is in no input" : " is repeated"));
      } else {
        dims.push_back(found->second.size);
      }
    }
    return all_ranked(batches_) || !output.contains(kBatch) ? Shape(dims) : Shape();
  }

 private:
  struct Use {
    Dim size;
    const TensorOperand* owner;
  };

  Status add_label(char label, const TensorOperand& x, Dim size) {
    Use& use = sizes_.try_emplace(label, Use{size, &x}).first->second;
    const auto agreed = unify(use.size, size);
    if (!agreed) {
      return call_.mismatch(cat(quoted({&label, 1}), " is both ", to_string(use.size), " and ",
                                to_string(size), ", because ", use.owner->statement(),
                                use.owner == &x ? "" : cat(" and ", x.statement())));
    }
    if (use.size.unknown()) use = {*agreed, &x};
    return {};
  }

  const Call& call_;
  std::map<char, Use> sizes_;
  std::vector<Shape> batches_;
};

}  // namespace

Result<Value> einsum(const Call& call) {
  const Equation equation = TRY(parse_equation(call));
  if (equation.inputs.size() != call.rest().size()) {
    return call.invalid(cat("the equation has ", equation.inputs.size(),
                            " inputs, but the call has ", call.rest().size()));
  }
  std::vector<TensorOperand> inputs;
  for (const Operand& operand : call.rest()) {
    inputs.push_back(
        {TRY(to_tensor(operand, inputs.empty() ? std::nullopt : std::optional(inputs[0].dtype))),
         operand.span});
  }
  Labeller labeller(call);
  for (size_t i = 0; i < inputs.size(); ++i) TRY(labeller.add(inputs[i], equation.inputs[i]));
  return Tensor{inputs[0].dtype, TRY(labeller.shape_of(equation.output))};
}

}  // namespace tensorspec::check::ops
