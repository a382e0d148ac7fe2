// jaxtyping's annotations, which let a function be checked that nobody calls.

#include "check/interpreter/annotations.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/values/numbers.h"
#include "ops/align.h"
#include "python/literals.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

// `Float[Tensor, "batch d"]`, or that within an Optional. Otherwise null.
const Node* tensor_annotation(const Node* node) {
  if (node != nullptr && node->is(kBinary) && node->text == "|") node = node->children[0];
  if (node != nullptr && node->is(kSubscript) && (*node)[0].text == "Optional")
    node = node->children[1];
  if (node == nullptr || !node->is(kSubscript) || !(*node)[1].is(kTuple)) return nullptr;
  const Nodes parts = (*node)[1].children;
  const bool has_axes =
      parts.size() == 2 && parts[1]->is(kString) && parts[1]->children.size() <= 1;
  const std::string_view kind = (*node)[0].text;
  const bool is_jaxtypings =
      std::ranges::any_of(Words{"Float", "BFloat", "Int", "UInt", "Bool", "Complex", "Shaped",
                                "Num", "Real", "Inexact"},
                          [&](std::string_view each) { return kind.starts_with(each); });
  return has_axes && is_jaxtypings ? node : nullptr;
}

std::optional<DType> dtype_of(std::string_view kind, Library library) {
  if (kind == "Int" || kind == "Integer")
    return library == Library::kTensorFlow ? DType::kInt32 : DType::kInt64;
  std::string name = kind == "UInt" ? "uint8" : kind == "Complex" ? "complex64" : cat(kind);
  std::ranges::transform(name, name.begin(), to_lower);
  return find_by_name(name).transform([](DataType type) { return type.base; });
}

std::optional<Library> library_of_type(std::string_view type, Library usual) {
  if (type.ends_with("ndarray") || type.ends_with("NDArray")) return Library::kNumPy;
  if (!type.ends_with("Tensor")) return std::nullopt;
  if (type.starts_with("tf") || type.starts_with("tensorflow")) return Library::kTensorFlow;
  return type == "Tensor" && usual == Library::kTensorFlow ? usual : Library::kTorch;
}

std::string_view next_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

bool has_tensor_annotations(const Node& function) {
  return function.is(kFunction) &&
         std::ranges::any_of(function[1].children, [](const Node* parameter) {
           return tensor_annotation(parameter->children[1]) != nullptr;
         });
}

Size Interpreter::annotated_size(const Node& formula) {
  if (formula.is(kNumber)) return compute(formula).value_or(Value()).integer().value_or(Size());
  if (formula.is(kBinary))
    return integer_arithmetic(report.sizes, formula.text, annotated_size(formula[0]),
                              annotated_size(formula[1]));
  if (!formula.is(kName) || formula.text.starts_with('_')) return {};
  if (!std::ranges::contains(annotated.names, formula.text))
    annotated.names.emplace_back(formula.text);
  for (const auto& [size, function, note] : report.assumptions) {
    if (size.name == formula.text && function.data() == annotated.function.data() &&
        !function.empty())
      return size.number < 0 ? Size() : size.number;
  }
  return report.sizes.named(formula.text);
}

std::optional<Value> Interpreter::read_annotation(const Node& annotation) {
  const Node* node = tensor_annotation(&annotation);
  if (node == nullptr) return std::nullopt;
  const auto library = library_of_type((*node)[1][0].span, library_);
  const auto dtype = library ? dtype_of((*node)[0].text, *library) : std::nullopt;
  if (!library || !dtype) return Unknown{};
  const Node& axes = (*node)[1][1];
  Tensor tensor{.dtype = *dtype, .shape = Dims(), .library = *library};
  for (std::string_view rest = axes.children.empty() ? "" : axes[0].text; !trim(rest).empty();) {
    std::string_view word = next_word(rest);
    // In "rows=3", the name only documents.
    word.remove_prefix(word.find('=') + 1);
    if (word == "..." || word.starts_with('*') || word.starts_with("#*") ||
        tensor.rank() == kMaxRank)
      return tensor.with(Shape());
    const python::Tree formula(word.substr(0, SizeTable::kLongestSpelling));
    const Nodes statements = formula.root().children;
    const bool is_formula = statements.size() == 1 && statements[0]->is(kExpression);
    tensor.shape->push_back(is_formula ? report.sizes.to_dim(annotated_size((*statements[0])[0]))
                                       : Dim());
  }
  return tensor;
}

