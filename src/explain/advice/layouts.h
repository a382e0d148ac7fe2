#pragma once

// Two shapes that should agree, and have the same sizes on other axes. `side` is the one of the
// pair that may change. Each offer says whether it gave advice.

#include <string_view>

#include "explain/advice/advisor.h"

namespace tensorspec::explain {

// Whether they could be one shape, apart from `free_axis`.
bool agree(DimSpan a, DimSpan b, std::optional<size_t> free_axis = {});

// One is the other with an axis of 1.
bool offer_to_add_axis(Advisor& advisor, size_t side, std::string_view name);
bool offer_to_drop_axis(Advisor& advisor, size_t side, std::string_view name);
// The same sizes in another order.
bool offer_to_transpose(Advisor& advisor, size_t side, std::string_view name);
// Each sample has as many values, over other axes.
bool offer_to_regroup(Advisor& advisor, size_t side, std::string_view name);

}  // namespace tensorspec::explain
