#include "explain/explain.h"
#include "fuzzing.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tensorspec;  // NOLINT(google-build-using-namespace)
  const explain::Explainer explainer(as_text(data, size));
  const auto explanation = explainer.explain();
  if (!explanation) return 0;
  const auto& operands = explanation->finding.operands;
  for (const ops::Place mark : explanation->finding.marks)
    require(mark.operand < operands.size() && mark.axis < operands[mark.operand].dims.size(),
            "a mark is on an axis");
  for (const explain::Advice& advice : explanation->advice)
    require(!advice.operand || *advice.operand < operands.size(), "a fix is for an operand");
  return 0;
}
