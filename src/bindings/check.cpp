#include "check/check.h"

#include <emscripten/bind.h>

#include <algorithm>

#include "base/utf8.h"
#include "bindings/json.h"
#include "check/catalogue.h"
#include "check/library_files.h"
#include "dtype/trainable.h"

namespace tensorspec::bindings {
namespace {

using namespace check;  // NOLINT(google-build-using-namespace)

// Turns views into the source into JavaScript's offsets, lines and columns.
class Locator {
 public:
  explicit Locator(std::string_view source) : source_(source) {
    offsets_.resize(source.size() + 1);
    for (size_t at = 0; at < source.size(); ++at) {
      offsets_[at + 1] =
          offsets_[at] + (is_ascii(source[at]) ? 1 : utf16_length(source.substr(at, 1)));
      if (source[at] == '\n' || (source[at] == '\r' && source.substr(at + 1, 1) != "\n"))
        line_starts_.push_back(offsets_[at + 1]);
    }
  }

  [[nodiscard]] Json json_span(std::string_view span) const {
    const size_t at = span.data() - source_.data();
    const uint32_t start = offsets_[at];
    const auto line = std::ranges::upper_bound(line_starts_, start) - line_starts_.begin();
    return cat("{\"start\":", start, ",\"end\":", offsets_[at + span.size()], ",\"line\":", line,
               ",\"column\":", start - line_starts_[line - 1] + 1, "}");
  }

 private:
  std::string_view source_;
  // For each byte, the UTF-16 units before it.
  std::vector<uint32_t> offsets_;
  std::vector<uint32_t> line_starts_ = {0};
};

// These three make up most of an answer, so each is one concatenation. A Python name needs no
// escapes.
Json json_value(const Locator& locator, const TypedValue& value) {
  return cat(R"({"name":")", value.name, R"(","dtype":")", name_of(value.dtype), R"(","shape":)",
             json_shape(value.shape), R"(,"trainable":)", json_bool(is_trainable(value.dtype)),
             R"(,"span":)", locator.json_span(value.name), "}");
}

Json json_expression(const Locator& locator, const TypedValue& value) {
  return cat(R"({"dtype":")", name_of(value.dtype), R"(","shape":)", json_shape(value.shape),
             R"(,"span":)", locator.json_span(value.name), "}");
}

Json json_broadcast(const Locator& locator, const Broadcast& broadcast) {
  const auto& axes = broadcast.gradient_axes;
  return cat(R"({"span":)", locator.json_span(broadcast.span), R"(,"operands":)",
             json_array(broadcast.operands, json_shape), R"(,"shape":)",
             json_shape(broadcast.shape), R"(,"gradientAxes":)",
             axes ? json_array(*axes, json_integers<Axes>) : "null", "}");
}

Json json_fix(const Locator& locator, std::span<const Edit> fixes) {
  if (fixes.empty()) return "";
  return json_object({{"span", locator.json_span(fixes[0].span)},
                      {"text", string_literal(fixes[0].text)},
                      {"description", string_literal(fixes[0].description)}});
}

Json json_diagnostic(const Locator& locator, const Diagnostic& diagnostic) {
  const auto json_label = [&](const Label& label) {
    return json_object(
        {{"span", locator.json_span(label.span)}, {"text", string_literal(label.text)}});
  };
  return json_object({
      {"severity", diagnostic.is_error ? "\"error\"" : "\"warning\""},
      {"code", string_literal(diagnostic.code)},
      {"message", string_literal(diagnostic.message)},
      {"help", diagnostic.help.empty() ? "" : string_literal(diagnostic.help)},
      {"span", locator.json_span(diagnostic.span)},
      {"labels", json_array(diagnostic.labels, json_label)},
      {"calls", diagnostic.calls.empty()
                    ? ""
                    : json_array(diagnostic.calls,
                                 [&](std::string_view span) { return locator.json_span(span); })},
      {"operands", diagnostic.operands.empty() ? "" : json_array(diagnostic.operands, json_shape)},
      {"fix", json_fix(locator, diagnostic.fixes)},
  });
}

Json json_note(const Locator& locator, const Note& note) {
  return json_object({{"code", string_literal(note.code)},
                      {"message", string_literal(note.message)},
                      {"help", note.help.empty() ? "" : string_literal(note.help)},
                      {"span", locator.json_span(note.span)},
                      {"fix", json_fix(locator, note.fixes)}});
}

Json json_layer(const Locator& locator, const LayerCall& layer) {
  const auto json_spec = [](const TensorSpec& spec) {
    return cat(R"({"dtype":")", name_of(spec.dtype.base), R"(","shape":)", json_shape(spec.shape),
               "}");
  };
  return json_object({
      {"name", string_literal(layer.name)},
      {"kind", string_literal(layer.kind)},
      {"depth", cat(layer.depth)},
      {"span", locator.json_span(layer.span)},
      {"inputs", json_array(layer.inputs, json_spec)},
      {"outputs", json_array(layer.outputs, json_spec)},
      {"parameters", layer.parameters ? cat(*layer.parameters) : "null"},
  });
}

Result<Json> run(const std::string& source) {
  const Report report = check_program(source);
  const Locator locator(source);
  const auto list = [&](const auto& items, auto write) {
    return json_array(items, [&](const auto& item) { return write(locator, item); });
  };
  return json_object({
      {"ok", json_bool(std::ranges::none_of(report.diagnostics, &Diagnostic::is_error))},
      {"complete", json_bool(std::ranges::all_of(
                       report.notes, [](const Note& note) { return note.code == "assumption"; }))},
      {"values", list(report.values, json_value)},
      {"expressions", list(report.expressions, json_expression)},
      {"broadcasts", list(report.broadcasts, json_broadcast)},
      {"diagnostics", list(report.diagnostics, json_diagnostic)},
      {"notes", list(report.notes, json_note)},
      {"layers", list(report.layers, json_layer)},
  });
}

Result<Json> list_functions() {
  return json_array(catalogue(), [](const Listed& function) {
    return json_object({
        {"names", json_array(function.names, string_literal)},
        {"parameters", json_array(function.parameters, string_literal)},
        {"takes", string_literal(function.takes)},
    });
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(check) {
  emscripten::function("provideLibraryFiles", &provide_library_files);
  emscripten::function("check", kReply<run>);
  emscripten::function("listFunctions", kReply<list_functions>);
}

}  // namespace tensorspec::bindings
