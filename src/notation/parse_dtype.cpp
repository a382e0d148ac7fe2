#include "notation/parse_dtype.h"

#include <array>

#include "base/text.h"
#include "notation/reader.h"
#include "notation/spellings.h"

namespace tensorspec {
namespace {

constexpr size_t kLongestSpelling = 80;

// A bare name, and what its surroundings said about it.
struct Name {
  std::string_view text;
  std::optional<Dialect> dialect;
  // It had a byte-order mark, so it can only be one of NumPy's codes.
  bool is_numpy_code = false;
};

struct Wrapper {
  const char* before;
  const char* after;
  std::optional<Dialect> dialect;
};

// Tried in order, each once, so outer wrappers come before inner ones.
constexpr auto kWrappers = std::to_array<Wrapper>({
    {"dtype=", "", {}},
    {"dtype:", "", {}},
    {"<class", ">", Dialect::kNumPy},
    {"<dtype:", ">", Dialect::kTensorFlow},
    {"!tf_type.", "", Dialect::kTensorFlow},
    {"!tf.", "", Dialect::kTensorFlow},
    {"tf.", "", Dialect::kTensorFlow},
    {"tensorflow.", "", Dialect::kTensorFlow},
    {"DT_", "", Dialect::kTensorFlow},
    {"TFT_", "", Dialect::kTensorFlow},
    {"jax.", "", Dialect::kJax},
    {"jnp.", "", Dialect::kJax},
    {"ml_dtypes.", "", Dialect::kJax},
    {"numpy.", "", Dialect::kNumPy},
    {"np.", "", Dialect::kNumPy},
    {"dtypes.", "", {}},
    {"dtype(", ")", Dialect::kNumPy},
    {"torch.", "", Dialect::kTorch},
    {"cuda.", "", {}},
    {"c10::", "", Dialect::kTorch},
    {"at::k", "", Dialect::kTorch},
    {"", "Tensor", Dialect::kTorch},
    {"tensor(", ")", Dialect::kOnnx},
    {"onnx.", "", {}},
    {"TensorProto.", "", Dialect::kOnnx},
    {"DataType.", "", {}},
    {"TensorType.", "", Dialect::kTfLite},
    {"kTfLite", "", Dialect::kTfLite},
    {"", "Array", {}},
    {"", "DType", {}},
    {"", "_t", {}},
    {"ONNX_TENSOR_ELEMENT_DATA_TYPE_", "", Dialect::kOnnx},
});

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  if (text.size() < 2 || !is_quote(text.front()) || text.back() != text.front()) return text;
  return trim(text.substr(1, text.size() - 2));
}

Name unwrap(std::string_view text, std::optional<Dialect> dialect) {
  Name name{unquoted(text), dialect};
  for (const Wrapper& wrapper : kWrappers) {
    std::string_view inner = name.text;
    if (!strip_prefix(inner, wrapper.before) || !strip_suffix(inner, wrapper.after)) continue;
    name.text = unquoted(inner);
    if (wrapper.dialect) name.dialect = wrapper.dialect;
  }
  if (!name.text.empty() && std::string_view("<>|=").contains(name.text.front())) {
    return {name.text.substr(1), Dialect::kNumPy, true};
  }
  return name;
}

// Real types that have no dtype here. NumPy's "f16" is 16 bytes wide, and its "U8" is text.
bool is_unsupported(const Name& name) {
  const std::string_view text = name.text;
  if (text.size() > 1 && name.dialect == Dialect::kNumPy && is_digit(text[1]) &&
      (text == "f16" || std::string_view("USVMm").contains(text[0]))) {
    return true;
  }
  return is_one_of(loosened(text), {"complex32", "c32", "chalf", "complexhalf", "complex256",
                                    "float128", "longdouble", "clongdouble"});
}

// The first reading, and one that disagrees with it.
using Readings = std::array<const Spelling*, 2>;

// The dialect's own spellings come before the others', and exact ones before loose ones.
Readings find_readings(const Name& name) {
  const std::string key = loosened(name.text);
  std::array<Readings, 4> by_rank{};
  for (const Spelling& spelling : all_spellings()) {
    if (spelling.key != key) continue;
    const bool is_own = name.dialect && spelling.dialect == name.dialect;
    const bool is_exact = spelling.text == name.text;
    if (name.dialect && spelling.counts_bytes && !(is_own && is_exact)) continue;
    if (name.is_numpy_code && !is_own) continue;
    Readings& readings = by_rank[(is_own ? 0 : 2) + (is_exact ? 0 : 1)];
    if (readings[0] == nullptr) readings[0] = &spelling;
    if (readings[0]->dtype != spelling.dtype) readings[1] = &spelling;
  }
  for (const Readings& readings : by_rank) {
    if (readings[0] != nullptr) return readings;
  }
  return {};
}

std::string describe(const Spelling& reading) {
  return cat(name_of(reading.dtype), reading.dialect ? " in " : "",
             reading.dialect ? name_of(*reading.dialect) : "");
}

// Prefers the best-known owner of a reading: "i8" is MLIR's before it is JAX's.
const Spelling& best_known(const Spelling& reading) {
  const Spelling* best = &reading;
  for (const Spelling& other : all_spellings()) {
    const bool same = other.text == reading.text && other.dtype == reading.dtype;
    if (same && best->dialect == Dialect::kJax) best = &other;
  }
  return *best;
}

Failure ambiguous(std::string_view text, const Spelling& one, const Spelling& other) {
  return fail(ErrorCode::kAmbiguousDType,
              cat(quoted(text), " could be ", describe(one), " or ", describe(other), "."),
              other.dialect ? cat("Say whose name it is, as in { dialect: \"",
                                  name_of(*other.dialect), "\" }.")
                            : "Write the full name.");
}

bool strip_ref(std::string_view& text) {
  return strip_suffix(text, "_ref") || strip_suffix(text, "_REF");
}

}  // namespace