Result<std::vector<Operand>> Interpreter::arguments_from_annotations(const Object& function,
                                                                     size_t first) {
  std::vector<Operand> arguments;
  const Nodes parameters = (*function.definition)[1].children;
  for (const Node* parameter : parameters.subspan(std::min(first, parameters.size()))) {
    if (!parameter->text.empty() || parameter->children[0] == nullptr) continue;
    const Node& name = (*parameter)[0];
    const Node* annotation = parameter->children[1];
    auto value = annotation == nullptr ? std::nullopt : read_annotation(*annotation);
    if (const Tensor* tensor = value ? value->as<Tensor>() : nullptr)
      report.add(report.values, name.text, *tensor);
    if (!value && function.find(name.text) != nullptr) continue;
    if (!value && std::ranges::contains(annotated.names, name.text)) value = annotated_size(name);
    if (!value && annotation != nullptr && annotation->text == "int") value = Size();
    arguments.push_back({value.value_or(Value()), name.span, name.text});
  }
  return arguments;
}

// jaxtyping raises this only under its decorator, so otherwise it is a warning.
void Interpreter::check_returned(const Object& function, const Value& result) {
  const Node& definition = *function.definition;
  const auto* returned = result.as<Tensor>();
  const size_t names_in_parameters = annotated.names.size();
  const auto promised = returned == nullptr || definition.children[2] == nullptr
                            ? std::nullopt
                            : read_annotation(definition[2]);
  if (!promised || !promised->is<Tensor>()) return;
  Shape wanted = promised->as<Tensor>()->shape;
  for (size_t axis = 0; wanted && axis < wanted->size(); ++axis) {
    // A name that is new here may be any size.
    for (const std::string& name : std::span(annotated.names).subspan(names_in_parameters)) {
      if ((*wanted)[axis].name().contains(name)) (*wanted)[axis] = Dim();
    }
  }
  const auto agreed = ops::same_shape(std::array{returned->shape, wanted});
  if (agreed) return;
  const Site here{*this, definition[2].span};
  here.clash(agreed.error());
  Diagnostic* warning = here.warn("annotation-mismatch",
                                  cat(backticked(function.name), " returns ", describe(*returned),
                                      ", not ", to_string(promised->as<Tensor>()->shape), "."),
                                  "", {});
  const auto is_enforcing = [](const Node* decorator) {
    return decorator->span.contains("jaxtyped");
  };
  if (warning != nullptr)
    warning->is_error = std::ranges::any_of(definition.children.subspan(4), is_enforcing);
}

Status Interpreter::run_on_annotations(const Object& function) {
  const Node& definition = *function.definition;
  annotated = {function.name};
  span_ = definition[0].span;
  const Value* owner = function.parent->find("__class__");
  const bool is_method =
      owner != nullptr &&
      std::ranges::none_of(definition.children.subspan(4),
                           [](const Node* decorator) { return decorator->span == "staticmethod"; });
  std::vector<Operand> arguments = TRY(arguments_from_annotations(function, is_method ? 1 : 0));
  if (is_method) {
    Object& type = *owner->object();
    const Value* constructor = type.inherit("__init__");
    const Object* initializer =
        constructor == nullptr ? nullptr : object_of(*constructor, Object::kFunction);
    Value self = instances_.contains(&type) && !made_for_annotations_.contains(instances_[&type])
                     ? instances_[&type]
                     : Value();
    if (self.is<Unknown>()) {
      const bool takes_arguments = initializer != nullptr && !initializer->is_builtin;
      self =
          TRY(instantiate(type, takes_arguments ? TRY(arguments_from_annotations(*initializer, 1))
                                                : std::vector<Operand>()));
      made_for_annotations_.insert(self.object());
    }
    if (Object* layer = layer_of(self);
        layer != nullptr && function.name == main_method_of(*layer->parent)) {
      check_returned(function, TRY(layers.run(site(), *layer, arguments)));
      return {};
    }
    arguments.insert(arguments.begin(), {self, span_});
  }
  check_returned(function, TRY(call_function(function, arguments)));
  return {};
}

void Interpreter::run_annotated_functions() {
  while (!idle_functions_.empty() && !has_given_up_) {
    const Object& function = *idle_functions_.front();
    idle_functions_.erase(idle_functions_.begin());
    // We made up the arguments, so a `raise` that they lead to is not the function's fault.
    std::ignore = run_on_annotations(function);
    raised_.reset();
  }
  annotated = {};
}

}  // namespace tensorspec::check
