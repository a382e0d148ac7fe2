#include "fulltype/full_type.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {

std::string_view FullType::s() const {
  const auto* text = std::get_if<std::string>(&attribute);
  return text == nullptr ? std::string_view() : *text;
}

int64_t FullType::i() const {
  const auto* number = std::get_if<int64_t>(&attribute);
  return number == nullptr ? 0 : *number;
}

const FullType& FullType::arg_or_unset(size_t index) const {
  static const FullType unset;
  return index < args.size() ? args[index] : unset;
}

const FullType& FullType::arg_or_any(size_t index) const {
  static const FullType any{TypeId::kAny};
  const FullType& arg = arg_or_unset(index);
  return arg.id == TypeId::kUnset ? any : arg;
}

const TypeIdInfo& info(TypeId id) { return *std::ranges::find(kTypeIds, id, &TypeIdInfo::id); }

TypeId type_id_of(DType type) {
  const auto row = std::ranges::find(kTypeIds, type, &TypeIdInfo::dtype);
  return row == kTypeIds.end() ? TypeId::kUnset : row->id;
}

bool is_legacy_variant_tensor(const FullType& type) {
  return type.id == TypeId::kTensor && type.arg_or_any(0).id == TypeId::kLegacyVariant;
}

bool is_host_memory_type(const FullType& type) {
  const Host host = info(type.id).host;
  if (host == Host::kIfElementIs) return is_host_memory_type(type.arg_or_any(0));
  return host == Host::kAlways ||
         (host == Host::kIfAnArgumentIs && std::ranges::any_of(type.args, is_host_memory_type));
}

Failure nested_too_deeply() {
  return fail(ErrorCode::kLimitExceeded,
              cat("The type nests past the limit of ", kMaxNesting, " levels."));
}

}  // namespace tensorspec
