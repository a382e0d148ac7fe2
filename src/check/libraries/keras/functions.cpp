#include "check/libraries/keras/library.h"

namespace tensorspec::check::keras {
namespace {

using takes::kAny;

// clang-format off
const Function kHelpers[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes and rule.
    {{"_keras"}, {"operate"},     {"symbol", "operands*"},          kAny, operate},
    {{"_keras"}, {"promoted"},    {"operands*"},                    kAny, promoted},
    {{"_keras"}, {"converted"},   {"structure", "dtype?", "rows?"}, kAny, converted},
    {{"_keras"}, {"as_weight"},   {"x"},                            kAny, as_weight},
    {{"_keras"}, {"as_data"},     {"structure"},                    kAny, as_data},
    {{"_keras"}, {"is_symbolic"}, {"structure"},                    kAny, is_symbolic},

    {{"_keras"}, {"record"},        {"outputs", "operation", "args", "kwargs", "symbolic"}, kAny, record},
    {{"_keras"}, {"step_of"},       {"x"},                                                  kAny, step_of},
    {{"_keras"}, {"steps_between"}, {"inputs", "outputs"},                                  kAny, steps_between},
    {{"_keras"}, {"replay"},        {"steps", "inputs", "outputs", "values"},               kAny, replay},
};
// clang-format on

const Registration kRegistration(kHelpers, &kKeras);

}  // namespace
}  // namespace tensorspec::check::keras
