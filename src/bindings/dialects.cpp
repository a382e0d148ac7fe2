#include "notation/dialects.h"

#include <emscripten/bind.h>

#include "bindings/json.h"
#include "bindings/scratch.h"

namespace tensorspec::bindings {
namespace {

Result<Json> name_in(int id, const std::string& dialect) {
  const std::string name = dialect_name(data_type_of(id), TRY(find_dialect(dialect)));
  return name.empty() ? "null" : string_literal(name);
}

Result<Json> number_in(int id, const std::string& dialect) {
  const auto number = dialect_number(data_type_of(id), TRY(find_dialect(dialect)));
  return number ? cat(*number) : "null";
}

}  // namespace

EMSCRIPTEN_BINDINGS(dialects) {
  emscripten::function("dtypeName", kReply<name_in>);
  emscripten::function("dtypeNumber", kReply<number_in>);
}

}  // namespace tensorspec::bindings
