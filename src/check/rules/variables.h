#pragma once

#include <map>

#include "check/rules/site.h"

namespace tensorspec::check {

// The sizes of one run that nobody wrote. The first requirement on one binds it, so a later clash
// is certain for every input.
class Variables {
 public:
  // If a requirement could bind either of two, it binds the one of the earlier kind.
  enum class Kind : uint8_t {
    // An axis of an unknown value, which may be of any size.
    kAny,
    // These are taken to be more than 1, as a name is.
    kGuessedAxis,
    kOfData,
    // An int that the script must be given. It need not be a size at all.
    kRequiredFlag,
    kGuessedArgument,
    kBatch,
    kGuessedBatch,
  };

  enum class Verdict : uint8_t { kIsMet, kMayBeMet, kCannotBeMet };

  // With no name, it is shown as an unknown size.
  Size make(const Site& site, std::string_view name, Kind kind);
  // What follows has nothing to do with the variables so far, so their names are free again.
  void start_afresh();
  // Gives each of the free variables since then a value, where an image's side is `side`. Says
  // whether that meets all that was hoped for.
  bool bind_for_example(SizeTable& sizes, int64_t side);

  // The two must be equal, or with `may_stretch`, one of them may be 1.
  Verdict require_equal(const Site& site, const Size& a, const Size& b, bool may_stretch);
  Verdict require_multiple(const Site& site, const Size& total, const Size& part);
  // For `x.view(-1, row)`, where each item along the first axis has `item` elements, which may or
  // may not fill rows. True if we may take it that each is one row, since we guessed those sizes.
  bool is_one_row(const Site& site, const Size& item, const Size& row);
  // Whether it is the batch that we guessed.
  [[nodiscard]] bool is_guessed_batch(const Size& size) const;
  // A count of layers that depends on a guessed argument becomes 2, so that they can be listed.
  void make_countable(const Site& site, const Size& count);

  // The program has compared two ints, so it may well be meant for when they are equal.
  void note_comparison(const SizeTable& sizes, const Size& gap);

  // What the latest requirement left for whoever runs the rule again.
  struct Aftermath {
    std::optional<Verdict> verdict;
    // The rule may pass if it takes these to be unknown.
    std::vector<SizeTable::Id> obstacles;
  };
  Aftermath aftermath;

  // Where the variables in the latest clash were bound, for its error.
  std::vector<Label> take_labels() { return std::exchange(labels_, {}); }

 private:
  struct Facts {
    Kind kind;
    Span bound_at;
    bool is_channels;
    // The program compares it with another, or another has its name.
    bool may_have_twin;
  };

  Verdict judge(const Site& site, const Size& a, const Size& b, bool may_stretch);
  bool bind_one(const Site& site, const Size& gap);
  void doubt_tied_arguments(const Site& site, SizeTable::Id bound, const Size& value);
  // The largest value of its one variable that makes the formula 0, or else 0.
  int64_t largest_root(const Site& site, const Size& gap);

  std::map<SizeTable::Id, Facts> facts_;
  // For each name, the chains of calls that have made a variable of it.
  std::map<std::string, std::vector<uintptr_t>, std::less<>> names_;
  std::map<std::string, int64_t, std::less<>> roots_;
  std::vector<Label> labels_;
  // Formulas that should be 0, but that can't be solved. An example input is chosen by these.
  std::vector<Size> hopes_;
  std::vector<SizeTable::Id> fresh_;
};

}  // namespace tensorspec::check
