#include "fulltype/compare.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "fulltype/text.h"

namespace tensorspec {
namespace {

// MurmurHash64A, with TensorFlow's seed.
uint64_t hash_text(std::string_view text) {
  constexpr uint64_t kMultiplier = 0xC6A4A7935BD1E995;
  const auto scramble = [](uint64_t value) { return value ^ (value >> 47); };
  uint64_t state = 0xDECAFCAFFE ^ (text.size() * kMultiplier);
  while (!text.empty()) {
    uint64_t word = 0;
    const size_t length = std::min(text.size(), sizeof word);
    std::memcpy(&word, text.data(), length);
    text.remove_prefix(length);
    if (length == sizeof word) word = scramble(word * kMultiplier) * kMultiplier;
    state = (state ^ word) * kMultiplier;
  }
  return scramble(scramble(state) * kMultiplier);
}

uint64_t mix(uint64_t a, uint64_t b) { return a ^ (b + 0x9E3779B97F4A7800 + (a << 10) + (a >> 4)); }

struct Hashed {
  uint64_t value;
  // It equals plain ANY, so as a last argument it might as well be missing.
  bool is_wildcard;
};

Hashed hash_node(const FullType& type) {
  uint64_t running = mix(mix(std::to_underlying(type.id), 0), hash_text(type.s()));
  Hashed result{running, type.id == TypeId::kAny && type.s().empty() && type.i() == 0};
  for (size_t index = 0; index < type.args.size(); ++index) {
    const Hashed arg = hash_node(type.arg_or_any(index));
    running = mix(running, arg.value);
    if (!arg.is_wildcard) result = {running, false};
  }
  return result;
}

}  // namespace

bool is_equal(const FullType& a, const FullType& b) {
  if (a.id != b.id || a.s() != b.s() || a.i() != b.i()) return false;
  for (size_t index = 0; index < std::max(a.args.size(), b.args.size()); ++index) {
    if (!is_equal(a.arg_or_any(index), b.arg_or_any(index))) return false;
  }
  return true;
}

uint64_t hash(const FullType& type) { return hash_node(type).value; }

std::optional<Divergence> find_divergence(const FullType& a, const FullType& b, bool covariant) {
  if (b.id == TypeId::kAny || b.id == TypeId::kUnset || is_legacy_variant_tensor(b))
    return std::nullopt;
  // ENCODED[T, E] is a subtype of whatever its encoding E is, and of itself.
  if (a.id == TypeId::kEncoded) {
    return is_equal(a, b) ? std::nullopt : find_divergence(a.arg_or_any(1), b, true);
  }
  if (a.id != b.id) return Divergence{{}, &a, &b};
  for (size_t index = 0; index < std::max(a.args.size(), b.args.size()); ++index) {
    const FullType& ours = a.arg_or_any(index);
    const FullType& theirs = b.arg_or_any(index);
    auto found =
        covariant ? find_divergence(ours, theirs, true) : find_divergence(theirs, ours, true);
    if (!found) continue;
    found->path.insert(found->path.begin(), index);
    return found;
  }
  return std::nullopt;
}

std::string describe(const Divergence& divergence, const FullType& b) {
  std::string place;
  const FullType* parent = &b;
  for (const size_t index : divergence.path) {
    place += cat(place.empty() ? "At " : " > ", info(parent->id).name, "[", index, "]");
    parent = &parent->arg_or_any(index);
  }
  const bool is_open = divergence.actual->id == TypeId::kAny;
  return cat(place, place.empty() ? "" : ", ", abbreviated(*divergence.actual),
             " is not a subtype of ", abbreviated(*divergence.expected), ".",
             is_open ? " An argument that is missing or unset stands for ANY." : "");
}

}  // namespace tensorspec
