#include "notation/spellings.h"

#include <vector>

#include "base/text.h"

namespace tensorspec {
namespace {

using enum DType;

// Names beyond those that `dialect_name` gives.
struct Aliases {
  DType dtype;
  Words common;
  Words numpy = {};
  Words torch = {};
};

// clang-format off
constexpr std::initializer_list<Aliases> kAliases = {
    // dtype         anyone's                        NumPy's                                       PyTorch's
    {kBool,          {"boolean"},                    {"bool_", "?"}},
    {kInt8,          {},                             {"byte"},                                     {"Char"}},
    {kUInt8,         {"Uint8Clamped"},               {"ubyte"},                                    {"Byte", "byte"}},
    {kInt16,         {},                             {"short"},                                    {"short"}},
    {kUInt16,        {},                             {"ushort"}},
    {kInt32,         {},                             {"intc"},                                     {"int", "Int"}},
    {kUInt32,        {},                             {"uintc"}},
    {kInt64,         {"BigInt64"},                   {"int", "int_", "intp", "long", "longlong"},  {"long"}},
    {kUInt64,        {"BigUint64"},                  {"uint", "uintp", "ulong", "ulonglong"}},
    {kFloat4E2M1FN,  {"fp4", "fp4_e2m1", "e2m1"}},
    {kFloat6E2M3FN,  {"fp6_e2m3", "e2m3"}},
    {kFloat6E3M2FN,  {"fp6_e3m2", "e3m2"}},
    // People mean either type by these, so they come out as ambiguous.
    {kFloat8E4M3FN,  {"fp8_e4m3", "e4m3"}},
    {kFloat8E8M0FNU, {"fp8_e8m0", "e8m0"}},
    {kFloat16,       {"half"},                       {"half"}},
    {kFloat32,       {},                             {"single"},                                   {"float", "Float"}},
    {kFloat64,       {"double"},                     {"double", "float", "float_"}},
    {kComplex64,     {},                             {"csingle"},                                  {"cfloat", "ComplexFloat"}},
    {kComplex128,    {"cdouble"},                    {"cdouble", "complex"},                                {"ComplexDouble"}},
    {kString,        {"str"}},
};
// clang-format on

class SpellingList {
 public:
  SpellingList() {
    for (const DTypeInfo& row : kDTypes) add_names(row.id);
    for (const Aliases& row : kAliases) {
      for (const auto word : row.common) add(word, row.dtype, std::nullopt);
      for (const auto word : row.numpy) add(word, row.dtype, Dialect::kNumPy);
      for (const auto word : row.torch) add(word, row.dtype, Dialect::kTorch);
    }
  }

  [[nodiscard]] std::span<const Spelling> spellings() const { return spellings_; }

 private:
  void add_names(DType type) {
    std::string_view name = name_of(type);
    add(name, type, std::nullopt);
    add(info(type).alias, type, Dialect::kTensorFlow);
    add(short_name(type), type, Dialect::kJax);
    for (int index = 0; index < kDialectCount; ++index) {
      const auto dialect = static_cast<Dialect>(index);
      const std::string text = dialect_name({type}, dialect);
      if (text != name) add(text, type, dialect);
    }
    if (!dialect_name({type}, Dialect::kNumPy).empty()) {
      add(cat(name.substr(0, 1), size_of(type)), type, Dialect::kNumPy, true);
    }
    if (kind_of(type) == Kind::kSigned) add(cat("si", bits_of(type)), type, Dialect::kMlir);
    if (strip_prefix(name, "float")) {
      // "fp16"; "fp8_e5m2" and "e5m2".
      add(cat("fp", name), type, std::nullopt);
      if (is_narrow(type)) add(name.substr(2), type, std::nullopt);
    }
  }

  void add(std::string_view word, DType type, std::optional<Dialect> dialect,
           bool counts_bytes = false) {
    if (!word.empty())
      spellings_.push_back({cat(word), loosened(word), type, dialect, counts_bytes});
  }

  std::vector<Spelling> spellings_;
};

}  // namespace

std::string loosened(std::string_view text) {
  std::string key;
  for (const char c : text) {
    if (c != '_' && c != '-' && c != ' ') key += to_lower(c);
  }
  return key;
}

std::span<const Spelling> all_spellings() {
  static const SpellingList list;
  return list.spellings();
}

}  // namespace tensorspec
