#include "check/report/report.h"

#include <algorithm>

#include "base/limits.h"

namespace tensorspec::check {

bool Repeats::is_new(Span span, std::string_view what, std::span<const Shape> shapes) {
  auto hash = uint64_t{reinterpret_cast<uintptr_t>(span.text().data())};
  const auto mix = [&](uint64_t part) { hash = (hash ^ (hash >> 29)) * 0x9E3779B97F4A7C15 + part; };
  mix(span.text().size());
  for (const char c : what) mix(c);
  for (const Shape& shape : shapes) {
    mix(shape ? shape->size() : kMaxRank + 1);
    for (const Dim dim : shape ? DimSpan(*shape) : DimSpan()) {
      for (const char c : dim.name()) mix(~uint64_t{0} - c);
      mix(dim.named() ? 0 : dim.code());
    }
  }
  return seen_.insert(hash).second;
}

void Report::add(std::vector<TypedValue>& list, Span span, const Tensor& tensor) {
  Shape shape = SizeTable::without_quotients(tensor.shape);
  if (span.is_in_project() && is_new(span, name_of(tensor.dtype), {&shape, 1}))
    list.push_back({span, tensor.dtype, std::move(shape)});
}

void Report::add(Diagnostic diagnostic) {
  if (!diagnostic.span.is_in_project() || !is_new(diagnostic.span, name_of(diagnostic.code)))
    return;
  const auto is_elsewhere = [](const auto& each) { return !each.span.is_in_project(); };
  std::erase_if(diagnostic.labels, is_elsewhere);
  std::erase_if(diagnostic.fixes, is_elsewhere);
  diagnostics.push_back(std::move(diagnostic));
}

Loss* Report::lose(Loss loss) {
  std::vector<Loss*>& here = losses_by_place_[loss.span];
  // A place has one loss of each kind, but may assume several things, or declare several flags.
  const bool may_be_many = loss.kind == Loss::kAssumption || loss.kind == Loss::kDefault;
  for (Loss* known : here) {
    if (known->kind == loss.kind && (!may_be_many || known->message == loss.message)) return known;
  }
  return here.emplace_back(&losses.emplace_back(std::move(loss)));
}

}  // namespace tensorspec::check
