#include "bindings/findings.h"

#include <algorithm>

#include "base/utf8.h"
#include "dtype/trainable.h"

namespace tensorspec::bindings {
namespace {

using namespace check;  // NOLINT(google-build-using-namespace)

// Turns spans into JavaScript's offsets, lines and columns.
class Locator {
 public:
  explicit Locator(std::string_view root) : root_(root) {}

  // Empty outside a project.
  const Json& json_path(const python::File& file) { return facts_of(file).path; }

  Json json_span(Span span) {
    const python::File& file = *span.file();
    const auto& [path, offsets] = facts_of(file);
    const auto offset = [&](size_t byte) { return offsets.empty() ? byte : offsets[byte]; };
    const size_t line = span.line();
    return cat("{\"start\":", offset(span.start()), ",\"end\":", offset(span.end()),
               ",\"line\":", line,
               ",\"column\":", offset(span.start()) - offset(file.start_of_line(line)) + 1,
               path.empty() ? "" : ",\"file\":", path, "}");
  }

 private:
  struct Facts {
    Json path;
    // For each byte, the UTF-16 units before it. Empty if the text is ASCII.
    std::vector<size_t> offsets;
  };

  const Facts& facts_of(const python::File& file) {
    const auto [entry, is_new] = facts_.try_emplace(&file);
    Facts& facts = entry->second;
    if (!is_new) return facts;
    std::string_view path = file.path();
    strip_prefix(path, root_);
    strip_prefix(path, "/");
    if (!root_.empty()) facts.path = string_literal(path);
    const std::string_view text = file.text();
    if (std::ranges::all_of(text, is_ascii)) return facts;
    facts.offsets.resize(text.size() + 1);
    for (size_t at = 0; at < text.size(); ++at)
      facts.offsets[at + 1] =
          facts.offsets[at] + (is_ascii(text[at]) ? 1 : utf16_length(text.substr(at, 1)));
    return facts;
  }

