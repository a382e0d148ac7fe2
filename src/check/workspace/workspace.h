#pragma once

#include <map>
#include <memory>
#include <set>

#include "check/workspace/host.h"
#include "python/file.h"

namespace tensorspec::check {

using python::File;

// Where a project lies, and how its scripts are run. A source that stands alone has no root.
struct ProjectSettings {
  std::string root;
  std::vector<std::string> site_packages;
  std::vector<std::string> arguments;
};

// A project's files. The host is asked for each thing once, and parsed files are kept between runs.
class Workspace {
 public:
  using Names = std::set<std::string, std::less<>>;

  // While it lives, the file has another text.
  class Draft {
   public:
    Draft(Workspace& workspace, const File& file, std::string text);
    Draft(const Draft&) = delete;
    ~Draft() { slot_ = std::move(original_); }

   private:
    std::unique_ptr<File>& slot_;
    std::unique_ptr<File> original_;
  };

  Workspace(Host& host, ProjectSettings settings) : host(host), settings(std::move(settings)) {}

  // Gives a file of the project this text, without asking the host.
  const File& add(std::string_view path, std::string text);
  // Null if it can't be read.
  const File* file_at(std::string_view path);
  // A file that the program opens. Null if it can't be read.
  const std::string* text_at(std::string_view path);
  // Settings, as a file that holds one Python literal. Null if they don't parse.
  const File* parsed(std::string_view format, std::string_view text);
  // The answer to a question about a data file, in the same form. Null if there is none.
  const File* header_at(std::string_view path, std::string_view question);
  // What `eval` is given. Null unless it is one expression.
  const File* expression(std::string_view text);

  // Null if there is no such folder. A folder's name ends in "/".
  const Names* names_in(std::string_view folder);
  bool has_file(std::string_view path);

  Host& host;
  const ProjectSettings settings;

 private:
  template <class T>
  using ByName = std::map<std::string, T, std::less<>>;

  std::unique_ptr<File> parse(std::string_view path, std::string text);

  ByName<std::unique_ptr<File>> files_;
  ByName<std::unique_ptr<File>> literals_;
  ByName<std::unique_ptr<File>> headers_;
  ByName<std::optional<std::string>> texts_;
  ByName<std::optional<Names>> folders_;
};

}  // namespace tensorspec::check
