#pragma once

#include <string_view>

#include "dtype/dtype.h"
#include "explain/library.h"

namespace tensorspec::check {

class TensorRules;

// A library that has tensors of its own. Shared code asks for these traits, and never for its name.
struct Library {
  // Its top module, as its tables name it.
  std::string_view module;
  const TensorRules& rules;

  // Between two libraries' tensors, the operator of the higher one runs.
  int precedence = 0;
  // Declared inputs are tensors of the imported library whose claim is highest.
  int claim_to_inputs = 0;
  // The library that holds the data, if this one's tensors only stand for it.
  const Library* data_library = nullptr;

  // Its tensors hold their values now, so they can change in place and a scalar acts as a number.
  // Otherwise they may be traced: a size may be None, and a batch stands for all the data.
  bool is_eager = true;
  // Its functions read a list of sizes as a tensor, and take no None for a required argument.
  bool takes_sizes_as_tensors = false;
  // A string after all of a function's parameters is a name for the operation.
  bool takes_name_last = false;
  // A scalar passes for a vector of one element, and the other way round.
  bool blurs_scalars = false;
  // A name may be assumed to be a multiple, to make a broadcast or a product work.
  bool assumes_multiples = true;
  // Its `einsum` sums over the axes of "..." if the output leaves them out.
  bool einsum_sums_batch = false;
  // Its variables count among a model's parameters.
  bool has_parameters = true;
  // Its layers take an image's channels before its height and width.
  bool has_channels_first = true;
  DType usual_integer = DType::kInt64;

  // How advice is worded.
  explain::Library dialect;
  bool advises_methods = true;
  std::string_view keep_dims = "keepdims=True";
  std::string_view help_for_size_as_dtype = {};
  std::string_view help_for_many_indices = {};
  std::string_view help_for_none_size = {};
};

}  // namespace tensorspec::check
