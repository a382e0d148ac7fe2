#include "check/libraries/builtins/library.h"

namespace tensorspec::check::builtins {
namespace {

using takes::kAny;

// clang-format off
const Function kFunctions[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules or types, names, parameters, dtypes and rule.
    {{"builtins"}, {"int"},        {"x?", "base!"},                kAny, to_integer},
    {{"builtins"}, {"float"},      {"x?"},                         kAny, to_real},
    {{"builtins"}, {"bool"},       {"x?"},                         kAny, to_boolean},
    {{"builtins"}, {"str"},        {"object?", "encoding!", "errors!"}, kAny, to_text},
    {{"builtins"}, {"list"},       {"iterable?"},                  kAny, convert},
    {{"builtins"}, {"tuple"},      {"iterable?"},                  kAny, convert},
    {{"builtins"}, {"set"},        {"iterable?"},                  kAny, convert},
    {{"builtins"}, {"iter"},       {"iterable", "sentinel!"},      kAny, iterate},
    {{"builtins"}, {"len"},        {"object"},                     kAny, length},
    {{"builtins"}, {"range"},      {"start", "stop?", "step?"},    kAny, make_range},
    {{"builtins"}, {"slice"},      {"start", "stop?", "step?"},    kAny, make_slice},
    {{"builtins"}, {"zip"},        {"iterables*", "strict?"},      kAny, zip},
    {{"builtins"}, {"next"},       {"iterator", "default?"},       kAny, next},
    {{"builtins"}, {"reversed"},   {"sequence"},                   kAny, reversed},
    {{"builtins"}, {"isinstance"}, {"object", "class"},            kAny, instance_test},
    {{"builtins"}, {"issubclass"}, {"object", "class"},            kAny, instance_test},
    {{"builtins"}, {"type"},       {"object", "bases!", "dict!"},  kAny, type_of},
    {{"builtins"}, {"super"},      {"class?", "object?"},          kAny, make_super},
    {{"builtins"}, {"getattr"},    {"object", "name", "default?"}, kAny, get_attribute},
    {{"builtins"}, {"hasattr"},    {"object", "name"},             kAny, has_attribute},
    {{"builtins"}, {"setattr"},    {"object", "name", "value"},    kAny, set_attribute},
    {{"builtins"}, {"delattr"},    {"object", "name"},             kAny, delete_attribute},
    {{"builtins"}, {"globals"},    {},                             kAny, globals},
    {{"builtins"}, {"eval"},       {"source", "globals!", "locals!"}, kAny, evaluate},
    {{"builtins"}, {"callable"},   {"object"},                     kAny, is_callable},
    {{"builtins"}, {"print"},      {"objects*", "sep?", "end?", "file?", "flush?"}, kAny, nothing},

    {{"list"},                        {"append"},                    {"self", "item"},              kAny, append},
    {{"list"},                        {"insert"},                    {"self", "index", "item"},     kAny, insert},
    {{"list", "dict", "set"},         {"clear"},                     {"self"},                      kAny, clear},
    {{"list", "dict", "set"},         {"copy"},                      {"self"},                      kAny, copy},
    {{"copy"},                        {"deepcopy"},                  {"self", "memo?"},             kAny, copy},
    {{"str"},                         {"lower", "upper"},            {"self"},                      kAny, change_case},
    {{"str"},                         {"strip", "lstrip", "rstrip"}, {"self", "chars?"},            kAny, strip},
    {{"str"},                         {"startswith", "endswith"},    {"self", "end", "start!", "stop!"}, kAny, test_ends},
    {{"str"},                         {"split"},                     {"self", "sep?", "maxsplit?"}, kAny, split},
    {{"str"},                         {"format"},                    {"self", "values*", "named="}, kAny, format},

    {{"math"}, {"sqrt", "exp", "log2", "log10", "floor", "ceil"}, {"x"},          kAny, real_function},
    {{"math"}, {"sin", "cos", "tan", "tanh", "erf"},              {"x"},          kAny, real_function},
    {{"math"}, {"log"},                                           {"x", "base?"}, kAny, real_function},

    {{"_project"}, {"find_path"},       {"path"},                    kAny, find_path},
    {{"_project"}, {"read_text"},       {"path"},                    kAny, read_text},
    {{"_project"}, {"read_header"},     {"path", "question"},        kAny, read_header},
    {{"_project"}, {"names_in"},        {"folder"},                  kAny, names_in},
    {{"_project"}, {"parse_settings"},  {"format", "text"},          kAny, parse_settings},
    {{"_project"}, {"import_module"},   {"name"},                    kAny, import_module},
    {{"_project"}, {"is_pinned_below"}, {"distribution", "version"}, kAny, is_pinned_below},
    {{"_project"}, {"pinned_version"},  {"distribution"},            kAny, pinned_version},
    {{"_project"}, {"flag_default"},    {"flag", "value"},           kAny, flag_default},
    {{"_project"}, {"required_int"},    {"name"},                    kAny, required_int},
    {{"_project"}, {"has_imported"},    {"module"},                  kAny, has_imported},
    {{"_project"}, {"command_line", "script_folder", "working_folder"}, {}, kAny, script_facts},

    {{"_checker"}, {"lost"},            {"value", "why"},            kAny, lost},
    {{"_checker"}, {"nothing"},         {"**"},                      kAny, nothing},
    {{"_checker"}, {"new_instance"},    {"**"},                      kAny, new_instance},
    {{"_checker"}, {"attributes_of"},   {"object"},                  kAny, attributes_of},
    {{"_checker"}, {"load_attribute"},  {"object", "name"},          kAny, get_attribute},
    {{"_checker"}, {"store_attribute"}, {"object", "name", "value"}, kAny, set_attribute},
    {{"_checker"}, {"store_aside"},     {"object", "name", "value"}, kAny, set_attribute},
    {{"_checker"}, {"keys_of"},         {"iterable"},                kAny, convert},
    {{"_checker"}, {"shallow_copy"},    {"object"},                  kAny, copy},
    {{"_checker"}, {"may_catch"},       {"function"},                kAny, may_catch},
    {{"_checker"}, {"send"},            {"iterator", "value"},       kAny, next},
    {{"_checker"}, {"named_tuple"}, {"class", "names", "values"}, kAny, named_tuple},
    {{"_checker"}, {"parameter_names"}, {"function"},             kAny, parameter_names},
    {{"_checker"}, {"list_parameters"}, {"function"},             kAny, list_parameters},
    {{"_checker"}, {"constructor_arguments"}, {"instance"},       kAny, constructor_arguments},
    {{"_checker"}, {"refill"},      {"collection", "other"},      kAny, refill},
    {{"_checker"}, {"forget"},      {"value"},                    kAny, forget},
    {{"_checker"}, {"surely"},      {"condition"},                kAny, surely},
    {{"_checker"}, {"is_plain"},    {"number"},                   kAny, is_plain},
    {{"_checker"}, {"some_value"},  {},                           kAny, some_value},
    {{"_checker"}, {"some_text"},   {},                           kAny, some_text},
    {{"_checker"}, {"some_int"},    {},                           kAny, some_integer},
    {{"_checker"}, {"some_float"},  {},                           kAny, some_real},
    {{"_checker"}, {"some_bool"},   {},                           kAny, some_boolean},
};
// clang-format on

const Registration kRegistration(kFunctions, nullptr, Registration::Subject::kPlainValues);

}  // namespace
}  // namespace tensorspec::check::builtins
