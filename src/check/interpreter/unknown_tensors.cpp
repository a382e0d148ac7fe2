// An unknown value that the program uses as a tensor.

#include "base/limits.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/open_ranks.h"
#include "check/rules/registry.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {

Value Interpreter::attribute_of_unknown(const Value& value, std::string_view name) {
  const Unknown& owner = *value.as<Unknown>();
  if (name == "shape" && owner.shape != nullptr) return owner.shape;
  const bool is_telltale = is_listed_under("telltale", name) && !works_on_tensors(owner.path);
  if (is_telltale || (owner.path.empty() && (owner.shape != nullptr || name == "size")))
    return Unknown{.may_be_tensor = is_telltale,
                   .method = heap.make(Object::kTuple, {.values = {value, Text{name}}})};
  if (owner.path.empty() && name.ends_with("dtype")) return Unknown{kSomeDType};
  const bool can_grow = !owner.path.empty() && owner.path.size() <= 80 && !owner.path.contains(' ');
  return can_grow ? site().unknown_at(cat(owner.path, ".", name)) : Unknown{owner.path};
}

std::optional<Result<Value>> Interpreter::call_as_tensors_method(const Object& method,
                                                                 Operands arguments) {
  const Value owner = heap.refinements.current(method.contents.values[0]);
  if (!owner.is<Unknown>()) return std::nullopt;
  std::vector<Operand> all = {
      {owner, span_.part(0, span_.text().rfind(cat(".", *method.contents.values[1].text())))},
      {method.contents.values[1]}};
  all.insert(all.end(), arguments.begin(), arguments.end());
  Result<Value> result = call_builtin(*find_builtin("<unknown>", "call_method"), all);
  if (result) raised_.reset();
  if (result && result->is<None>()) return std::nullopt;
  reach_tensor(owner.cause());
  return result;
}

// `b, t, c = x.shape` tells a rank, and names the sizes.
Result<std::optional<Items>> Interpreter::unpack_open_shape(Nodes targets, const Operand& shape) {
  const Value* held = owner_of_open_shape(shape.value);
  if (held == nullptr || targets.size() > kMaxRank) return std::nullopt;
  const Value owner = heap.refinements.current(*held);
  if (!owner.is<Unknown>() && (!owner.is<Tensor>() || owner.as<Tensor>()->shape))
    return std::nullopt;
  std::vector<std::string_view> names;
  for (const Node* each : targets)
    names.push_back(each->is(Node::Kind::kName) && each->text != "_" ? each->text : "");
  reach_tensor(owner.cause());
  return Items{TRY(close_rank(site(), {owner, shape.span}, names))};
}

}  // namespace tensorspec::check
