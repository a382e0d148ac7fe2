#pragma once

// The standard headers that most files need, which the build parses once. No file includes this
// one: each still names the headers that it uses.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>
