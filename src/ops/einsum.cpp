#include "ops/einsum.h"

#include <algorithm>

#include "base/text.h"
#include "ops/align.h"

namespace tensorspec::ops {
namespace {

using enum Mismatch::Kind;
constexpr char kBatch = Equation::kBatch;

Status check_output(const Equation& equation, std::string_view output) {
  for (size_t at = 0; at < output.size(); ++at) {
    const auto has_it = [&](const std::string& input) { return input.contains(output[at]); };
    const bool is_repeated = output.find(output[at]) < at;
    if (output[at] == kBatch || (!is_repeated && std::ranges::any_of(equation.inputs, has_it)))
      continue;
    return fail(ErrorCode::kInvalidArgument, cat("the output's ", quoted(output.substr(at, 1)),
                                                 is_repeated ? " is repeated" : " is in no input"));
  }
  return {};
}

class Labeller {
 public:
  explicit Labeller(Ones ones) : ones_(ones) { uses_.reserve(8); }

  Ruled<void> add(size_t operand, const Shape& shape, std::string_view labels) {
    const bool has_batch = labels.contains(kBatch);
    const size_t letters = labels.size() - (has_batch ? 1 : 0);
    const Dims dims = shape.value_or(Dims(letters));
    if (has_batch ? dims.size() < letters : dims.size() != letters)
      return refuse(has_batch ? kTooFewAxes : kRanks, amount(dims.size()), amount(letters),
                    {operand}, {operand});
    Shape& batch = batches_.emplace_back(shape || !has_batch ? Shape(Dims()) : Shape());
    const size_t first_use = uses_.size();
    size_t axis = 0;
    for (const char label : labels) {
      if (label != kBatch) {
        TRY(add_letter({label, dims[axis], {operand, axis}}, first_use));
        ++axis;
        continue;
      }
      for (size_t i = letters; batch && i < dims.size(); ++i) batch->push_back(dims[axis++]);
    }
    return {};
  }

  Ruled<Shape> shape_of(std::string_view output) {
    const Shape batch = TRY(broadcast(batches_));
    Dims dims;
    for (const char label : output) {
      if (label != kBatch) {
        dims.push_back(agreed_on(label).size);
      } else if (batch) {
        dims.insert(dims.end(), batch->begin(), batch->end());
      } else {
        return Shape();
      }
    }
    return dims;
  }

 private:
  struct Use {
    char label;
    Dim size;
    Place place;
  };

  // The first use of a letter stands for all of them.
  Use& agreed_on(char label) { return *std::ranges::find(uses_, label, &Use::label); }

  // The operand's own uses start at `first_own`.
  Ruled<void> add_letter(Use use, size_t first_own) {
    // A diagonal never stretches, whatever the other operands have for its letter.
    for (const Use& own : std::span(uses_).subspan(first_own)) {
      if (own.label == use.label && !unify(own.size, use.size))
        return refuse(kSizes, own.size, use.size, own.place, use.place);
    }
    uses_.push_back(use);
    Use& first = agreed_on(use.label);
    const bool may_stretch = ones_ == Ones::kStretch && first.place.operand != use.place.operand;
    if (may_stretch && use.size.is(1)) return {};
    if (first.size.unknown() || (may_stretch && first.size.is(1))) first = use;
    if (unify(first.size, use.size)) return {};
    return refuse(kSizes, first.size, use.size, first.place, use.place);
  }

  Ones ones_;
  std::vector<Use> uses_;
  std::vector<Shape> batches_;
};

}  // namespace

Result<Equation> parse_equation(std::string_view text) {
  Equation equation{{""}};
  while (!text.empty()) {
    std::string& labels = equation.output ? *equation.output : equation.inputs.back();
    if (is_lower(text[0]) || is_upper(text[0]) || text[0] == ' ') {
      if (text[0] != ' ') labels += text[0];
      text.remove_prefix(1);
    } else if (!equation.output && strip_prefix(text, "->")) {
      equation.output.emplace();
    } else if (!equation.output && strip_prefix(text, ",")) {
      equation.inputs.emplace_back();
    } else if (!labels.contains(kBatch) && strip_prefix(text, "...")) {
      labels += kBatch;
    } else {
      return fail(ErrorCode::kInvalidArgument,
                  cat("the equation cannot be read from ", quoted(text)));
    }
  }
  TRY(check_output(equation, equation.output.value_or("")));
  return equation;
}

std::string implicit_output(const Equation& equation) {
  std::array<int, 128> uses{};
  for (const std::string& input : equation.inputs) {
    for (const char label : input) ++uses[static_cast<unsigned char>(label)];
  }
  std::string output;
  for (char label = kBatch; label <= 'z'; ++label) {
    const int count = uses[static_cast<unsigned char>(label)];
    if (label == kBatch ? count > 0 : count == 1) output += label;
  }
  return output;
}

Ruled<Shape> einsum(const Equation& equation, std::span<const Shape> shapes, Ones ones) {
  Labeller labeller(ones);
  for (size_t operand = 0; operand < shapes.size(); ++operand)
    TRY(labeller.add(operand, shapes[operand], equation.inputs[operand]));
  return labeller.shape_of(equation.output ? *equation.output : implicit_output(equation));
}

size_t batch_rank(const Equation& equation, std::span<const Shape> shapes) {
  size_t rank = 0;
  for (size_t operand = 0; operand < shapes.size(); ++operand) {
    const std::string& labels = equation.inputs[operand];
    const size_t own = shapes[operand].transform(&Dims::size).value_or(0) + 1;
    if (labels.contains(kBatch) && own > labels.size()) rank = std::max(rank, own - labels.size());
  }
  return rank;
}

}  // namespace tensorspec::ops
