#include "bindings/host.h"

#include <emscripten/bind.h>

#include "check/workspace/library_files.h"

// In web/wasm/check.ts.
extern "C" void ask_wrapper(const char* question, const char* first, const char* second);

namespace tensorspec {
namespace bindings {
namespace {

// The wrapper sets it before it returns, if there is one.
std::optional<std::string>& latest_answer() {
  static std::optional<std::string> text;
  return text;
}

void set_answer(std::string text) { latest_answer() = std::move(text); }

std::optional<std::string> ask(const char* question, std::string_view first = {},
                               std::string_view second = {}) {
  if (first.contains('\0') || second.contains('\0')) return std::nullopt;
  ask_wrapper(question, std::string(first).c_str(), std::string(second).c_str());
  return std::exchange(latest_answer(), std::nullopt);
}

class WrapperHost final : public check::Host {
 public:
  std::optional<std::vector<std::string>> names_in(std::string_view folder) override {
    return ask("namesIn", folder).transform(list_from);
  }
  std::optional<std::string> source_of(std::string_view path) override {
    return ask("sourceOf", path);
  }
  std::optional<std::string> text_of(std::string_view path) override { return ask("textOf", path); }
  std::optional<std::string> parse(std::string_view format, std::string_view text) override {
    return ask("parse", format, text);
  }
  std::optional<std::string> header_of(std::string_view path, std::string_view question) override {
    return ask("headerOf", path, question);
  }
  bool is_pinned_below(std::string_view distribution, std::string_view version) override {
    return ask("isPinnedBelow", distribution, version).has_value();
  }
  std::optional<std::string> pinned_version(std::string_view distribution) override {
    return ask("pinnedVersion", distribution);
  }
  std::string normalize(std::string_view name) override {
    return ask("normalize", name).value_or("");
  }
  bool is_cancelled() override { return ask("isCancelled").has_value(); }
};

}  // namespace

check::Host& wrapper_host() {
  static WrapperHost host;
  return host;
}

std::vector<std::string> list_from(std::string_view text) {
  std::vector<std::string> list;
  for (size_t end = 0; (end = text.find('\0')) != std::string_view::npos;
       text.remove_prefix(end + 1))
    list.emplace_back(text.substr(0, end));
  return list;
}

EMSCRIPTEN_BINDINGS(host) { emscripten::function("setAnswer", &set_answer); }

}  // namespace bindings

std::string check::list_library_files() { return bindings::ask("libraryFiles").value_or(""); }

std::string check::read_library_file(std::string_view path) {
  return bindings::ask("libraryFile", path).value_or("");
}

}  // namespace tensorspec
