// Annotations that give a tensor's axes, which let a function be checked that nobody calls. Such an
// annotation is one of our declarations, or an instance with `array_type`, `dtype_name` and `axes`.
// A library may also give the function example tensors, as `__declared_inputs__`.

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/values/numbers.h"
#include "ops/align.h"
#include "python/literals.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

constexpr std::string_view kDeclaredInputs = "__declared_inputs__";

// "int" is the library's usual one.
std::optional<DType> dtype_named(std::string_view name, const Library& library) {
  if (name == "int") return library.usual_integer;
  return find_by_name(name).transform([](DataType type) { return type.base; });
}

// Null if it is no class of a library's that has tensors.
const Library* library_of_type(const Value& type) {
  if (const auto* unknown = type.as<Unknown>()) return library_of_module(unknown->path);
  const Object* own = object_of(type, Object::kClass);
  return own != nullptr && own->is_modelled() ? library_of_module(own->parent->name) : nullptr;
}

std::string_view next_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(word.size());
  return word;
}

// A comment at the top of the body may stand for it.
const Node* annotation_of(const Node& parameter, const Node& function) {
  for (const Node* statement : function[3].children) {
    const bool is_docstring = statement->is(kExpression) && (*statement)[0].is(kString);
    const bool declares = statement->is(kAnnotated) && statement->children[2] == nullptr;
    if (parameter.children[0] == nullptr || (!is_docstring && !declares)) break;
    if (declares && (*statement)[0].text == parameter[0].text) return statement->children[1];
  }
  return parameter.children[1];
}

}  // namespace

Size Interpreter::annotated_size(const Node& formula) {
  if (formula.is(kNumber)) return compute(formula).value_or(Value()).integer().value_or(Size());
  if (formula.is(kBinary) && formula.span.text().size() <= SizeTable::kLongestSpelling)
    return integer_arithmetic(report.sizes, formula.text, annotated_size(formula[0]),
                              annotated_size(formula[1]));
  if (!formula.is(kName) || formula.text.starts_with('_')) return {};
  if (!std::ranges::contains(annotated.names, formula.text))
    annotated.names.emplace_back(formula.text);
  for (const auto& [size, function, note] : report.premises.sizes) {
    if (size.name == formula.text && function == annotated.function && function != nullptr)
      return size.number < 0 ? Size() : size.number;
  }
  return report.sizes.named(formula.text);
}

std::optional<Value> Interpreter::read_annotation(const Node* annotation, Object& scope) {
  if (annotation == nullptr || annotation->is(kString)) return std::nullopt;
  if (const auto dtype = declared_dtype(*annotation)) {
    const Node& index = (*annotation)[1];
    const Nodes sizes = index.is(kTuple) ? index.children : annotation->children.subspan(1);
    Tensor tensor{.dtype = *dtype, .shape = Dims(), .library = &library_of_inputs()};
    if (sizes.size() > kMaxRank || std::ranges::contains(sizes, "...", &Node::text))
      return tensor.with(Shape());
    for (const Node* size : sizes)
      tensor.shape->push_back(report.sizes.to_dim(annotated_size(*size)));
    return tensor;
  }
  Frame frame{&scope, frame_};
  frame_ = &frame;
  const Value value = probe([&] {
    return evaluate(*annotation).transform([](Operand x) { return std::move(x.value); });
  });
  frame_ = frame.caller;
  const Object* parts = object_of(value, Object::kInstance);
  const auto part = [&](std::string_view name) {
    const Value* found = parts == nullptr ? nullptr : parts->find(name);
    return found == nullptr ? Value() : *found;
  };
  const auto axes = part("axes").text();
  if (!axes) return std::nullopt;
  const Library* library = library_of_type(part("array_type"));
  const auto dtype = library == nullptr
                         ? std::nullopt
                         : dtype_named(part("dtype_name").text().value_or(""), *library);
  if (!dtype)
    return Value(Unknown{.may_be_tensor = true})
        .because(lose_unmodelled(backticked(annotation->span), annotation->span, {}).cause());
  Tensor tensor{.dtype = *dtype, .shape = Dims(), .library = library};
  for (std::string_view rest = *axes; !trim(rest).empty();) {
    std::string_view word = next_word(rest);
    // In "rows=3", the name only documents.
    word.remove_prefix(word.find('=') + 1);
    if (word == "..." || word.starts_with('*') || word.starts_with("#*") ||
        tensor.rank() == kMaxRank)
      return tensor.with(Shape());
    const File formula("", cat(word.substr(0, SizeTable::kLongestSpelling)), Origin::kModel);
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
    const Node* annotation = annotation_of(*parameter, *function.definition);
    auto value = read_annotation(annotation, *function.parent);
    const Value* examples = function.find(kDeclaredInputs);
    if (examples != nullptr && examples->items() != nullptr &&
        arguments.size() < examples->items()->size())
      value = (*examples->items())[arguments.size()];
    if (const Tensor* tensor = value ? value->as<Tensor>() : nullptr)
      report.add(report.values, name.span, *tensor);
    if (!value && function.find(name.text) != nullptr) continue;
    if (!value && std::ranges::contains(annotated.names, name.text)) value = annotated_size(name);
    if (!value && annotation != nullptr && annotation->text == "int") value = Size();
    arguments.push_back({value.value_or(Value()), name.span, name.text});
  }
  return arguments;
}

