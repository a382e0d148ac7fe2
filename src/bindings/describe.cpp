// A program that the build runs to print the C++ tables as TypeScript, so that dtypes have exact
// types and can be inspected without starting the WASM module.

#include <cstdio>
#include <map>

#include "base/limits.h"
#include "bindings/json.h"
#include "bindings/ops.h"
#include "bindings/shape_codes.h"
#include "bindings/staging.h"
#include "cast/permute.h"
#include "cast/storage.h"
#include "cast/summation.h"
#include "dtype/promotion/operations.h"
#include "dtype/trainable.h"
#include "fulltype/type_id.h"
#include "notation/parse_dtype.h"
#include "notation/spellings.h"
#include "quant/blocks/formats.h"
#include "quant/scales/cursor.h"
#include "shape/names.h"

namespace tensorspec::bindings {
namespace {

std::string number(double value) {
  std::array<char, 32> text{};
  static_cast<void>(std::snprintf(text.data(), text.size(), "%.17g", value));
  return text.data();
}

std::string integer(DType type, int64_t value) {
  return cat(value, bits_of(type) == 64 ? "n" : "");
}

std::string minimum(DType type) {
  if (is_floating(type)) return number(info(type).format.min());
  return is_integer(type) ? integer(type, integer_min(type)) : "null";
}

std::string maximum(DType type) {
  if (is_floating(type)) return number(info(type).format.max());
  return is_integer(type) ? std::to_string(integer_max(type)) + (bits_of(type) == 64 ? "n" : "")
                          : "null";
}

// TensorFlow's dtype_range: the range of an image's intensities.
std::string intensity_range(DType type) {
  if (is_bool(type)) return "[0,1]";
  if (is_floating(type) && bits_of(type) >= 32) return "[-1,1]";
  return is_integer(type) && !is_narrow(type) ? cat("[", minimum(type), ",", maximum(type), "]")
                                              : "null";
}

std::string array_name(DType type) {
  if (!is_castable(type)) return "null";
  const DType part = real_of(unquantized(type));
  const size_t bits = 8 * size_of(part);
  const char* kind = kind_of(part) == Kind::kSigned ? "Int" : "Uint";
  if (is_floating(part) && bits >= 32) kind = "Float";
  return string_literal(cat(is_integer(part) && bits == 64 ? "Big" : "", kind, bits, "Array"));
}

std::string float_info(DType type) {
  if (!is_inexact(type)) return "null";
  const FloatFormat& format = info(type).format;
  return json_object({
      {"bits", cat(bits_of(real_of(type)))},
      {"exponentBits", cat(format.exponent)},
      {"mantissaBits", cat(format.mantissa)},
      {"bias", cat(format.bias)},
      {"min", number(format.min())},
      {"max", number(format.max())},
      {"eps", number(format.epsilon())},
      {"smallestNormal", number(format.smallest_normal())},
      {"smallestSubnormal", number(format.smallest_subnormal())},
      {"hasInfinity", json_bool(format.has_infinity())},
      {"hasNaN", json_bool(format.has_nan())},
      {"hasNegativeZero", json_bool(format.has_negative_zero())},
  });
}

std::string packing(DType type) {
  if (!is_sub_byte(type)) return "null";
  const Storage storage = Storage::packed(type);
  return json_object({{"elements", cat(storage.elements)}, {"bytes", cat(storage.bytes)}});
}

std::string row(const DTypeInfo& row) {
  const DType type = row.id;
  const auto enum_value = [&](bool is_ref) {
    return is_in_tensorflow(type) ? cat(enum_value_of({type, is_ref})) : "null";
  };
  const Json facts = json_object({
      {"name", string_literal(row.name)},
      {"enumValue", enum_value(false)},
      {"size", cat(size_of(type))},
      {"bits", cat(row.bits)},
      {"isBool", json_bool(is_bool(type))},
      {"isInteger", json_bool(is_integer(type))},
      {"isUnsigned", json_bool(is_unsigned(type))},
      {"isFloating", json_bool(is_floating(type))},
      {"isComplex", json_bool(is_complex(type))},
      {"isQuantized", json_bool(is_quantized(type))},
      {"isNumeric", json_bool(is_numeric(type))},
      {"isCastable", json_bool(is_castable(type))},
      {"isNumpyCompatible", json_bool(!is_handle(type))},
      {"min", minimum(type)},
      {"max", maximum(type)},
  });
  return json_object({
      {"facts", facts},
      {"alias", *row.alias == '\0' ? "null" : string_literal(row.alias)},
      {"refEnumValue", enum_value(true)},
      {"part", string_literal(name_of(real_of(unquantized(type))))},
      {"array", array_name(type)},
      {"packing", packing(type)},
      {"isTrainable", json_bool(is_trainable(type))},
      {"range", intensity_range(type)},
      {"float", float_info(type)},
  });
}

std::string list(std::span<const std::string_view> words) {
  return json_array(words, string_literal) + " as const";
}

using Meanings = std::map<std::string, DType>;

std::string pairs(const Meanings& meanings) {
  const auto pair = [](const auto& entry) {
    return cat("[", string_literal(entry.first), ",", json_dtype({entry.second}), "]");
  };
  return json_array(meanings, pair) + " as readonly (readonly [string, string])[]";
}

// By their loosened form, where that has one meaning and is not simply our own name's.
Meanings other_spellings() {
  Meanings meanings;
  for (const Spelling& spelling : all_spellings()) {
    const auto type = parse_dtype(spelling.text, std::nullopt);
    const auto agrees = [&](const Spelling& other) {
      return other.key != spelling.key || other.dtype == type->base;
    };
    if (type && std::ranges::all_of(all_spellings(), agrees) &&
        spelling.key != loosened(name_of(type->base)))
      meanings[spelling.key] = type->base;
  }
  return meanings;
}

Meanings names_in(Dialect dialect) {
  Meanings meanings;
  for (const DTypeInfo& row : kDTypes) meanings[dialect_name({row.id}, dialect)] = row.id;
  meanings.erase("");
  return meanings;
}

Meanings numpy_spellings() {
  Meanings meanings = names_in(Dialect::kNumPy);
  for (const Spelling& spelling : all_spellings()) {
    if (spelling.dialect == Dialect::kNumPy) meanings[spelling.text] = spelling.dtype;
  }
  return meanings;
}

// The checker's own codes are never thrown.
std::string error_codes() {
  std::vector<std::string_view> names(std::to_underlying(ErrorCode::kUnsupported));
  for (size_t code = 0; code < names.size(); ++code)
    names[code] = name_of(static_cast<ErrorCode>(code));
  return list(names);
}

void declare(const char* name, const std::string& value) {
  std::printf("export const %s = %s;\n", name, value.c_str());
}

void describe() {
  declare("DTYPE_ROWS", cat("[\n", join(kDTypes, ",\n", row), "\n] as const"));
  declare("REF_OFFSET", cat(kRefOffset));
  declare("DIALECTS", list(kDialectNames));
  declare("PROMOTION_RULES", list(promotion_rule_names()));
  declare("OPERATIONS", list(kOperationNames));
  declare("SCALAR_KINDS", list(kScalarKinds));
  declare("MAX_RANK", cat(kMaxRank));
  declare("MAX_NESTING", cat(kMaxNesting));
  declare("MAX_TEXT_LENGTH", cat(kMaxTextLength));
  declare("MAX_ITEMS", cat(kMaxItems));
  declare("CORE_ERROR_CODES", error_codes());
  declare("WORDS_FOR_UNKNOWN", list(kWordsForUnknown));
  declare("WORDS_FOR_VALUES", list(kWordsForValues));
  declare("OTHER_SPELLINGS", pairs(other_spellings()));
  declare("ABSENT", cat(kAbsent));
  declare("FIRST_NAME", cat(kFirstName));
  declare("CODED", cat(kCoded));
  declare("WIDE", cat(kWide));
  declare("HAS_WIDE_NUMBERS", cat(kHasWideNumbers));
  declare("HAS_TEXTS", cat(kHasTexts));
  declare("HEADER_LENGTH", cat(kHeaderLength));
  declare("ANSWER_CAPACITY", cat(kAnswerCapacity));
}

void describe_ops() {
  const auto numbered = [](std::span<const std::string_view> names) {
    size_t next = 0;
    const auto field = [&](std::string_view name) { return cat(name, ": ", next++); };
    return cat("{ ", join(names, ", ", field), " } as const");
  };
  declare("OPS", numbered(kOpNames));
  declare("ITEMS", numbered(kItemNames));
}

void describe_cast() {
  using enum Summation::Step::Action;
  declare("STAGING_BYTES", cat(kStagingBytes));
  declare("TILE_BYTES", cat(kTileBytes));
  declare("PACKED_OFFSET", cat(kPackedOffset));
  declare("SUM_DONE", cat(std::to_underlying(kDone)));
  declare("SUM_FEED", cat(std::to_underlying(kFeed)));
}

void describe_quant() {
  const auto entry = [](const quant::BlockFormat& format) {
    return json_object({{"name", string_literal(format.name)},
                        {"ggmlType", cat(format.ggml_type)},
                        {"blockElements", cat(format.elements)},
                        {"blockBytes", cat(format.bytes)},
                        {"canEncode", json_bool(format.encoder != nullptr)}});
  };
  declare("BLOCK_FORMATS", json_array(quant::block_formats(), entry) + " as const");
  declare("CHUNK_LENGTH", cat(quant::kChunk));
}

void describe_files() {
  declare("SAFETENSORS_CODES", pairs(names_in(Dialect::kSafetensors)));
  Meanings onnx_types;
  for (const DTypeInfo& row : kDTypes) {
    if (const auto number = dialect_number({row.id}, Dialect::kOnnx))
      onnx_types[cat(*number)] = row.id;
  }
  declare("ONNX_TYPES", pairs(onnx_types));
  declare("NUMPY_SPELLINGS", pairs(numpy_spellings()));
}

void describe_graph() {
  const auto entry = [](const TypeIdInfo& row) {
    return cat("[\"TFT_", row.name, "\",", std::to_underlying(row.id), "]");
  };
  declare("TYPE_IDS", json_array(kTypeIds, entry) + " as const");
}

}  // namespace
}  // namespace tensorspec::bindings

int main(int count, char** arguments) {
  const std::string_view folder = count > 1 ? arguments[1] : "";
  if (folder.empty()) tensorspec::bindings::describe();
  if (folder == "ops") tensorspec::bindings::describe_ops();
  if (folder == "cast") tensorspec::bindings::describe_cast();
  if (folder == "quant") tensorspec::bindings::describe_quant();
  if (folder == "files") tensorspec::bindings::describe_files();
  if (folder == "graph") tensorspec::bindings::describe_graph();
}
