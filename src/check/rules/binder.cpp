#include "check/rules/binder.h"

#include <algorithm>

#include "base/nearest.h"
#include "base/text.h"

namespace tensorspec::check {
namespace {

Misfit unknown_keyword(std::span<const Parameter> parameters, std::string_view keyword,
                       Keywords keywords) {
  Nearest nearest(keyword);
  for (const Parameter& parameter : parameters) {
    nearest.consider(parameter.name);
    if (parameter.name == "axis" && keywords == Keywords::kMayBeLeftOut)
      nearest.consider("dim", parameter.name);
  }
  return {Misfit::Kind::kUnknownKeyword, cat("has no parameter ", backticked(keyword)),
          nearest.suggestion()};
}

}  // namespace

bool is_beside_the_point(std::string_view keyword) {
  return is_one_of(keyword, {"name", "device", "requires_grad", "pin_memory", "generator",
                             "non_blocking", "copy", "inplace", "stable", "kind"});
}

std::string_view role_of(std::string_view parameter) {
  return parameter == "dim" ? "axis" : parameter == "keepdim" ? "keepdims" : parameter;
}

std::expected<Binding, Misfit> bind_arguments(std::span<Parameter> parameters, Operands arguments,
                                              Keywords keywords) {
  Binding binding;
  size_t positional = 0;
  while (positional < arguments.size() && arguments[positional].keyword.empty()) ++positional;
  for (size_t index = 0; index < positional && binding.rest.empty(); ++index) {
    if (index == parameters.size() || parameters[index].kind == Parameter::kOtherKeywords ||
        parameters[index].name.empty())
      return std::unexpected(Misfit{Misfit::Kind::kTooMany,
                                    cat("takes ", count_of(static_cast<int64_t>(index), "argument"),
                                        " by position, but gets ", positional)});
    parameters[index].argument = &arguments[index];
    if (parameters[index].kind == Parameter::kRest)
      binding.rest = arguments.subspan(index, positional - index);
  }

  const bool takes_others =
      !parameters.empty() && parameters.back().kind == Parameter::kOtherKeywords;
  for (const Operand& argument : arguments.subspan(positional)) {
    const auto found = std::ranges::find_if(parameters, [&](const Parameter& each) {
      return each.synonym == argument.keyword ||
             (each.name == argument.keyword &&
              (each.kind <= Parameter::kOptional || !each.synonym.empty()));
    });
    if (found != parameters.end() && found->argument == nullptr) {
      found->argument = &argument;
    } else if (takes_others) {
      // Also a second value for a parameter, which may be one that is only positional.
      binding.other_keywords.push_back(argument);
    } else if (found != parameters.end()) {
      return std::unexpected(
          Misfit{Misfit::Kind::kOther, cat("gets ", backticked(found->name), " twice")});
    } else if (keywords == Keywords::kAreAllListed || !is_beside_the_point(argument.keyword)) {
      return std::unexpected(unknown_keyword(parameters, argument.keyword, keywords));
    }
  }

  for (const Parameter& parameter : parameters) {
    if (parameter.kind == Parameter::kRequired && parameter.argument == nullptr)
      return std::unexpected(
          Misfit{Misfit::Kind::kOther, cat("lacks its argument ", backticked(parameter.name))});
  }
  return binding;
}

}  // namespace tensorspec::check
