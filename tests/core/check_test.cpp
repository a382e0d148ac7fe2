#include <gtest/gtest.h>

#include "../memory_host.h"

namespace tensorspec::check {
namespace {

// The playground checks after every key, and a statement that fails leaves half-made nodes behind.
TEST(Checker, FindsOnlySyntaxWrongWithAnUnfinishedAttribute) {
  for (const std::string_view source : {"layers.", "tf.", "y = layers.(3)", "import keras."}) {
    MemoryHost host("");
    Project project(host, {});
    project.check(project.workspace.add("", cat(source)));
    const auto diagnostics = project.findings()[0].diagnostics;
    ASSERT_EQ(diagnostics.size(), 1U) << source;
    EXPECT_EQ(name_of(diagnostics[0].code), "syntax") << source;
  }
}

TEST(Checker, OffersFixesOnlyOnTheLineInFocus) {
  for (const size_t line : {1U, 2U}) {
    MemoryHost host("from net import fc\nfc(torch.ones(2, 5))\n--- net.py\nfc = nn.Linear(4, 3)");
    Project project(host, {cat(MemoryHost::kRoot)});
    project.focus = {.fixed_file = "/project/main.py", .fixed_line = line};
    project.check(*project.workspace.file_at("/project/main.py"));
    const auto diagnostics = project.findings()[0].diagnostics;
    ASSERT_EQ(diagnostics.size(), 1U);
    EXPECT_EQ(diagnostics[0].fixes.size(), line == 2 ? 1U : 0U);
  }
}

}  // namespace
}  // namespace tensorspec::check
