#include "fulltype/specialize.h"

#include "base/limits.h"
#include "base/text.h"

namespace tensorspec {
namespace {

using DTypes = std::span<const std::optional<DataType>>;

class Specializer {
 public:
  Specializer(std::string_view op_name, const Attributes& attributes) : op_name_(op_name) {
    for (const auto& [name, types] : attributes) scope_.emplace(name, types);
  }

  Result<FullType> expand(const FullType& type, int depth) {
    if (depth > kMaxNesting) return nested_too_deeply();
    // Loops within loops multiply, so the work is counted as it is done.
    work_ += 1 + type.s().size() / 16;
    if (work_ > kMaxItems / 4) {
      return fail(
          ErrorCode::kLimitExceeded,
          cat("The type of ", op_name_, " expands past the limit of ", kMaxItems / 4, " nodes."));
    }
    if (type.id == TypeId::kVar) return expand_variable(type);
    if (type.id == TypeId::kForEach) return expand_loop(type, depth);
    FullType result{type.id, {}, type.attribute};
    for (const FullType& arg : type.args) {
      result.args.push_back(TRY(expand(arg, depth + 1)));
      // A container of undeclared variants says nothing about its contents.
      if (!is_legacy_variant_tensor(result.args.back())) continue;
      result.args.clear();
      break;
    }
    return result;
  }

 private:
  Result<DTypes*> look_up(std::string_view name) {
    const auto found = scope_.find(name);
    if (found == scope_.end()) {
      return fail(ErrorCode::kMissingAttribute,
                  cat(op_name_, " needs the attribute ", quoted(name), ", which has no default."),
                  cat("Pass it as in { ", quoted(name), ": \"float32\" }."));
    }
    if (found->second.empty()) return wrong_kind(name, "a dtype, or a list of one or more");
    return &found->second;
  }

  [[nodiscard]] Failure wrong_kind(std::string_view name, std::string_view wanted) const {
    return fail(ErrorCode::kInvalidArgument,
                cat("The attribute ", quoted(name), " of ", op_name_, " must be ", wanted, "."));
  }

  [[nodiscard]] Failure malformed(std::string_view rule) const {
    return fail(ErrorCode::kInvalidArgument,
                cat("The type that ", op_name_, " declares is malformed: ", rule, "."));
  }

  Result<FullType> expand_variable(const FullType& variable) {
    if (!variable.args.empty()) return malformed("a VAR takes no arguments");
    const DTypes types = *TRY(look_up(variable.s()));
    if (types.size() != 1)
      return wrong_kind(variable.s(), cat("one dtype, not a list of ", types.size()));
    const std::optional<DataType> type = types[0];
    return FullType{type && !type->is_ref ? type_id_of(type->base) : TypeId::kUnset};
  }

  Result<FullType> expand_loop(const FullType& loop, int depth) {
    if (loop.args.size() != 3)
      return malformed("a FOR_EACH takes a container, a template and a VAR");
    DTypes& binding = *TRY(look_up(loop.args[2].s()));
    const DTypes types = binding;
    FullType result{loop.args[0].id};
    for (size_t index = 0; index < types.size(); ++index) {
      binding = types.subspan(index, 1);
      result.args.push_back(TRY(expand(loop.args[1], depth + 1)));
    }
    binding = types;
    return result;
  }

  std::string_view op_name_;
  std::map<std::string_view, DTypes> scope_;
  size_t work_ = 0;
};

}  // namespace

Result<FullType> specialize(std::string_view op_name, std::span<const FullType> outputs,
                            const Attributes& attributes) {
  Specializer specializer(op_name, attributes);
  FullType product{TypeId::kProduct};
  for (const FullType& output : outputs) product.args.push_back(TRY(specializer.expand(output, 2)));
  return product;
}

}  // namespace tensorspec
