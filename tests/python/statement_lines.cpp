// Prints, for each file that is named on standard input, the line of each of its statements.
// compare.py holds that against CPython.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "python/file.h"

namespace {

using tensorspec::python::File;
using tensorspec::python::Node;
using tensorspec::python::Origin;

std::vector<size_t> statement_lines(const File& file) {
  std::vector<size_t> lines;
  for (const Node& node : file.nodes()) {
    const bool is_elif = node.is(Node::Kind::kIf) && node.span.text().starts_with("elif");
    if (is_elif) lines.push_back(node.span.line());
    if (!node.is(Node::Kind::kBlock)) continue;
    for (const Node* statement : node.children) lines.push_back(statement->span.line());
  }
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

int main() {
  for (std::string path; std::getline(std::cin, path); std::cout << '\n') {
    const File file(path, (std::ostringstream() << std::ifstream(path).rdbuf()).str(),
                    Origin::kProject);
    if (!file.errors().empty()) {
      const auto& [statement, span, error] = file.errors()[0];
      std::cout << "line " << span.line() << ": "
                << error.message.substr(0, error.message.find('\n'));
      continue;
    }
    for (const size_t line : statement_lines(file)) std::cout << line << ' ';
  }
}
