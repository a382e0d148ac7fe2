#pragma once

// Text as it is copied from a terminal or a log.

#include <string>
#include <string_view>
#include <vector>

namespace tensorspec {

// Drops colour codes and other escape sequences, also where copying lost or spelled out their ESC.
std::string without_escapes(std::string_view text);

// Drops what a logger or a quotation put before each line: "[rank0]: ", "> ", a time of day.
std::string without_line_prefixes(std::string_view text);

// Without their line ends.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace tensorspec
