#pragma once

// Text as it is copied from a terminal or a log.

#include <string>
#include <string_view>

namespace tensorspec {

// Drops colour codes and other escape sequences, also where copying lost or spelled out their ESC.
std::string without_escapes(std::string_view text);

}  // namespace tensorspec
