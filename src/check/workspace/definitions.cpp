#include "check/workspace/definitions.h"

#include <map>

#include "check/workspace/packages.h"

namespace tensorspec::check {

const Definitions& definitions_in(const python::File& model) {
  using python::Node;
  using enum Node::Kind;
  static std::map<const python::File*, Definitions> all;
  const auto [entry, is_new] = all.try_emplace(&model);
  Definitions& found = entry->second;
  if (!is_new) return found;
  for (const Node* statement : model.root().children) {
    if (statement->is(kFunction) || statement->is(kClass) || statement->is(kAnnotated))
      found[(*statement)[0].text] = {statement};
    for (size_t i = 0; statement->is(kAssign) && i + 1 < statement->children.size(); ++i)
      found[(*statement)[i].text] = {statement};
    for (const Node* alias : statement->is(kImport) ? statement->children : python::Nodes()) {
      if (alias->text != "*") {
        found[alias->children[0] == nullptr ? top_of(alias->text) : (*alias)[0].text] = {statement};
        continue;
      }
      for (const auto& [name, theirs] : definitions_in(*model_of(own_name_of(statement->text)))) {
        if (!theirs.is_imported_by_name()) found.try_emplace(name, statement, statement->text);
      }
    }
  }
  return found;
}

}  // namespace tensorspec::check
