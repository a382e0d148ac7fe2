#pragma once

#include "notation/reader.h"
#include "shape/shape.h"

namespace tensorspec {

enum class Separator : uint8_t { kUndecided, kComma, kSpace, kTimes };

// Sizes with one kind of separator between them, up to a closing bracket, a quote that closes a
// jaxtyping string, or the end. Pass kUndecided to take whichever kind comes first.
bool read_dims(Reader& reader, Shape& shape, Separator& separator);

// A shape that says where it ends: `[2, 3]`, `(5,)`, `torch.Size([2])`, `<unknown>`.
bool read_enclosed_shape(Reader& reader, Shape& shape);

// The first moves past `[Array, ` if that is next; the second then reads `"batch 3"]`.
bool starts_jaxtyping(Reader& reader);
bool read_jaxtyping(Reader& reader, Shape& shape);

// The inside of `tensor<2x?xf32>`.
bool read_mlir_type(Reader& reader, Shape& shape, std::string_view& dtype);

}  // namespace tensorspec
