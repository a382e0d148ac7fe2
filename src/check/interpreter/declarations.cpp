// Inputs, as in `x: float32[batch, 3]`.

#include <algorithm>

#include "base/limits.h"
#include "base/nearest.h"
#include "base/text.h"
#include "check/interpreter/interpreter.h"
#include "check/rules/registry.h"
#include "check/values/numbers.h"
#include "check/workspace/packages.h"
#include "check/workspace/real_names.h"
#include "notation/parse_dtype.h"

namespace tensorspec::check {
namespace {

using enum Node::Kind;

bool is_dotted_name(const Node& node) {
  return node.is(kName) || (node.is(kAttribute) && node[0].is(kName));
}

// "flaot32" and "f32" were meant as dtypes; "List" and "Optional" were not.
bool looks_like_a_dtype(std::string_view name) {
  return name.find_first_of("0123456789") != std::string_view::npos && is_lower(name[0]);
}

Failure no_such_dtype(std::string_view name) {
  Failure failure = unknown_dtype(name);
  const auto meant = parse_dtype(name, Dialect::kXla);
  if (meant) failure.error().help = cat("Did you mean \"", name_of(*meant), "\"?");
  return failure;
}

// Of the libraries that the file imports or uses by a usual name, the one with the highest claim.
const Library* library_used_in(const File& file) {
  const Library* best = nullptr;
  const auto consider = [&](const Library* library) {
    if (library != nullptr && (best == nullptr || library->claim_to_inputs > best->claim_to_inputs))
      best = library;
  };
  for (const Node& node : file.nodes()) {
    if (node.is(kImport) || node.is(kAlias)) consider(library_of_module(own_name_of(node.text)));
    const std::string_view meaning =
        node.is(kAttribute) && node[0].is(kName) ? meaning_of_alias(node[0].text) : "";
    // A word such as `layers` is as often a list, so it counts only with a name that the module
    // has.
    if (!meaning.empty() && really_has(own_name_of(meaning), node.text))
      consider(library_of_module(own_name_of(meaning)));
  }
  for (const auto& [name, path] : bare_names_in(file)) consider(library_of_module(top_of(path)));
  if (best == nullptr) std::ranges::for_each(all_libraries(), consider);
  return best->data_library != nullptr ? best->data_library : best;
}

}  // namespace

const Library& Interpreter::library_of_inputs() {
  const Library*& library = libraries_of_inputs_[span_.file()];
  if (library == nullptr) library = library_used_in(*span_.file());
  return *library;
}

// A name that is new here stands for any size, and from here on works as an integer too. One that
// now holds a tensor or the like, as in `h: float32[n, h]`, still means the size.
Result<Value> Interpreter::evaluate_size(const Node& node) {
  if (node.is(kBinary) && depth_ < kMaxNesting) {
    ++depth_;
    const auto left = evaluate_size(node[0]);
    const auto right = evaluate_size(node[1]);
    --depth_;
    return operate(node.text, {TRY(left), node[0].span}, {TRY(right), node[1].span});
  }
  const Value* bound = node.is(kName) ? find_variable(node.text) : nullptr;
  if (!node.is(kName) ||
      (bound != nullptr && (is_number(*bound) || bound->is<None>() || bound->items() != nullptr)))
    return TRY(evaluate(node)).value;
  Value size = report.sizes.named(node.text);
  if (bound == nullptr || bound->is<Unknown>()) bind(node.text, size);
  return size;
}

Result<Value> Interpreter::declare(const Node& annotation, DType dtype) {
  modes.unknown_sizes = UnknownSizes::kAreNone;
  const Node& index = annotation[1];
  const Nodes sizes = index.is(kTuple) ? index.children : annotation.children.subspan(1);
  if (sizes.size() == 1 && sizes[0]->text == "...")
    return Tensor{.dtype = dtype, .library = &library_of_inputs()};
  if (sizes.size() > kMaxRank) return rank_too_large(sizes.size());
  Dims dims;
  for (const Node* written : sizes) {
    const Value item = TRY(evaluate_size(*written));
    if (sizes.size() == 1 && item.items() != nullptr && item.items()->empty()) break;
    const auto* size = item.as<Size>();
    if (!item.is<None>() && !item.is<Unknown>() &&
        (size == nullptr || report.sizes.is_negative(*size))) {
      return fail(ErrorCode::kInvalidShape,
                  cat("Size ", dims.size(), " of this declaration is ",
                      size == nullptr ? describe(item) : "negative", "."),
                  "A size is a whole number, a name, or None if it is unknown.");
    }
    dims.push_back(size == nullptr ? Dim() : report.sizes.to_dim(*size));
  }
  return Tensor{.dtype = dtype, .shape = dims, .library = &library_of_inputs()};
}

std::optional<DType> declared_dtype(const Node& annotation) {
  if (!annotation.is(kSubscript) || !is_dotted_name(annotation[0])) return std::nullopt;
  return find_by_name(annotation[0].text).transform([](DataType type) { return type.base; });
}

// A declaration in a string or a comment, which Python passes over. It says what is not known, and
// a string beside a value may also widen that value's sizes to names.
Status Interpreter::run_quiet_declaration(const Node& node, DType dtype) {
  const bool has_value = node.children[2] != nullptr;
  const Visit before = visit_ == nullptr ? Visit() : *visit_;
  const Value* held = has_value || !node[0].is(kName) ? nullptr : find_variable(node[0].text);
  const Operand source =
      has_value ? TRY(evaluate(node[2]))
                : Operand{heap.refinements.current(held == nullptr ? Value() : *held), node.span};
  const auto* given = source.value.as<Tensor>();
  const bool is_open = source.value.is<Unknown>() ||
                       (given != nullptr &&
                        (source.value.is_vague() || std::ranges::any_of(given->dims(), [](Dim dim) {
                           return SizeTable::has_variable(dim);
                         })));
  const auto keep = [&] { return has_value ? assign(node[0], source) : Status(); };
  if (!is_open && (given == nullptr || !has_value || node.text == "#")) return keep();
  const Value declared = TRY(settle(declare(node[1], dtype), node[1].span));
  if (!declared.is<Tensor>()) return keep();
  Tensor tensor = *declared.as<Tensor>();
  const auto covers = [](Dim own, Dim other) { return !own.known() || own == other; };
  if (!is_open &&
      (given->dtype != dtype || !std::ranges::equal(tensor.dims(), given->dims(), covers)))
    return keep();
  if (given != nullptr) tensor.library = given->library;
  if (visit_ != nullptr) *visit_ = before;
  return assign(node[0], {std::move(tensor), source.span});
}

Status Interpreter::run_annotated(const Node& node) {
  const Node& annotation = node[1];
  const bool has_value = node.children[2] != nullptr;
  const bool is_field = frame_->scope->is(Object::kClass);
  if (node.text == "#" && is_field && !has_value) return {};
  if (const auto dtype = declared_dtype(annotation); dtype && !node.text.empty() && !is_field)
    return run_quiet_declaration(node, *dtype);
  const Visit before = visit_ == nullptr ? Visit() : *visit_;
  Operand source = has_value ? TRY(evaluate(node[2])) : Operand{Unknown{}, node.span};
  // A declaration says what a value is that we know nothing of, which makes up for the loss.
  const auto assign_declared = [&](const Value& declared) {
    if (visit_ != nullptr && declared.is<Tensor>()) *visit_ = before;
    return assign(node[0], {declared, source.span});
  };
  if (const Value* fields = frame_->scope->find("__annotations__");
      fields != nullptr && node[0].is(kName) && node.text != "#") {
    TRY(set_item({*fields}, {Text{node[0].text}}, {Text{annotation.span.text()}}));
    return has_value ? assign(node[0], source) : Status();
  }
  if (auto declared =
          source.value.is<Unknown>() && is_in_users_code() && !declared_dtype(annotation)
              ? read_annotation(&annotation, *frame_->scope)
              : std::nullopt)
    return assign_declared(*declared);
  const bool has_brackets = annotation.is(kSubscript) || annotation.is(kCall);
  const Node& head = has_brackets ? annotation[0] : annotation;
  const auto type = is_dotted_name(head) ? find_by_name(head.text) : std::nullopt;
  const bool declares = node.text.empty() && is_dotted_name(head) &&
                        (looks_like_a_dtype(head.text) || (type && has_brackets));
  if (!declares ||
      (has_value && (!source.value.is<Unknown>() || !type || !annotation.is(kSubscript))))
    return has_value ? assign(node[0], source) : Status();
  if (annotation.is(kSubscript)) {
    const Result<Value> declared = declare(annotation, type ? type->base : DType::kFloat32);
    source.value = TRY(settle(type ? declared : no_such_dtype(head.text), node.span));
  } else {
    for (const Node* size :
         annotation.children.subspan(has_brackets ? 1 : annotation.children.size())) {
      if (size->is(kName)) bind(size->text, Unknown{});
    }
    const Span place =
        has_brackets ? annotation.span.part(annotation.span.text().find('('), 1) : annotation.span;
    TRY(settle(fail(ErrorCode::kSyntax, "Expected sizes in square brackets."), place));
  }
  return assign_declared(source.value);
}

}  // namespace tensorspec::check
