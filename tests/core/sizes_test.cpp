#include <gtest/gtest.h>

#include "ops/sizes/size_table.h"

namespace tensorspec {
namespace {

class Sizes : public testing::Test {
 public:
  SizeTable table;
  Size n = table.named("n");
  Size m = table.named("m");
};

TEST_F(Sizes, HaveOneSpelling) {
  EXPECT_EQ(table.spell((n + 1) * (n - 1)), "n*n - 1");
  EXPECT_EQ(table.spell(m * n * 2 - n * m), "n*m");
  EXPECT_EQ(table.spell(m - n), "m - n");
}

TEST_F(Sizes, DivideOnlyWhenTheyAlwaysWould) {
  EXPECT_EQ(table.spell((n * n - m * m).divided_exactly(n + m).value_or(0)), "n - m");
  EXPECT_FALSE((n + 1).divided_exactly(2));
  EXPECT_FALSE(n.divided_exactly(m));
}

TEST_F(Sizes, SeeThroughQuotients) {
  const Dim whole = table.to_dim(n);
  EXPECT_EQ(table.to_dim(table.floor_divide(n, 2) + table.ceil_divide(n, 2)), whole);
  EXPECT_TRUE(table.differ(table.floor_divide(n, 2), table.ceil_divide(n, 2)));
}

TEST_F(Sizes, TellApartQuotientsThatDifferOnlyRarely) {
  EXPECT_TRUE(table.differ(table.floor_divide(n, 500), table.floor_divide(n + 1, 500)));
  EXPECT_EQ(table.spell(table.floor_divide(table.floor_divide(n, 2), 3)), "n//6");
}

TEST_F(Sizes, DivideEvenlyOnceThatIsAssumed) {
  EXPECT_FALSE(table.divide_evenly(n * m, m * 4));
  table.assume_multiple({"d", 8});
  const Size d = table.named("d");
  EXPECT_FALSE(table.differ(table.divide_evenly(d * m, m * 4).value_or(0) * 4, d));
  EXPECT_TRUE(table.differ(table.floor_divide(d, 16) * 16, d));
}

TEST_F(Sizes, AreOrderedOnlyWhenThatIsCertain) {
  EXPECT_EQ(table.sign(n - 1000000), 1);
  EXPECT_EQ(table.sign(table.floor_divide(n, 2) - n), -1);
  EXPECT_EQ(table.sign(n - m), std::nullopt);
  EXPECT_EQ(table.sign(n - table.floor_divide(n, 3) * 3 - 1), std::nullopt);
}

TEST_F(Sizes, BecomeUnknownInsteadOfOverflowing) {
  Size huge = 3;
  for (int i = 0; i < 6; ++i) huge = huge * huge;
  EXPECT_TRUE(huge.unknown());
}

}  // namespace
}  // namespace tensorspec
