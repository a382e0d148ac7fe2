#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"
#include "fulltype/type_id.h"

namespace tensorspec {

// TensorFlow's FullTypeDef. Whatever makes one keeps it within kMaxNesting levels.
struct FullType {
  TypeId id = TypeId::kUnset;
  std::vector<FullType> args;
  std::variant<std::monostate, std::string, int64_t> attribute;

  // An absent attribute reads as empty, or as 0.
  [[nodiscard]] std::string_view s() const;
  [[nodiscard]] int64_t i() const;

  // The argument at `index`, or UNSET if it is missing.
  [[nodiscard]] const FullType& arg_or_unset(size_t index) const;
  // The argument at `index`, or plain ANY if it is missing or UNSET.
  [[nodiscard]] const FullType& arg_or_any(size_t index) const;
};

const TypeIdInfo& info(TypeId id);

// UNSET where the dtype has no full type.
TypeId type_id_of(DType type);

// TENSOR[LEGACY_VARIANT]: a variant whose contents nobody has declared.
bool is_legacy_variant_tensor(const FullType& type);

bool is_host_memory_type(const FullType& type);

Failure nested_too_deeply();

}  // namespace tensorspec
