#pragma once

// The names that the real modules and types have, which tells a typo from what we don't model.

#include <span>
#include <string>
#include <string_view>

namespace tensorspec::check {

// In order. Empty for an owner that was not recorded.
std::span<const std::string_view> real_names_of(std::string_view owner);

// True also for an owner that was not recorded, and for a private name unless those were.
bool really_has(std::string_view owner, std::string_view name);

// Empty if none is close.
std::string nearest_real_name(std::string_view owner, std::string_view name);

}  // namespace tensorspec::check
