#include "base/text.h"
#include "fulltype/text.h"
#include "notation/reader.h"

namespace tensorspec {
namespace {

void append(std::string& out, const FullType& type) {
  out += info(type.id).name;
  if (std::holds_alternative<std::string>(type.attribute))
    out += cat("(", unfoldable_literal(type.s()), ")");
  if (std::holds_alternative<int64_t>(type.attribute)) out += cat("(", type.i(), ")");
  for (const FullType& arg : type.args) {
    out += &arg == type.args.data() ? "[" : ", ";
    append(out, arg);
  }
  if (!type.args.empty()) out += ']';
}

}  // namespace

std::string format_full_type(const FullType& type) {
  std::string out;
  append(out, type);
  return out;
}

std::string abbreviated(const FullType& type) {
  const std::string whole = format_full_type(type);
  return whole.size() <= 100 ? whole : cat(info(type.id).name, "[…]");
}

}  // namespace tensorspec