  std::string_view root_;
  std::map<const python::File*, Facts> facts_;
};

// These three make up most of an answer, so each is one concatenation. A Python name needs no
// escapes.
Json json_value(Locator& locator, const TypedValue& value) {
  return cat(R"({"name":")", value.span, R"(","dtype":")", name_of(*value.dtype), R"(","shape":)",
             json_shape(value.shape), R"(,"trainable":)", json_bool(is_trainable(*value.dtype)),
             R"(,"span":)", locator.json_span(value.span), "}");
}

Json json_expression(Locator& locator, const TypedValue& value) {
  return cat(R"({"dtype":")", name_of(*value.dtype), R"(","shape":)", json_shape(value.shape),
             R"(,"span":)", locator.json_span(value.span), "}");
}

Json json_bare_shape(Locator& locator, const TypedValue& value) {
  return json_object({{"shape", json_shape(value.shape)}, {"span", locator.json_span(value.span)}});
}

Json json_broadcast(Locator& locator, const Broadcast& broadcast) {
  const auto& axes = broadcast.gradient_axes;
  return cat(R"({"span":)", locator.json_span(broadcast.span), R"(,"operands":)",
             json_array(broadcast.operands, json_shape), R"(,"shape":)",
             json_shape(broadcast.shape), R"(,"gradientAxes":)",
             axes ? json_array(*axes, json_integers<Axes>) : "null", "}");
}

Json json_fix(Locator& locator, std::span<const Edit> fixes) {
  if (fixes.empty()) return "";
  return json_object({{"span", locator.json_span(fixes[0].span)},
                      {"text", string_literal(fixes[0].text)},
                      {"description", string_literal(fixes[0].description)}});
}

Json json_diagnostic(Locator& locator, const Diagnostic& diagnostic) {
  const auto json_label = [&](const Label& label) {
    return json_object(
        {{"span", locator.json_span(label.span)}, {"text", string_literal(label.text)}});
  };
  return json_object({
      {"severity", diagnostic.is_error ? "\"error\"" : "\"warning\""},
      {"code", string_literal(name_of(diagnostic.code))},
      {"message", string_literal(diagnostic.message)},
      {"help", diagnostic.help.empty() ? "" : string_literal(diagnostic.help)},
      {"span", locator.json_span(diagnostic.span)},
      {"labels", json_array(diagnostic.labels, json_label)},
      {"calls",
       diagnostic.calls.empty()
           ? ""
           : json_array(diagnostic.calls, [&](Span span) { return locator.json_span(span); })},
      {"operands", diagnostic.operands.empty() ? "" : json_array(diagnostic.operands, json_shape)},
      {"fix", json_fix(locator, diagnostic.fixes)},
  });
}

Json json_note(Locator& locator, const Loss& note) {
  return json_object({{"code", string_literal(name_of(note.kind))},
                      {"message", string_literal(note.message)},
                      {"help", note.help.empty() ? "" : string_literal(note.help)},
                      {"span", locator.json_span(note.span)},
                      {"fix", json_fix(locator, note.fixes)}});
}

Json json_count(std::optional<int64_t> count) { return count ? cat(*count) : "null"; }

Json json_layer(Locator& locator, const LayerCall& layer) {
  const auto json_spec = [](const TensorSpec& spec) {
    return cat(R"({"dtype":")", name_of(spec.dtype.base), R"(","shape":)", json_shape(spec.shape),
               "}");
  };
  const auto json_weight = [&](const Weight& weight) {
    return cat(R"({"name":)", string_literal(weight.name), ",", json_spec(weight.spec).substr(1));
  };
  return json_object({
      {"name", string_literal(layer.name)},
      {"kind", string_literal(layer.kind)},
      {"depth", cat(layer.depth)},
      {"span", locator.json_span(layer.span)},
      {"inputs", json_array(layer.inputs, json_spec)},
      {"outputs", json_array(layer.outputs, json_spec)},
      {"parameters", json_count(layer.totals.parameters)},
      {"bytes", json_count(layer.totals.bytes)},
      {"weights", layer.weights ? json_array(*layer.weights, json_weight) : "null"},
  });
}

Json json_fit(Locator& locator, const WeightsFit& fit) {
  return json_object({{"verdict", string_literal(fit.verdict)},
                      {"model", string_literal(fit.model)},
                      {"span", locator.json_span(fit.span)}});
}

Json json_sighting(Locator& locator, const Sighting& sighting) {
  const Loss* cause = sighting.cause;
  const bool has_cause =
      cause != nullptr && cause->kind != Loss::kDefault && cause->span.is_in_project();
  return json_object({
      {"type", string_literal(sighting.type)},
      {"isGuessed", json_bool(sighting.is_guessed)},
      {"cause", !has_cause
                    ? ""
                    : json_object({{"message", string_literal(cause->kind == Loss::kFault
                                                                  ? "This follows from an error."
                                                                  : cause->message)},
                                   {"span", locator.json_span(cause->span)}})},
      {"layer", !sighting.totals
                    ? ""
                    : json_object({{"parameters", json_count(sighting.totals->parameters)},
                                   {"weights", json_array(sighting.weights, string_literal)}})},
  });
}

Json json_for_editor(Locator& locator, const FileFindings& file) {
  const auto json_seen = [&](const auto& entry) {
    const auto write = [&](const Sighting& each) { return json_sighting(locator, each); };
    return json_object(
        {{"span", locator.json_span(entry.first)}, {"sightings", json_array(entry.second, write)}});
  };
  const auto json_idle = [&](const IdleCode& code) {
    return json_object(
        {{"span", locator.json_span(code.statement)}, {"function", string_literal(code.function)}});
  };
  const auto json_unparsed = [&](const python::SyntaxError& each) {
    return locator.json_span(each.statement->span);
  };
  const auto json_repeat = [&](const Diagnostic& each) { return json_diagnostic(locator, each); };
  return json_object({{"unparsed", json_array(file.file->errors(), json_unparsed)},
                      {"repeats", json_array(file.repeats, json_repeat)},
                      {"seen", json_array(file.sightings.by_span, json_seen)},
                      {"idleCode", json_array(file.idle_code, json_idle)}});
}

Json json_file(Locator& locator, const FileFindings& file, Reader reader) {
  const auto list = [&](const auto& items, auto write) {
    return json_array(items, [&](const auto& item) { return write(locator, item); });
  };
  return json_object({
      {"file", locator.json_path(*file.file)},
      {"ok", json_bool(std::ranges::none_of(file.diagnostics, &Diagnostic::is_error))},
      {"complete", json_bool(file.is_complete)},
      {"coverage", json_object({{"lines", cat(file.tensor_lines)},
                                {"typed", cat(file.tensor_lines - file.untyped.size())}})},
      {"untyped", json_array(file.untyped, [&](Span line) { return locator.json_span(line); })},
      {"values", list(file.values, json_value)},
      {"expressions", list(file.expressions, json_expression)},
      {"shapes", list(file.shapes, json_bare_shape)},
      {"broadcasts", list(file.broadcasts, json_broadcast)},
      {"diagnostics", list(file.diagnostics, json_diagnostic)},
      {"notes", list(file.notes, json_note)},
      {"layers", list(file.layers, json_layer)},
      {"weights", file.fit ? json_fit(locator, *file.fit) : ""},
      {"forEditor", reader == Reader::kEditor ? json_for_editor(locator, file) : ""},
  });
}

}  // namespace

Json json_findings(std::span<const FileFindings> files, std::string_view root, Reader reader) {
  Locator locator(root);
  return json_array(files,
                    [&](const FileFindings& file) { return json_file(locator, file, reader); });
}

}  // namespace tensorspec::bindings
