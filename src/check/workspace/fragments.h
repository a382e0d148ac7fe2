#pragma once

// A file that imports nothing was most likely pasted without its imports.

#include <map>
#include <string>
#include <string_view>

#include "python/file.h"

namespace tensorspec::check {

// The dotted path that each name stands for, such as "keras.layers.Dense" for `Dense`.
using BareNames = std::map<std::string_view, std::string>;

// The usual names that a fragment uses and does not define. A file with imports has none.
BareNames bare_names_in(const python::File& file);

}  // namespace tensorspec::check
