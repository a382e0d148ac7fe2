#pragma once

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dtype/dtype.h"
#include "fulltype/full_type.h"

namespace tensorspec {

// The dtypes that an attribute holds: one for a type, and none for any other kind of value.
// An empty entry is DT_INVALID.
using Attribute = std::vector<std::optional<DataType>>;
using Attributes = std::map<std::string_view, Attribute>;

// TensorFlow's SpecializeType: a PRODUCT of the outputs' types, with VAR and FOR_EACH resolved.
Result<FullType> specialize(std::string_view op_name, std::span<const FullType> outputs,
                            const Attributes& attributes);

}  // namespace tensorspec
