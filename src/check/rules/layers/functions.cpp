// The module `_layers`, which our own Python imports.

#include "check/rules/layers/blame.h"
#include "check/rules/layers/state.h"
#include "check/rules/registry.h"

namespace tensorspec::check {
namespace {

using takes::kAny;

// clang-format off
const Function kLayerHelpers[] = {  // NOLINT(modernize-avoid-c-arrays)
    // Modules, names, parameters, dtypes and rule.
    {{"_layers"}, {"call_layer"},               {"**"},                                kAny, call_layer},
    {{"_layers"}, {"members", "named_members"}, {"layer", "kind", "recurse"},          kAny, list_members},
    {{"_layers"}, {"parts", "named_parts"},     {"layer"},                             kAny, list_parts},
    {{"_layers"}, {"state_of", "survey"},       {"layer", "as_built?", "prefix?", "keep_vars?"}, kAny, list_state},
    {{"_layers"}, {"when_stored"},              {"x", "storer"},                       kAny, when_stored},
    {{"_layers"}, {"summarize"},                {"model", "inputs", "outputs", "parts"}, kAny, summarize},
    {{"_layers"}, {"blame"},                    {"layer", "keyword?", "position?", "value?", "instead_of?"}, kAny, blame},
    {{"_layers"}, {"propose_flatten"},          {"x", "layer", "keyword", "value?"},   kAny, propose_flatten},
    {{"_layers"}, {"propose_size"},             {"size", "value"},                     kAny, propose_size},
    {{"_layers"}, {"is_side"},                  {"size"},                              kAny, is_side},
    {{"_layers"}, {"warn"},                     {"code", "message", "help", "layer?"}, kAny, warn},
    {{"_layers"}, {"note"},                     {"message", "vague?", "may_fail?"},    kAny, note},
};
// clang-format on

const Registration kLayerRegistration(kLayerHelpers);

}  // namespace
}  // namespace tensorspec::check
