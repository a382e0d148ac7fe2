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
    std::vector<ops::IndexItem> all(count());
    for (ops::IndexItem& each : all) read(each);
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

  void read(ops::Slice& slice) {
    if (flag()) slice.start = integer();
    if (flag()) slice.stop = integer();
    if (flag()) slice.step = integer();
  }

  void read(ops::IndexItem& item) {
    switch (static_cast<Item>(count())) {
      case Item::kPosition:
        item.emplace<Size>(integer());
        return;
      case Item::kSlice:
        return read(item.emplace<ops::Slice>());
      case Item::kNewAxis:
        item.emplace<ops::NewAxis>();
        return;
      case Item::kOtherAxes:
        item.emplace<ops::OtherAxes>();
        return;
      case Item::kPicks:
        return read(item.emplace<ops::Picks>().shape);
    }
  }

  const infer::SizeNames& names_;
  size_t integers_read_ = 0;
  bool are_known_ = true;
};

// Each call reads one argument first, since C++ gives no order to a function's arguments.
// Every rule is inlined here, so unlike the rest of the file it is compiled for the least size.
[[clang::minsize]] Result<Shape> run_op(OpArguments& given, SizeTable& sizes) {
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

Status require_within_limits(const Shape& result, const OpArguments& given) {
  if (!result) return {};
  if (result->size() > kMaxRank) return rank_too_large(result->size());
  // The rules make a size that is too large unknown.
  if (given.are_known() && !is_fully_known(*result))
    return fail(ErrorCode::kLimitExceeded, "A size would be over the limit of 2^53 - 1.");
  return {};
}

// The usual answer, in one pass. It gives false for any other.
bool add_if_small(Answer answer, const Shape& shape) {
  if (!shape || shape->size() > kMaxRank) return false;
  answer.add_small(static_cast<int>(shape->size()));
  return std::ranges::all_of(*shape, [&](Dim dim) {
    answer.add_small(static_cast<int>(dim.size()));
    return dim.known() && !dim.exceeds(INT32_MAX);
  });
}

Status infer_shape(Arguments& /*arguments*/, Answer& answer) {
  // Numbers leave nothing in its table, so one serves every call.
  static infer::SizeNames no_names;
  OpArguments given(no_names);
  Result<Shape> result = run_op(given, no_names.sizes());
  if (!result) return Failure(std::move(result).error());
  if (add_if_small(answer, *result)) return {};
  TRY(require_within_limits(*result, given));
  add_shape(answer, *result);
  return {};
}

// The answer may have names that the call had not, so it is text.
[[clang::minsize, gnu::noinline]] Result<Json> infer_named_shape() {
  infer::SizeNames names;
  TRY(names.read(scratch.texts));
  OpArguments given(names);
  Shape shape = TRY(run_op(given, names.sizes()));
  TRY(require_within_limits(shape, given));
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
