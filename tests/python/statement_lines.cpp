// Prints, for each file that is named on standard input, the line of each of its statements.
// compare.py holds that against CPython.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>

#include "python/tree.h"

namespace {

using tensorspec::python::Node;

std::vector<const char*> statement_starts(const tensorspec::python::Tree& tree) {
  std::vector<const char*> starts;
  for (const Node& node : tree.nodes()) {
    const bool is_elif = node.is(Node::Kind::kIf) && node.span.starts_with("elif");
    if (is_elif) starts.push_back(node.span.data());
    if (!node.is(Node::Kind::kBlock)) continue;
    for (const Node* statement : node.children) starts.push_back(statement->span.data());
  }
  std::ranges::sort(starts);
  return starts;
}

}  // namespace

int main() {
  for (std::string path; std::getline(std::cin, path); std::cout << '\n') {
    const std::string source = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
    const tensorspec::python::Tree tree(source);
    if (!tree.errors().empty()) {
      const auto& [statement, error] = tree.errors()[0];
      std::cout << "line " << std::count(source.data(), statement->text.data(), '\n') + 1 << ": "
                << error.message.substr(0, error.message.find('\n'));
      continue;
    }
    const char* counted = source.data();
    ptrdiff_t line = 1;
    for (const char* start : statement_starts(tree)) {
      line += std::count(std::exchange(counted, start), start, '\n');
      std::cout << line << ' ';
    }
  }
}