// The program fails of this only if a decorator enforces the annotations. Otherwise it is a
// warning.
void Interpreter::check_returned(const Object& function, const Value& result) {
  const Node& definition = *function.definition;
  const auto* returned = result.as<Tensor>();
  const size_t names_in_parameters = annotated.names.size();
  const auto promised = returned == nullptr
                            ? std::nullopt
                            : read_annotation(definition.children[2], *function.parent);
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
  Diagnostic* warning = here.warn(WarningCode::kAnnotationMismatch,
                                  cat(backticked(function.name), " returns ", describe(*returned),
                                      ", not ", to_string(promised->as<Tensor>()->shape), "."),
                                  "", {});
  if (warning != nullptr) warning->is_error = function.find("__enforces_annotations__") != nullptr;
}

Status Interpreter::run_on_annotations(const Object& function) {
  const Node& definition = *function.definition;
  annotated = {&definition};
  span_ = definition[0].span;
  const bool takes_tensors =
      function.find(kDeclaredInputs) != nullptr ||
      std::ranges::any_of(python::parameters_of(definition), [&](const Node* parameter) {
        return read_annotation(annotation_of(*parameter, definition), *function.parent).has_value();
      });
  if (!takes_tensors) return {};
  if (function.find(kDeclaredInputs) != nullptr) modes.unknown_sizes = UnknownSizes::kAreNone;
  const Value* owner = function.parent->find("__class__");
  const bool is_method =
      owner != nullptr &&
      std::ranges::none_of(definition.children.subspan(4), [](const Node* decorator) {
        return decorator->span.text() == "staticmethod";
      });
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
      const bool takes_arguments = initializer != nullptr && initializer->is_in_project();
      self =
          TRY(instantiate(type, takes_arguments ? TRY(arguments_from_annotations(*initializer, 1))
                                                : std::vector<Operand>()));
      made_for_annotations_.insert(self.object());
    }
    if (Object* layer = layer_of(self);
        layer != nullptr && function.name == layer->parent->main_method()) {
      check_returned(function, TRY(layers.run(site(), *layer, arguments)));
      return {};
    }
    arguments.insert(arguments.begin(), {self, span_});
  }
  check_returned(function, TRY(call_function(function, arguments)));
  return {};
}

void Interpreter::run_annotated_functions(const File& file) {
  // Running one may define more.
  for (size_t i = 0; i < outer_functions_.size() && !has_given_up(); ++i) {
    const Object& function = *outer_functions_[i];
    if (function.definition->span.file() != &file || report.fed.contains(function.definition) ||
        !run_on_annotations_.insert(function.definition).second)
      continue;
    const Supposition supposition(*this);
    // We made up the arguments, so a `raise` that they lead to is not the function's fault.
    const Modes usual = modes;
    std::ignore = run_on_annotations(function);
    modes = usual;
    raised_.reset();
  }
  annotated = {};
}

}  // namespace tensorspec::check
