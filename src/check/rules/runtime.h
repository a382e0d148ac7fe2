#pragma once

#include "check/report/report.h"
#include "check/rules/layers/log.h"
#include "check/rules/origins/tracer.h"
#include "check/rules/variables.h"
#include "check/values/heap.h"
#include "check/workspace/script.h"

namespace tensorspec::check {

// What iterating gives. If it is open, there are any number of items, each like one of the values.
struct Items {
  std::vector<Value> values;
  bool is_open = false;
  // Why it is open.
  const Loss* cause = nullptr;
};

// What a traced tensor's `shape` has for a size that we don't know. Running eagerly, it has a
// number. Tracing, it may have None, which is sure only for the batch and for declared inputs.
enum class UnknownSizes : uint8_t { kAreNumbers, kBatchIsNone, kAreNone };

// The switches that a program may set, and that bear on types.
struct Modes {
  DType default_float = DType::kFloat32;
  bool is_autocasting = false;
  UnknownSizes unknown_sizes = UnknownSizes::kAreNumbers;
  Device default_device = {Device::kCpu};
  // They surely are. Otherwise they may or may not be.
  bool records_gradients = true;
  // A library's function is running, whose devices are checked as a whole.
  bool is_in_operation = false;
};

// How sure it is that the real program gets to a place.
enum class Reach : uint8_t {
  kSure,
  // That depends only on whether there is a GPU.
  kByAvailability,
  // That depends on more, or a failure there may be caught.
  kDoubtful,
  // Nothing calls it, and its inputs are our own.
  kOnGuesses,
};

// What a rule makes of an operand.
enum class Need : uint8_t {
  // It takes nothing but a tensor of its library.
  kTensor,
  // It also takes a list, or another library's tensor.
  kArray,
  // It also takes a number.
  kElement,
};

// All that a rule may ask of the running program. It sees values, and no statements or frames.
class Runtime {
 public:
  Runtime(Workspace& workspace, const Script& script, Report& report)
      : workspace(workspace), script(script), report(report) {}

  // Python's operations.
  virtual Result<Value> call(const Operand& callee, Operands arguments) = 0;
  // Empty if its class has no such method.
  virtual std::optional<Result<Value>> call_special(const Value& self, std::string_view name,
                                                    Operands arguments) = 0;
  // A failure within the function is reported where it is called, with a label for where it began.
  virtual Result<Value> call_as_a_whole(const Operand& callee, Operands arguments) = 0;
  virtual Result<Value> operate(std::string_view symbol, const Operand& left,
                                const Operand& right) = 0;
  virtual Result<std::optional<bool>> truth_of(const Operand& operand) = 0;
  virtual Result<Value> get_attribute(const Operand& owner, std::string_view name) = 0;
  // As `object.__getattribute__`, which passes over the class's own.
  virtual Result<Value> load_attribute(const Operand& owner, std::string_view name) = 0;
  // Empty if it surely has none.
  virtual std::optional<Value> try_attribute(const Operand& owner, std::string_view name) = 0;
  virtual Status set_attribute(const Operand& owner, std::string_view name, const Value& value) = 0;
  // As `object.__setattr__`, which passes over the class's own.
  virtual Status store_attribute(const Operand& owner, std::string_view name,
                                 const Value& value) = 0;
  virtual Result<Value> bind_to(const Value& member, const Value& instance, Object& type) = 0;
  virtual Value make_super() = 0;
  virtual Result<Items> items_of(const Operand& iterable) = 0;
  // Empty if the iterator is used up. `sent` is what a generator's `yield` then gives.
  virtual Result<std::optional<Value>> next_of(Object& iterator, const Value& sent) = 0;
  virtual Result<Value> collect(Object::Kind kind, Items items) = 0;
  // Evaluates a literal that the host has written.
  virtual Result<Value> read_literal(const File& file) = 0;
  // As `eval` does, with the running code's variables. A finding is placed at the user's call.
  virtual Result<Value> evaluate_in_place(const File& file) = 0;

  // Modules: any that the project can import, and what our tables or our own Python define.
  virtual Result<Value> import_module(std::string_view name) = 0;
  virtual std::optional<Value> own_member(std::string_view module, std::string_view name) = 0;
  [[nodiscard]] virtual bool has_imported(std::string_view module) const = 0;

  // Failing. `exception` names the class that Python would raise.
  virtual Failure raise(std::string_view exception, ErrorCode code, std::string_view message,
                        std::string_view help) = 0;
  // For a rule that meets an unknown operand. It is then run again, with an open tensor there.
  virtual Failure need_tensor(const Value& unknown, const Library& library, Need need) = 0;
  // While a model is tried on guesses, a guess becomes a size, or else perhaps a list of them. Any
  // other value stays as it is.
  virtual Value as_sizes(const Value& value, bool is_one_size) = 0;
  // The arguments that a layer is about to get, made ready for it.
  virtual std::vector<Operand> inputs_for(Object& layer, Operands arguments) = 0;
  // For the failure that is about to be given.
  virtual Advice& advice() = 0;

  // Where the program is.
  [[nodiscard]] virtual bool is_in_users_code() const = 0;
  [[nodiscard]] virtual Reach reach() const = 0;
  // By the modes, unless a function that is running has `__without_gradients__`.
  [[nodiscard]] virtual bool records_gradients() const = 0;
  [[nodiscard]] virtual Object& running_module() const = 0;
  // Those of the function that is running.
  [[nodiscard]] virtual Operands arguments() const = 0;
  // A dict of the parameters of the instance's running constructors, with their present values.
  virtual Value constructor_arguments(const Object& instance) = 0;
  // The innermost of the user's operations that is running, and the user's calls that led to it.
  [[nodiscard]] virtual const Node* operation() const = 0;
  [[nodiscard]] virtual std::vector<Span> calls() const = 0;
  // For a message from within a library: what the user called, in backticks.
  [[nodiscard]] virtual std::string subject() const = 0;
  // A tensor that a library passes on keeps the name that the user has for it.
  [[nodiscard]] virtual Span users_span_of(const Operand& argument) const = 0;
  // Where the outermost of the user's calls passed that tensor on; or else its own span.
  [[nodiscard]] virtual Span first_span_of(const Operand& tensor) const = 0;

  Workspace& workspace;
  const Script& script;
  Report& report;
  Heap heap;
  LayerLog layers;
  Variables variables;
  Tracer tracer{report.sizes};
  Modes modes;
  // The function that is running on its annotations alone, and the names of sizes in them.
  struct {
    const Node* function = nullptr;
    std::vector<std::string> names;
  } annotated;

 protected:
  ~Runtime() = default;
};

// What is learnt of unknown values while this lives holds on one path only, and is then undone.
class Supposition {
 public:
  explicit Supposition(Runtime& runtime)
      : runtime_(&runtime),
        bindings_(runtime.report.sizes.count_bindings()),
        refinements_(runtime.heap.refinements.count()) {}
  Supposition(const Supposition&) = delete;
  ~Supposition() { undo(); }

  void undo() const {
    if (runtime_ == nullptr) return;
    runtime_->report.sizes.keep_bindings(bindings_);
    runtime_->heap.refinements.keep(refinements_);
  }
  // The path has proved to be the only one.
  void confirm() { runtime_ = nullptr; }

 private:
  Runtime* runtime_;
  size_t bindings_;
  size_t refinements_;
};

}  // namespace tensorspec::check
