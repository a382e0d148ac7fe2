#include "check/report/coverage.h"

#include <algorithm>

#include "base/text.h"
#include "check/report/tensor_lines.h"
#include "check/values/value.h"

namespace tensorspec::check {
namespace {

using python::Node;

class Counter {
 public:
  Counter(const python::File& file, const std::unordered_map<const Node*, Outcome>& outcomes,
          const Gaps& gaps)
      : file_(file), outcomes_(outcomes), gaps_(gaps) {}

  Coverage count() && {
    count_block(file_.root(), {});
    coverage_.lines = lines_.size();
    return std::move(coverage_);
  }

 private:
  // Where a statement lies: in which class, and in which outermost piece of code that never ran.
  // That is a function, or the first statement of a stretch.
  struct Place {
    const Node* type = nullptr;
    const Node* idle_function = nullptr;
    const Node* stretch = nullptr;
    // The statement around it.
    bool has_run = true;
  };

  void count_block(const Node& block, Place place) {
    for (const Node* statement : block.children) {
      const auto ran = outcomes_.find(statement);
      const bool is_reached = ran != outcomes_.end();
      if (is_reached || place.stretch == nullptr) place.stretch = is_reached ? nullptr : statement;
      if (is_reached && (ran->second.is_typed || ran->second.loss != nullptr))
        count_line(*statement, ran->second.is_typed ? nullptr : ran->second.loss);
      if (!is_reached && looks_like_tensor_work(*statement))
        count_line(*statement, why_unreached(place));
      if (!is_reached && place.has_run)
        coverage_.idle_code.push_back({statement->span, place.idle_function == nullptr
                                                            ? ""
                                                            : (*place.idle_function)[0].text});
      Place inner = place;
      inner.has_run = is_reached;
      if (statement->is(Node::Kind::kClass)) inner.type = statement;
      if (statement->is(Node::Kind::kFunction) && is_reached && !has_run((*statement)[3]))
        inner.idle_function = statement;
      for (const Node* each : blocks_of(*statement)) count_block(*each, inner);
    }
  }

  [[nodiscard]] bool has_run(const Node& block) const {
    return block.children.empty() || outcomes_.contains(block.children[0]);
  }

  bool looks_like_tensor_work(const Node& statement) {
    if (!tensor_statements_) tensor_statements_ = tensor_statements_in(file_);
    return tensor_statements_->contains(&statement);
  }

  void count_line(const Node& statement, const Loss* loss) {
    const Loss*& known = lines_[statement.span.line()];
    if (known != nullptr || loss == nullptr) return;
    known = loss;
    ++coverage_.costs[loss];
    coverage_.untyped.push_back(first_line_of(statement.span));
  }

  const Loss* why_unreached(const Place& place) {
    if (gaps_.stop != nullptr) return gaps_.stop;
    const Node* function = place.idle_function;
    if (function != nullptr && place.type != nullptr && !gaps_.idle_models.empty()) {
      // A class with no note of its own is taken to be a part of the first such model.
      const auto own = std::ranges::find(gaps_.idle_models, function, &Loss::model);
      return own == gaps_.idle_models.end() ? gaps_.idle_models[0] : *own;
    }
    const Loss*& loss = losses_[function != nullptr ? function : place.stretch];
    if (loss != nullptr) return loss;
    if (function == nullptr)
      return loss = &coverage_.unreached.emplace_back(
                 Loss::kUnreached, "The program never gets here, so these tensors are not checked.",
                 first_line_of(place.stretch->span));
    const std::string owner = place.type == nullptr ? "" : cat((*place.type)[0].text, ".");
    return loss = &coverage_.unreached.emplace_back(
               Loss::kUnreached,
               cat(backticked(cat(owner, (*function)[0].text)),
                   " is never called, so its tensors are not checked."),
               (*function)[0].span);
  }

  static Span first_line_of(Span span) { return span.part(0, span.text().find_first_of("\r\n")); }

  const python::File& file_;
  const std::unordered_map<const Node*, Outcome>& outcomes_;
  const Gaps& gaps_;
  // Worked out only if some statement never ran.
  std::optional<std::unordered_set<const Node*>> tensor_statements_;
  // Each line that works on tensors, with what kept it from a type.
  std::map<size_t, const Loss*> lines_;
  std::map<const Node*, const Loss*> losses_;
  Coverage coverage_;
};

}  // namespace

Coverage measure_coverage(const python::File& file,
                          const std::unordered_map<const Node*, Outcome>& outcomes,
                          const Gaps& gaps) {
  return Counter(file, outcomes, gaps).count();
}

}  // namespace tensorspec::check
