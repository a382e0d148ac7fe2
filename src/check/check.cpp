#include "check/check.h"

#include "check/interpreter/interpreter.h"

namespace tensorspec::check {

Report check_program(std::string_view source) {
  Report report;
  const python::Tree program(source);
  Interpreter(report).run(program);
  return report;
}

}  // namespace tensorspec::check
