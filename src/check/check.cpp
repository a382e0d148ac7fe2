#include "check/check.h"

#include "base/limits.h"
#include "base/text.h"
#include "check/evaluator.h"
#include "check/ops/ops.h"
#include "check/syntax/parser.h"
#include "notation/parse_dtype.h"

namespace tensorspec::check {
namespace {

class Checker {
 public:
  explicit Checker(Report& report) : report_(report), evaluator_(report) {}

  [[nodiscard]] bool can_go_on() const { return evaluator_.can_go_on(); }

  void run(const Statement& statement) {
    Operand result{Poison{}, statement.span};
    switch (statement.kind) {
      case Statement::Kind::kAssignment:
        if (!statement.value.empty()) result = evaluate_assigned(statement);
        break;
      case Statement::Kind::kDeclaration:
        result.value = evaluator_.or_poison(declare(statement), statement.span);
        break;
      case Statement::Kind::kImport:
        result.value =
            statement.detail == "tensorflow" ? Module{"tf", true} : Module{statement.detail, false};
        break;
      case Statement::Kind::kInvalid:
        for (const Node& name : statement.value) evaluator_.excuse(name.text);
        if (statement.error) evaluator_.or_poison(Failure(*statement.error), statement.span);
        break;
    }
    for (const Target& target : statement.targets) assign(target, result, statement.span);
  }

 private:
  Operand evaluate_assigned(const Statement& statement) {
    const std::string_view name = statement.value.front().text;
    const Value* old = statement.detail.empty() ? nullptr : evaluator_.find(name);
    if (old == nullptr || !old->is<Tensor>() || !old->as<Tensor>()->is_variable) {
      return evaluator_.evaluate(statement.value);
    }
    const Failure failure = fail(
        ErrorCode::kInvalidArgument,
        cat(backticked(name), " is a tf.Variable, which does not take ", statement.detail, "=."),
        cat("To make a new tensor, write ", name, " = ", name, " ", statement.detail, " …"));
    return {evaluator_.or_poison(failure, statement.span), statement.span};
  }

  Result<Value> declare(const Statement& statement) {
    std::string_view name = statement.detail;
    strip_prefix(name, "tf.");
    const auto type = find_by_name(name);
    // A name that is new here stands for any size, and from here on works as an integer too.
    for (const Node& node : statement.value) {
      const Value* bound = evaluator_.find(node.text);
      if (node.kind == Node::Kind::kName && (bound == nullptr || bound->is<Poison>())) {
        evaluator_.bind(node.text, report_.sizes.named(node.text));
      }
    }
    if (!type) {
      Failure failure = unknown_dtype(name);
      const auto meant = parse_dtype(name, Dialect::kXla);
      if (meant) failure.error().help = cat("Did you mean \"", name_of(*meant), "\"?");
      return failure;
    }
    const Value sizes = evaluator_.evaluate(with_free_names(statement.value)).value;
    const auto* items = sizes.items();
    if (items == nullptr) return Poison{};
    if (items->size() == 1 && items->front().is<Ellipsis>()) return Tensor{type->base, Shape()};
    if (items->size() == 1 && weight_of(items->front()) == 1 && items->front().items() != nullptr)
      return Tensor{type->base, Dims()};
    if (items->size() > kMaxRank) return rank_too_large(items->size());
    Dims dims;
    for (const Value& item : *items) {
      const auto* size = item.as<Size>();
      if (!item.is<None>() && (size == nullptr || report_.sizes.is_negative(*size))) {
        return fail(ErrorCode::kInvalidShape,
                    cat("Size ", dims.size(), " of this declaration is ",
                        size == nullptr ? describe(item) : "negative", "."),
                    "A size is a whole number, a name, or None if it is unknown.");
      }
      dims.push_back(size == nullptr ? Dim() : report_.sizes.to_dim(*size));
    }
    return Tensor{type->base, dims};
  }

  // In `h: float32[n, h]`, a name that now holds a tensor still means the size.
  Expression with_free_names(Expression sizes) {
    for (size_t i = 0; i + 1 < sizes.size(); ++i) {
      const Value* bound =
          sizes[i].kind == Node::Kind::kName ? evaluator_.find(sizes[i].text) : nullptr;
      if (bound != nullptr && bound->is<Tensor>() && sizes[i + 1].kind != Node::Kind::kAttribute) {
        sizes[i].kind = Node::Kind::kSizeName;
      }
    }
    return sizes;
  }

  void assign(const Target& target, const Operand& source, std::string_view span) {
    Value whole = source.value;
    if (target.unpacks && !whole.is<Poison>())
      whole = evaluator_.or_poison(unpack(source, target.names.size()), span);
    const auto* items = target.unpacks ? whole.items() : nullptr;
    for (size_t i = 0; i < target.names.size(); ++i) {
      const Value& value = items == nullptr ? whole : (*items)[i];
      evaluator_.bind(target.names[i], value);
      const auto* tensor = value.as<Tensor>();
      if (tensor == nullptr || !evaluator_.spend(weight_of(value), span)) continue;
      report_.values.push_back(
          {target.names[i], tensor->dtype, SizeTable::without_quotients(tensor->shape)});
    }
  }

  static Result<Value> unpack(const Operand& source, size_t count) {
    const auto* items = source.value.items();
    const auto* tensor = source.value.as<Tensor>();
    if (items != nullptr && items->size() == count) return source.value;
    // Iterating over a tensor takes its first axis apart.
    if (tensor != nullptr && tensor->rank() > 0 &&
        tensor->dims()[0].is(static_cast<int64_t>(count))) {
      return unstack(*tensor, 0, count);
    }
    return fail(items != nullptr || tensor != nullptr ? ErrorCode::kShapeMismatch
                                                      : ErrorCode::kInvalidArgument,
                cat("Cannot unpack ", backticked(source.span), " into ",
                    count_of(static_cast<int64_t>(count), "name"), ": it is ",
                    describe(source.value), "."));
  }

  Report& report_;
  Evaluator evaluator_;
};

}  // namespace

Report check_program(std::string_view source) {
  Report report;
  Checker checker(report);
  Parser parser(source);
  while (checker.can_go_on()) {
    const auto statement = parser.next();
    if (!statement) break;
    checker.run(*statement);
  }
  return report;
}

}  // namespace tensorspec::check