Result<DataType> parse_dtype(std::string_view text, std::optional<Dialect> dialect) {
  TRY(check_text_length(text));
  const Reader reader(text);
  Name name = unwrap(reader.rest(), dialect);
  if (is_unsupported(name)) {
    return fail(ErrorCode::kUnsupportedDType,
                cat(quoted(text), " is a type that TensorFlow and tensorspec do not have."));
  }
  const std::string_view written = name.text;
  const bool is_ref = strip_ref(name.text);
  // "float" is float32 to everyone but NumPy.
  if (name.dialect != Dialect::kNumPy && loosened(name.text) == "float")
    name.dialect = Dialect::kTensorFlow;
  const auto [reading, rival] = find_readings(name);
  if (reading == nullptr || (is_ref && !is_in_tensorflow(reading->dtype))) {
    return unknown_dtype(written.empty() || name.is_numpy_code ? text : written);
  }
  if (rival != nullptr) return ambiguous(text, best_known(*reading), best_known(*rival));
  return DataType{reading->dtype, is_ref};
}

Result<DataType> dtype_from_number(int number, std::optional<Dialect> dialect) {
  if (!dialect || !has_numbers(*dialect)) {
    return fail(dialect ? ErrorCode::kInvalidArgument : ErrorCode::kAmbiguousDType,
                cat("The number ", number, " names a dtype only within one enum."),
                "Pass the dialect \"tensorflow\", \"onnx\" or \"tflite\".");
  }
  for (const DTypeInfo& row : kDTypes) {
    for (const bool is_ref : {false, true}) {
      if (dialect_number({row.id, is_ref}, *dialect) == number) return DataType{row.id, is_ref};
    }
  }
  return fail(ErrorCode::kUnknownDType,
              cat("No dtype has the number ", number, " in ", name_of(*dialect), "."));
}

bool names_a_dtype(std::string_view text) {
  if (text.size() < 2 || text.size() > kLongestSpelling) return false;
  Name name = unwrap(text, std::nullopt);
  strip_ref(name.text);
  return find_readings(name)[0] != nullptr || is_unsupported(name);
}

}  // namespace tensorspec
