#include "fulltype/constructors.h"

namespace tensorspec {
namespace {

void append(FullType& output, TypeId id, FullType argument) {
  output.id = id;
  output.args.push_back(std::move(argument));
}

FullType tensor_of(FullType element) { return {TypeId::kTensor, {std::move(element)}}; }

}  // namespace

FullType variable(std::string_view name) { return {TypeId::kVar, {}, std::string(name)}; }

void nullary(FullType& output, TypeId id) { output.id = id; }

void unary(FullType& output, TypeId id, std::string_view name) {
  append(output, id, variable(name));
}

void unary_generic(FullType& output, TypeId id) { append(output, id, {TypeId::kAny}); }

void unary_tensor_container(FullType& output, TypeId id, FullType element) {
  append(output, id, tensor_of(std::move(element)));
}

void variadic_tensor_container(FullType& output, TypeId id, std::string_view name) {
  append(output, id,
         {TypeId::kForEach, {{TypeId::kProduct}, tensor_of(variable(name)), variable(name)}});
}

}  // namespace tensorspec
