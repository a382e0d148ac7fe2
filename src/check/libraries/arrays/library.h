#pragma once

// What PyTorch and NumPy have in common: eager arrays that promote, index and change in place.

#include "check/rules/registry.h"
#include "dtype/promotion/promotion.h"

namespace tensorspec::check::arrays {

extern const Library kNumPy;
extern const Library kTorch;

inline bool is_torch(const Call& call) { return &call.library() == &kTorch; }

// Where the two libraries differ.
struct Traits {
  const Library* library;
  // The class of its tensors, and the module of our Python that has their setters.
  std::string_view type;
  std::string_view methods;
  Promotion promotion;
  DType (*default_float)(const Site& site);
  // What `sqrt` and `sum` give.
  DType (*inexact_of)(const Site& site, DType type);
  DType (*sum_of)(DType type);
  // What some arithmetic on bools is done in.
  DType bools_as_numbers;
  // Whether a result may be written into a tensor in place.
  bool (*can_store)(DType result, DType into);
  // A name in the module, such as "long".
  std::optional<DType> (*dtype_named)(std::string_view name);
  // Other libraries' names, each followed by this library's.
  Words synonyms;
};

class ArrayRules final : public TensorRules {
 public:
  explicit constexpr ArrayRules(const Traits& own) : traits(own) {}

  // library.cpp
  [[nodiscard]] Result<Tensor> convert(const Site& site, const Operand& operand,
                                       std::optional<DType> dtype) const override;
  [[nodiscard]] Result<Value> attribute(const Site& site, const Operand& owner,
                                        std::string_view name) const override;
  [[nodiscard]] Result<Value> module_member(const Site& site, std::string_view module,
                                            std::string_view name) const override;
  [[nodiscard]] Result<bool> set_attribute(const Site& site, const Operand& tensor,
                                           std::string_view name,
                                           const Value& value) const override;
  [[nodiscard]] std::optional<bool> is_instance(const Tensor& tensor,
                                                std::string_view type) const override;
  [[nodiscard]] Value type_of(const Site& site, const Tensor& tensor) const override;
  // operators.cpp
  [[nodiscard]] Result<Value> unary_operator(const Site& site, std::string_view symbol,
                                             const Operand& operand) const override;
  [[nodiscard]] Result<Value> binary_operator(const Site& site, std::string_view symbol,
                                              const Operand& left,
                                              const Operand& right) const override;
  [[nodiscard]] Result<Value> update(const Site& site, std::string_view symbol,
                                     const Operand& tensor, const Operand& other) const override;
  // device_flow.cpp
  [[nodiscard]] Result<Value> watch(const Site& site, const Callee& callee, Operands arguments,
                                    Callback<Result<Value>()> run) const override;
  // subscript.cpp
  [[nodiscard]] Result<Value> subscript(const Site& site, const Operand& tensor,
                                        const Operand& index) const override;
  [[nodiscard]] Status assign_item(const Site& site, const Operand& tensor, const Operand& index,
                                   const Operand& value) const override;

  const Traits& traits;
};

const Traits& traits_of(const Library& library);

// A NumPy array whose dtype is not known may hold text, records or any other objects.
inline bool may_hold_objects(const Tensor& x) { return x.library == &kNumPy && x.has_open_dtype; }

// literals.cpp: numbers, tensors and nested lists of them, as one tensor of that library.
Result<Tensor> pack(const Site& site, const Library& library, const Operand& operand);
// An instance with `__array__`, such as an image, and what that gives.
bool is_array_like(const Value& value);
Result<Value> array_from(const Site& site, const Library& library, const Value& array_like);

// operators.cpp: writes `result` into `target`, and gives the target as it then is.
Result<Value> store(const Site& site, const Operand& target, const Tensor& result);

// promotion.cpp. An operand of an elementwise function, where a number is weaker than a tensor.
struct Element : TensorOperand {
  bool is_number;
};
Result<Element> element_of(const Call& call, const Operand& operand);
Result<DType> promote(const Call& call, std::span<const Element> elements);
// For a product, in which PyTorch does not promote.
Status require_same_dtype(const Call& call, const TensorOperand& x, const TensorOperand& other);
// A scalar that remembers the number that it is, if that is known.
Tensor holding(Tensor scalar, const Value& number);

}  // namespace tensorspec::check::arrays
