#include "check/report/repeats.h"

#include "base/limits.h"
#include "base/text.h"
#include "ops/sizes/size_table.h"

namespace tensorspec::check {

bool Repeats::is_new(Span span, std::string_view what, std::span<const Shape> shapes) {
  auto hash = uint64_t{reinterpret_cast<uintptr_t>(span.text().data())};
  const auto mix = [&](uint64_t part) { hash = (hash ^ (hash >> 29)) * 0x9E3779B97F4A7C15 + part; };
  mix(span.text().size());
  for (const char c : what) mix(c);
  for (const Shape& shape : shapes) {
    mix(shape ? shape->size() : kMaxRank + 1);
    for (const Dim dim : shape ? DimSpan(*shape) : DimSpan()) {
      // Each round of a loop has variables of its own, which are shown alike.
      if (SizeTable::has_variable(dim)) {
        for (const char c : SizeTable::shown(cat(dim.name()))) mix(c);
        continue;
      }
      for (const char c : dim.name()) mix(~uint64_t{0} - c);
      mix(dim.named() ? 0 : dim.code());
    }
  }
  return seen_.insert(hash).second;
}

bool Repeats::has_new_caller(const Diagnostic& fault) {
  const auto place = reinterpret_cast<uintptr_t>(fault.span.text().data());
  return !fault.calls.empty() && is_new(fault.calls[0], cat(name_of(fault.code), place));
}

}  // namespace tensorspec::check
