// A call starts with its Op. web/ops is the other half.

#include "bindings/ops.h"

#include <emscripten/bind.h>

#include <algorithm>

#include "bindings/json.h"
#include "bindings/shape_codes.h"
#include "infer/infer.h"
#include "infer/size_names.h"

namespace tensorspec::bindings {
namespace {

// These keep their room from call to call, so that reading arguments allocates nothing.
std::vector<Shape> shape_room;
std::vector<int64_t> integer_room;

class OpArguments : public Arguments {
 public:
  explicit OpArguments(const infer::SizeNames& names) : names_(names) {
    const auto words = static_cast<size_t>(scratch.arguments[0]);
    if (integer_room.size() < words) integer_room = std::vector<int64_t>(words);
  }

  // Whether every shape so far was all numbers.
  [[nodiscard]] bool are_known() const { return are_known_; }

  // They last until this is called again.
  infer::Shapes shapes(size_t count) {
    if (shape_room.size() < count) shape_room = std::vector<Shape>(count);
    const std::span all(shape_room.data(), count);
    for (Shape& each : all) read(each);
    return all;
  }

  infer::Shapes shapes() { return shapes(count()); }
  const Shape& shape() { return shapes(1)[0]; }

  infer::OptionalIntegers optional_integers() {
    const int length = small_integer();
    if (length == kAbsent) return {};
    const std::span all(integer_room.data() + integers_read_, static_cast<size_t>(length));
    integers_read_ += all.size();
    for (int64_t& each : all) each = integer();
    return all;
  }

  infer::Integers integers() { return optional_integers().value_or(infer::Integers()); }

  // One character a word, which is quicker for a short text than embind's strings.
  std::string ascii() {
    std::string text(count(), ' ');
    for (char& each : text) each = static_cast<char>(small_integer());
    return text;
  }

  std::vector<ops::IndexItem> items() {
    std::vector<ops::IndexItem> all;
    while (!at_end()) all.push_back(item());
    return all;
  }

  infer::Sliding sliding() {
    return {optional_integers(), optional_integers(), optional_integers(), flag(), flag()};
  }

 private:
  void read(Shape& shape) {
    const int rank = small_integer();
    are_known_ &= rank != kAbsent;
    if (rank == kAbsent) return shape.reset();
    if (!shape) shape.emplace();
    shape->resize(rank);
    for (Dim& dim : *shape) {
      int64_t code = 0;
      [[clang::always_inline]] code = integer();
      dim = code > kFirstName ? Dim::from_code(code) : names_[kFirstName - code];
      are_known_ &= code >= 0;
    }
  }

  std::optional<Size> bound() { return flag() ? std::optional<Size>(integer()) : std::nullopt; }

  ops::IndexItem item() {
    switch (static_cast<Item>(count())) {
      case Item::kPosition:
        return Size(integer());
      case Item::kSlice:
        return ops::Slice{bound(), bound(), bound().value_or(1)};
      case Item::kNewAxis:
        return ops::NewAxis();
      case Item::kOtherAxes:
        return ops::OtherAxes();
      case Item::kPicks: {
        ops::Picks picks;
        read(picks.shape);
        return picks;
      }
    }
    std::unreachable();
  }

  const infer::SizeNames& names_;
  size_t integers_read_ = 0;
  bool are_known_ = true;
};

// Each call reads one argument first, since C++ gives no order to a function's arguments.
Result<Shape> run_op(OpArguments& given, SizeTable& sizes) {
  switch (static_cast<Op>(given.count())) {
    case Op::kMatmul:
      return infer::matmul(given.shapes(2));
    case Op::kEinsum: {
      const std::string equation = given.ascii();
      return infer::einsum(equation, given.shapes());
    }
    case Op::kReshape: {
      const infer::Shapes operands = given.shapes(2);
      return infer::reshape(sizes, operands, given.integers());
    }
    case Op::kConcat: {
      const int64_t axis = given.integer();
      return infer::concat(sizes, given.shapes(), axis);
    }
    case Op::kStack: {
      const int64_t axis = given.integer();
      return infer::stack(given.shapes(), axis);
    }
    case Op::kReduce: {
      const bool keep_dims = given.flag();
      const Shape& shape = given.shape();
      return infer::reduce(shape, given.optional_integers(), keep_dims);
    }
    case Op::kPermute: {
      const Shape& shape = given.shape();
      return infer::permute(shape, given.optional_integers());
    }
    case Op::kSqueeze: {
      const Shape& shape = given.shape();
      return infer::squeeze(shape, given.optional_integers());
    }
    case Op::kExpandDims: {
      const int64_t axis = given.integer();
      return infer::expand_dims(given.shape(), axis);
    }
    case Op::kIndex: {
      const Shape& shape = given.shape();
      return infer::index(sizes, shape, given.items());
    }
    case Op::kConv: {
      const int64_t groups = given.integer();
      const infer::Shapes operands = given.shapes(2);
      return infer::conv(sizes, operands, given.sliding(), groups);
    }
    case Op::kPool: {
      const infer::Pooling pooling{given.integers(), given.flag(), given.flag()};
      const Shape& input = given.shape();
      return infer::pool(sizes, input, pooling, given.sliding());
    }
    case Op::kStrides:
      return infer::strides(given.shapes());
  }
  std::unreachable();
}

Result<Shape> run_within_limits(infer::SizeNames& names) {
  OpArguments given(names);
  Result<Shape> result = run_op(given, names.sizes());
  if (!result || !*result) return result;
  const Dims& dims = **result;
  if (dims.size() > kMaxRank) return rank_too_large(dims.size());
  // The rules make a size that is too large unknown.
  if (given.are_known() && !is_fully_known(dims))
    return fail(ErrorCode::kLimitExceeded, "A size would be over the limit of 2^53 - 1.");
  return result;
}

Status infer_shape(Arguments& /*arguments*/, Answer& answer) {
  // Numbers leave nothing in its table, so one serves every call.
  static infer::SizeNames no_names;
  const Result<Shape> result = run_within_limits(no_names);
  if (!result) return Failure(result.error());
  const Shape& shape = *result;
  const auto is_small = [](Dim dim) { return dim.known() && !dim.exceeds(INT32_MAX); };
  if (!shape || !std::ranges::all_of(*shape, is_small)) {
    add_shape(answer, shape);
    return {};
  }
  answer.add_small(static_cast<int>(shape->size()));
  for (const Dim dim : *shape) answer.add_small(static_cast<int>(dim.size()));
  return {};
}

// The answer may have names that the call had not, so it is text.
Result<Json> infer_named_shape() {
  infer::SizeNames names;
  TRY(names.read(scratch.texts));
  Shape shape = TRY(run_within_limits(names));
  if (shape) {
    for (Dim& dim : *shape) dim = names.as_written(dim);
  }
  return json_shape(shape);
}

Status find_axis(Arguments& arguments, Answer& answer) {
  const size_t rank = arguments.count();
  answer.add_small(static_cast<int>(TRY(infer::normalize_axis(arguments.integer(), rank))));
  return {};
}

}  // namespace

EMSCRIPTEN_BINDINGS(ops) {
  emscripten::function("inferShape", answering<infer_shape>);
  emscripten::function("inferNamedShape", kReply<infer_named_shape>);
  emscripten::function("normalizeAxis", answering<find_axis>);
}

}  // namespace tensorspec::bindings
