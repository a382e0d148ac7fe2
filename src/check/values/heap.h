#pragma once

#include <deque>
#include <map>

#include "base/callback.h"
#include "check/values/object.h"
#include "check/values/refinements.h"

namespace tensorspec::check {

// Every object of one run, and the work that the run has done.
//
// To take both ways of a branch, the interpreter notes a Moment, runs one way, goes back, runs the
// other, and merges. While any Moment is held, an object's contents are saved before they change.
class Heap {
 public:
  static constexpr size_t kMaxSteps = 8'000'000;

  class Moment {
   public:
    explicit Moment(Heap& heap);
    Moment(Moment&& other) noexcept
        : heap_(std::exchange(other.heap_, nullptr)),
          time_(other.time_),
          position_(other.position_) {}
    Moment& operator=(Moment&& other) = delete;
    ~Moment();

   private:
    friend class Heap;
    Heap* heap_;
    uint32_t time_;
    size_t position_;
  };

  Object* make(Object::Kind kind, Contents contents = {}, Object* parent = nullptr);
  Result<Value> sequence(Object::Kind kind, std::vector<Value> items);
  // One of unknown length, whose items are like the samples.
  Value open_sequence(Object::Kind kind, std::vector<Value> samples, const Loss* cause = nullptr);
  Value text(std::string text);

  Contents& change(Object& object);
  void set(Object& object, std::string_view name, Value value);
  void refill(Object& object, Contents contents);
  void erase(Object& object, size_t index);
  void append(Object& list, const Value& item);
  // Code that we don't model has had the value, and may have changed whatever it holds. A layer
  // is spared: such code usually trains, saves or measures it.
  void forget(const Value& value, const Loss* cause, int depth = 0);
  // The tensors that it holds may since have been moved, or frozen.
  void forget_devices(const Value& value);
  // Nothing is known any longer of what this one object holds.
  void wipe(Object& object, const Loss* cause);

  // A tensor has changed in place, so whatever held the old one now holds this.
  void replace(const Value& tensor, const Value& changed);
  // As `replace`, for many at once. `change` gives null for a value that stays.
  void replace_each(Callback<const Value*(const Value&)> change);
  // Its elements have changed, so they are no longer known. Gives it as it then is.
  Value overwrite(const Value& tensor);

  void go_back(const Moment& moment);
  // Keeps only what is true both now and at that moment. Says whether that moment's state lost
  // anything. What is lost has `cause`, which is why we can't tell which state is the real one.
  bool merge(const Moment& moment, const Loss* cause);
  // The most exact value that describes both. It is `a` itself if that already describes `b`.
  Value join(const Value& a, const Value& b, const Loss* cause = nullptr);
  // An unknown value that is one of these objects. A few are remembered, so that what is done to
  // it can be done to each.
  Value one_of(std::span<const Value> objects, const Loss* cause);

  // All that have been made, in that order.
  std::vector<Object*> layers();
  [[nodiscard]] bool has_exposed_layers() const { return has_exposed_layers_; }

  void spend(size_t steps) { steps_ += steps; }
  [[nodiscard]] size_t steps() const { return steps_; }
  [[nodiscard]] bool is_exhausted() const { return steps_ > kMaxSteps; }

  // While an installed package runs: the step by which it must be done. Otherwise 0.
  size_t package_deadline = 0;
  size_t steps_in_packages = 0;

  Refinements refinements;
  // The cause of whatever is unknown only because the machine may or may not have a GPU.
  const Loss* gpu_availability = nullptr;

 private:
  struct Saved {
    Object* object;
    Contents contents;
  };

  // The objects that have changed since, as they were.
  std::vector<Saved> state_at(const Moment& moment);
  void expose(Object& layer, int depth);
  Value join_values(const Value& first, const Value& second);
  Value join_devices(const Value& joined, const Value& a, const Value& b);
  Value join_objects(Object& a, Object& b);
  Contents join_contents(Object::Kind kind, const Contents& a, const Contents& b);
  void join_entries(Contents& joined, const Contents& other);
  std::vector<Value> samples_of(const Contents& a, const Contents& b);

  std::deque<Object> objects_;
  std::deque<std::string> texts_;
  std::vector<Saved> journal_;
  uint32_t time_ = 1;
  size_t moments_held_ = 0;
  size_t steps_ = 0;
  int join_depth_ = 0;
  // A join gave something other than its first operand.
  bool has_lost_ = false;
  bool has_forgotten_identity_ = false;
  bool has_exposed_layers_ = false;
  const Loss* cause_of_join_ = nullptr;
  // Within one merge, so that a weight that two layers share stays one.
  std::map<std::array<std::shared_ptr<const Tensor>, 2>, Value> joined_weights_;
};

}  // namespace tensorspec::check
