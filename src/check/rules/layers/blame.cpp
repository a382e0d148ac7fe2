#include "check/rules/layers/blame.h"

#include <algorithm>

#include "check/rules/origins/resizing.h"
#include "check/values/texts.h"

namespace tensorspec::check {
namespace {

// The user's call that made an instance; or null.
const Node* constructor_of(const Value& value) {
  const Object* instance = object_of(value, Object::kInstance);
  const Node* made = instance == nullptr ? nullptr : instance->definition;
  return made != nullptr && made->is(Node::Kind::kCall) ? made : nullptr;
}

// The argument of a call that goes to a parameter; null if that cannot be told.
const Node* argument_for(const Node& call, std::string_view keyword, size_t position) {
  const Nodes arguments = call.children.subspan(1);
  for (const Node* argument : arguments) {
    if (argument->is(Node::Kind::kKeyword) && argument->text == keyword) return &(*argument)[0];
  }
  const auto is_plain = [](const Node* each) {
    return !each->is(Node::Kind::kKeyword) && !each->is(Node::Kind::kStarred) &&
           !each->is(Node::Kind::kDoubleStarred);
  };
  return position < arguments.size() && std::ranges::all_of(arguments.first(position + 1), is_plain)
             ? arguments[position]
             : nullptr;
}

// The edit that passes a keyword that the call leaves out. Empty if it may be among `**options`.
std::optional<Edit> added_keyword(const Node& call, std::string_view keyword,
                                  std::string_view code) {
  const Nodes arguments = call.children.subspan(1);
  if (std::ranges::contains(arguments, Node::Kind::kDoubleStarred, &Node::kind))
    return std::nullopt;
  const Span before =
      arguments.empty() ? call.span.part(0, call.span.text().size() - 1) : arguments.back()->span;
  return Edit{before.after(), cat(arguments.empty() ? "" : ", ", keyword, "=", code)};
}

// That of the size which the layer holds under this name; or null.
const Derivation* derivation_of(const Call& call, std::string_view keyword) {
  const Value* held = call["layer"].value.object()->find(keyword);
  return held == nullptr || !held->is<Size>() ? nullptr : held->derivation();
}

// A size is changed where it is set, which need not be in the layer's own call.
std::vector<Edit> resizings_of(const Call& call, std::string_view keyword, int64_t number) {
  const Derivation* size = derivation_of(call, keyword);
  const Derivation* aim = call["value"].value.derivation();
  if (size == nullptr) return {};
  return edits_to_resize(call.runtime.tracer, *size, number,
                         aim == nullptr ? Derivations() : lineage_of(*aim));
}

// The parameter or the variable that takes what is written at `place`, on its way to the size.
std::string_view name_of_setting(const Derivation& size, Span place) {
  // A keyword that is passed on in `**options` has met no parameter.
  std::string_view before = place.file()->text().substr(0, place.start());
  std::string_view name;
  if (strip_suffix(before, "=")) {
    size_t start = before.size();
    while (start > 0 && is_name_part(before[start - 1])) --start;
    name = before.substr(start);
  }
  for (const Derivation* each : lineage_of(size)) {
    if (each->node == nullptr) continue;
    if (each->node->span == place) return each->parameter.empty() ? name : each->parameter;
    const bool is_name =
        each->node->is(Node::Kind::kName) || each->node->is(Node::Kind::kAttribute);
    if (is_name && !each->parts.empty() && each->parts[0]->is_in_project() &&
        each->parts[0]->node->span == place)
      name = each->node->text;
  }
  return name;
}

}  // namespace

// For the error or the warning that follows: a layer is at fault, or an argument that it was made
// with. `value` would put that right, in place of the argument or of the part `instead_of`.
Result<Value> blame(const Call& call) {
  const Node* made = constructor_of(call["layer"].value);
  if (made == nullptr) return None{};
  Advice& advice = call.advice();
  const std::string_view keyword = call["keyword"].value.text().value_or("");
  // A call such as `resnet18(True)` makes layers whose sizes are none of its arguments.
  const Derivation* size = derivation_of(call, keyword);
  const bool is_set_by_library = size != nullptr && root_of(*size).node == made;
  const Node* argument =
      keyword.empty() || is_set_by_library
          ? nullptr
          : argument_for(*made, keyword, TRY(call.integer("position", INT32_MAX)));
  if (argument != nullptr)
    advice.labels.push_back({argument->span, cat(backticked(keyword), " is set here")});
  if (argument == nullptr && !call.span.holds(made->span))
    advice.labels.push_back({made->span, "the layer is made here"});

  const auto code = call.has("value") ? text_of(call["value"].value) : std::nullopt;
  if (!code) return None{};
  if (const auto number =
          call["value"].value.is<Size>() ? call["value"].value.plain_integer() : std::nullopt) {
    advice.fixes.append_range(resizings_of(call, keyword, *number));
    return None{};
  }
  std::optional<Edit> edit =
      argument == nullptr ? added_keyword(*made, keyword, *code) : Edit{argument->span, *code};
  const std::string_view old = call["instead_of"].value.text().value_or("");
  if (!edit || !edit->span.text().contains(old)) return None{};
  if (!old.empty()) edit->span = edit->span.part(edit->span.text().find(old), old.size());
  edit->description = cat(old.empty() ? cat("Set ", backticked(keyword)) : cat("Change ", old),
                          " to ", *code, " in ", backticked(made->span), ".");
  advice.fixes.push_back(*std::move(edit));
  return None{};
}

// For the error that follows: `x` lacks a flatten before the layer, which then gets `value`.
Result<Value> propose_flatten(const Call& call) {
  const Node* made = constructor_of(call["layer"].value);
  const TensorOperand x = TRY(call.input());
  const std::string_view keyword = call["keyword"].value.text().value_or("");
  if (made == nullptr || !made->span.is_in_project()) return None{};
  std::vector<Edit> flattens;
  if (call.runtime.layers.place_within(call.runtime.operation()) == made) {
    const std::string_view callee = (*made)[0].span;
    const std::string code = cat(callee.substr(0, callee.rfind('.') + 1), "Flatten()");
    flattens.push_back({made->span.part(0, 0), cat(code, ", "),
                        cat("Put ", suggested(code), " before the layer.")});
  }
  if (x.span.is_in_project()) flattens.push_back(x.rewritten(cat(x.grouped(), ".flatten(1)")));
  const auto number = call["value"].value.plain_integer();
  if (!number) call.advice().fixes.append_range(flattens);
  for (Edit& resizing :
       number && !flattens.empty() ? resizings_of(call, keyword, *number) : std::vector<Edit>()) {
    if (flattens[0].span.holds(resizing.span)) continue;
    Edit& both = call.advice().fixes.emplace_back(flattens[0]);
    resizing.description[0] = to_lower(resizing.description[0]);
    both.description += cat(" Then ", resizing.description);
    both.also = {std::move(resizing)};
  }
  return None{};
}

// For the error that follows: `value` in place of this int would put it right. Gives the
// likeliest way as a setting, such as "width=8", if what it changes has a name.
Result<Value> propose_size(const Call& call) {
  const Derivation* size = call["size"].value.derivation();
  const auto number = call["value"].value.plain_integer();
  if (!number || size == nullptr) return None{};
  const std::vector<Edit> edits = edits_to_resize(call.runtime.tracer, *size, *number, {});
  call.advice().fixes.append_range(edits);
  for (const Edit& edit : edits) {
    const std::string_view name = name_of_setting(*size, edit.span);
    if (!name.empty()) return call.heap().text(cat(name, "=", edit.text));
  }
  return None{};
}

Result<Value> is_side(const Call& call) {
  const Derivation* size = call[0].value.derivation();
  return Boolean{size != nullptr && role_of(*size) == Role::kSide};
}

// At the call that made the layer, if one is given.
Result<Value> warn(const Call& call) {
  const Node* made = constructor_of(call["layer"].value);
  const Site site{call.runtime, made == nullptr ? call.span : made->span};
  const auto text = [&](size_t index) { return call[index].value.text().value_or(""); };
  Advice advice = std::exchange(call.advice(), {});
  const auto code = warning_named(text(0));
  if (Diagnostic* warning = code ? site.warn(*code, cat(text(1)), cat(text(2)), {}) : nullptr)
    warning->fixes = std::move(advice.fixes);
  return None{};
}

// Says what was not checked here, and then why `vague` is not known, if that has been told.
Result<Value> note(const Call& call) {
  const Loss* cause = call["vague"].value.cause();
  if (cause != nullptr && cause->kind == Loss::kFault) return None{};
  const bool has_reason = cause != nullptr && cause->kind == Loss::kSkipped;
  call.report().notes.insert(call.lose(
      TRY(call.flag("may_fail")) ? Loss::kMayFail : Loss::kSkipped,
      cat(call["message"].value.text().value_or(""), has_reason ? cat(" ", cause->message) : "")));
  return None{};
}

}  // namespace tensorspec::check
