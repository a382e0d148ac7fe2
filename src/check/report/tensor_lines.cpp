#include "check/report/tensor_lines.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "check/workspace/fragments.h"
#include "check/workspace/packages.h"

namespace tensorspec::check {
namespace {

using python::Node;
using python::Nodes;
using enum Node::Kind;

// The nodes of an expression, or of a statement apart from its blocks.
std::vector<const Node*> nodes_within(const Node& outermost) {
  std::vector<const Node*> nodes = {&outermost};
  for (size_t i = 0; i < nodes.size(); ++i) {
    const bool has_clauses = i == 0 && outermost.is(kIf);
    for (const Node* child : has_clauses ? outermost.children.first(1) : nodes[i]->children) {
      if (child != nullptr && !child->is(kBlock)) nodes.push_back(child);
    }
  }
  return nodes;
}

class Reader {
 public:
  explicit Reader(const python::File& file) {
    for (auto& [name, path] : bare_names_in(file)) paths_[name] = std::move(path);
    for (const Node& node : file.nodes()) {
      if (node.is(kImport)) read_import(node);
      if (node.is(kAssign) && node[0].is(kName)) paths_.try_emplace(node[0].text);
    }
    read_scope(file.root(), {});
  }

  std::unordered_set<const Node*> found;

 private:
  using Names = std::set<std::string_view>;

  void read_import(const Node& node) {
    for (const Node* alias : node.children) {
      const bool is_renamed = alias->children[0] != nullptr;
      const std::string_view own = is_renamed ? alias->text : top_of(alias->text);
      paths_[is_renamed ? (*alias)[0].text : own] =
          node.text.empty() ? cat(own) : cat(node.text, ".", own);
    }
  }

  // Whether it names something of a library that works on tensors.
  [[nodiscard]] bool is_from_library(const Node& expression) const {
    std::string rest;
    const Node* node = &expression;
    for (; node->is(kAttribute) && rest.size() < 80; node = node->children[0])
      rest = cat(".", node->text, rest);
    if (!node->is(kName)) return false;
    const auto known = paths_.find(node->text);
    return works_on_tensors(own_name_of(
        cat(known == paths_.end() ? meaning_of_alias(node->text) : known->second, rest)));
  }

  // Whether it works on tensors. If so, the names that hold them are added.
  bool read_statement(const Node& statement, Names& tensors) const {
    bool works = false;
    for (const Node* node : nodes_within(statement)) {
      const bool is_telling = node->is(kAttribute) && is_listed_under("telltale", node->text);
      if (is_telling && (*node)[0].is(kName) && (*node)[0].text != "self")
        tensors.insert((*node)[0].text);
      works = works || is_telling ||
              ((node->is(kBinary) || node->is(kUpdate)) && node->text == "@") ||
              (node->is(kName) && tensors.contains(node->text)) ||
              (node->is(kCall) && is_from_library((*node)[0]));
    }
    if (!works || !(statement.is(kAssign) || statement.is(kAnnotated) || statement.is(kFor)))
      return works;
    const Node& target = statement[0];
    for (const Node* name : target.is(kTuple) ? target.children : statement.children.first(1)) {
      if (name->is(kName)) tensors.insert(name->text);
    }
    return true;
  }

  [[nodiscard]] Names tensor_parameters_of(const Node& function) const {
    const Nodes parameters = python::parameters_of(function);
    const bool is_main_method = is_listed_under("main_method", function[0].text) &&
                                !parameters.empty() && parameters[0]->span.text() == "self";
    Names names;
    for (const Node* parameter : parameters.subspan(is_main_method ? 1 : 0)) {
      if (parameter->children[0] == nullptr) continue;
      const bool is_input = is_main_method && parameter->children[2] == nullptr;
      if (is_input || (parameter->children[1] != nullptr && is_from_library((*parameter)[1])))
        names.insert((*parameter)[0].text);
    }
    return names;
  }

  void read_scope(const Node& body, Names tensors) {
    std::vector<const Node*> statements;
    list_statements(body, statements);
    // A name may prove to be a tensor only after the line that sets it.
    for (int pass = 0; pass < 2; ++pass) {
      for (const Node* statement : statements) {
        if (read_statement(*statement, tensors)) found.insert(statement);
      }
    }
  }

  void list_statements(const Node& block, std::vector<const Node*>& statements) {
    for (const Node* statement : block.children) {
      if (statement->is(kFunction)) {
        read_scope((*statement)[3], tensor_parameters_of(*statement));
        continue;
      }
      constexpr std::array kWorking = {kExpression, kAssign, kUpdate, kAnnotated, kReturn,
                                       kAssert,     kIf,     kWhile,  kFor};
      if (std::ranges::contains(kWorking, statement->kind)) statements.push_back(statement);
      for (const Node* inner : blocks_of(*statement)) list_statements(*inner, statements);
    }
  }

  // What each imported name stands for. A variable's path is empty.
  std::map<std::string_view, std::string> paths_;
};

}  // namespace

std::vector<const Node*> blocks_of(const Node& statement) {
  std::vector<const Node*> blocks;
  std::vector<const Node*> holders = {&statement};
  for (size_t i = 0; i < holders.size(); ++i) {
    for (const Node* child : holders[i]->children) {
      if (child == nullptr) continue;
      if (child->is(kBlock)) blocks.push_back(child);
      if (child->is(kIf) || child->is(kHandler) || child->is(kCase)) holders.push_back(child);
    }
  }
  return blocks;
}

std::unordered_set<const Node*> tensor_statements_in(const python::File& file) {
  return Reader(file).found;
}

}  // namespace tensorspec::check
