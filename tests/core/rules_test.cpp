#include <gtest/gtest.h>

#include "base/nearest.h"
#include "base/text.h"
#include "broadcast/explain.h"
#include "broadcast/plan.h"
#include "dtype/promotion/lattice.h"
#include "dtype/promotion/promotion.h"
#include "shape/algebra.h"

namespace tensorspec {
namespace {

// Every shape of up to three axes, over one size of each sort.
std::vector<Shape> small_shapes() {
  std::vector<Dims> shapes = {Dims()};
  for (size_t i = 0; shapes[i].size() < 3; ++i) {
    for (const Dim dim : {Dim(0), Dim(1), Dim(3), Dim(), Dim("n")}) {
      shapes.push_back(shapes[i]);
      shapes.back().push_back(dim);
    }
  }
  return {shapes.begin(), shapes.end()};
}

TEST(Nearest, SuggestsOnlyWhatIsClose) {
  for (const auto& [typed, meant] :
       {std::pair{"flaot", "float"}, {"FLOAT", "float"}, {"zebra", ""}}) {
    Nearest nearest(typed);
    nearest.consider("float");
    EXPECT_EQ(nearest.best(), meant);
  }
}

TEST(Text, OneOfAThingIsSingular) {
  EXPECT_EQ(with_singulars("It has 1 axes, and 1 rows"), "It has 1 axis, and 1 row");
  for (const char* kept : {"It has n + 1 rows.", "It has 1 inputs_embeds.", "In `a = 1 rows`."})
    EXPECT_EQ(with_singulars(kept), kept);
}

TEST(Broadcast, EveryFixWorks) {
  for (const Shape& x : small_shapes()) {
    for (const Shape& y : small_shapes()) {
      const std::array shapes = {x, y};
      const Explanation explanation = *explain_broadcast(shapes);
      ASSERT_EQ(explanation.ok, broadcast_shapes(shapes).has_value());
      ASSERT_EQ(merge_shapes(x, y).has_value(), merge_shapes(y, x).has_value());
      for (const Fix& fix : explanation.fixes) {
        std::array fixed = shapes;
        fixed[fix.operand] = fix.shape;
        ASSERT_TRUE(broadcast_shapes(fixed)) << to_string(x) << " with " << to_string(y);
      }
    }
  }
}

TEST(Broadcast, APlanRefusesAProductThatOverflows) {
  const Dim large(int64_t{1} << 52);
  EXPECT_EQ(plan_broadcast(std::vector<Shape>{Dims{large, large}, Dims()}, true).error().code,
            ErrorCode::kLimitExceeded);
  EXPECT_EQ(
      plan_broadcast(std::vector<Shape>{Dims{large, large, Dim(0)}, Dims()}, true)->fused_shape,
      Dims{Dim(0)});
}

TEST(Lattice, JoiningIsAssociative) {
  using lattice::Node;
  const auto join = [](std::optional<Node> a, std::optional<Node> b) {
    return a && b ? lattice::join(*a, *b) : std::nullopt;
  };
  for (const DTypeInfo& a : kDTypes) {
    for (const DTypeInfo& b : kDTypes) {
      for (const Node c : {Node::kWeakInteger, Node::kWeakFloat, lattice::node_of(DType::kInt8),
                           lattice::node_of(DType::kFloat16)}) {
        const auto [x, y] = std::pair(lattice::node_of(a.id), lattice::node_of(b.id));
        ASSERT_EQ(join(join(x, y), c), join(x, join(y, c))) << a.name << ", " << b.name;
      }
    }
  }
}

}  // namespace
}  // namespace tensorspec
