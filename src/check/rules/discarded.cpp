#include "check/rules/discarded.h"

#include "base/text.h"
#include "check/rules/runtime.h"

namespace tensorspec::check {
namespace {

constexpr Words kOnlyRearrange = {
    "T",          "broadcast_to", "expand",   "expand_as", "expand_dims", "flatten",
    "moveaxis",   "movedim",      "permute",  "ravel",     "rearrange",   "reshape",
    "reshape_as", "squeeze",      "swapaxes", "t",         "transpose",   "unflatten",
    "unsqueeze",  "view",         "view_as"};

// A console shows the value of each line, and a notebook that of a cell's last. A prompt has been
// blanked with form feeds, and a cell ends at a comment such as `# %%`.
bool is_shown(Span span) {
  const python::File& file = *span.file();
  const size_t start = file.start_of_line(span.line());
  const std::string_view before = file.text().substr(start, span.start() - start);
  if (before.contains('\f')) return true;
  if (!before.empty() && is_space(before[0])) return false;
  for (std::string_view rest = file.text().substr(span.end());;) {
    rest = trim(rest);
    if (rest.empty() || rest.starts_with("%%") || rest.starts_with("# %%") ||
        rest.starts_with("#%%") || rest.starts_with("# In["))
      return true;
    if (rest[0] != '#') return false;
    rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  }
}

}  // namespace

void warn_if_discarded(const Site& site, const Node& expression,
                       Callback<const Value*(std::string_view)> look_up) {
  const bool is_call = expression.is(Node::Kind::kCall);
  const Node& callee = is_call ? expression[0] : expression;
  const bool is_member = callee.is(Node::Kind::kAttribute);
  if ((!is_call && !is_member) || !is_one_of(callee.text, kOnlyRearrange)) return;
  // The user's own function of such a name may do more.
  const Node& first = is_member ? callee[0] : callee;
  const Value* named = first.is(Node::Kind::kName) ? look_up(first.text) : nullptr;
  if (named != nullptr && named->object() != nullptr && !named->object()->is_modelled()) return;
  if (is_shown(expression.span)) return;

  const bool is_method =
      is_member && (first.is(Node::Kind::kName) ? named != nullptr && named->is<Tensor>()
                                                : expression.children.size() == 1 ||
                                                      first.span.text().starts_with("self."));
  const Node& tensor = is_method || expression.children.size() < 2 ? first : expression[1];
  Diagnostic* warning = site.warn(WarningCode::kDiscardedResult,
                                  cat("The result of ", backticked(expression.span),
                                      " is thrown away: it is a new tensor, and ",
                                      backticked(tensor.span), " stays as it was."),
                                  "", {});
  if (warning == nullptr || !(tensor.is(Node::Kind::kName) || tensor.is(Node::Kind::kAttribute)))
    return;
  const std::string code = cat(tensor.span, " = ", expression.span);
  warning->fixes = {{expression.span, code, cat("Write ", suggested(code), ".")}};
}

}  // namespace tensorspec::check
