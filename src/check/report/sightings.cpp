#include "check/report/sightings.h"

#include <algorithm>

#include "check/values/object.h"

namespace tensorspec::check {

void Sightings::add(Span span, Sighting sighting) {
  constexpr size_t kMostOfOneExpression = 8;
  // Layers of one class can't be told apart until their parameters are counted.
  const auto layer = [](const Sighting& each) {
    const Object* object = each.value ? each.value->object() : nullptr;
    return object != nullptr && object->is_layer() ? object : nullptr;
  };
  const auto is_same = [&](const Sighting& each) {
    return each.type == sighting.type && layer(each) == layer(sighting) &&
           each.totals == sighting.totals && each.weights == sighting.weights &&
           each.is_guessed == sighting.is_guessed;
  };
  std::vector<Sighting>& known = by_span[span];
  if (known.size() < kMostOfOneExpression && std::ranges::none_of(known, is_same))
    known.push_back(std::move(sighting));
}

void Sightings::drop_needless_guesses() {
  const auto is_sure = [](const Sighting& each) {
    return !each.is_guessed && each.cause == nullptr;
  };
  for (auto& [span, sightings] : by_span) {
    if (std::ranges::any_of(sightings, is_sure))
      std::erase_if(sightings, [](const Sighting& each) { return each.is_guessed; });
  }
}

}  // namespace tensorspec::check
