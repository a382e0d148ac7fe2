#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tensorspec::check {

// The owner of the files, which decides what may be read. Paths are absolute, and written with "/".
// An answer is empty for what is absent, unreadable or out of bounds.
class Host {
 public:
  // A folder's name ends in "/".
  virtual std::optional<std::vector<std::string>> names_in(std::string_view folder) = 0;
  // The Python in a module or a notebook.
  virtual std::optional<std::string> source_of(std::string_view path) = 0;
  virtual std::optional<std::string> text_of(std::string_view path) = 0;
  // Settings in a format such as "json", written as one Python literal.
  virtual std::optional<std::string> parse(std::string_view format, std::string_view text) = 0;
  // What a data file's header says, as one Python literal. _project.pyi lists the questions.
  virtual std::optional<std::string> header_of(std::string_view path,
                                               std::string_view question) = 0;
  // Whether the project's requirements allow only earlier versions of a distribution.
  virtual bool is_pinned_below(std::string_view distribution, std::string_view version) = 0;
  // The one version that they allow, if there is only one.
  virtual std::optional<std::string> pinned_version(std::string_view distribution) = 0;
  // In Unicode's form NFKC.
  virtual std::string normalize(std::string_view name) = 0;
  // Nobody waits for the findings any longer. It is asked every few milliseconds.
  virtual bool is_cancelled() { return false; }

 protected:
  ~Host() = default;
};

}  // namespace tensorspec::check
