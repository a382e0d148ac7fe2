#pragma once

// Models, in any library: a layer is an instance whose class has a `_main_method`, and its parts
// are the layers among its attributes. If the class has `_looks_into_collections`, so are those in
// its lists and dicts.

#include "check/report/report.h"
#include "check/values/heap.h"

namespace tensorspec::check {

class Call;

// Null unless the value is a layer.
Object* layer_of(const Value& value);

// Its parts, and theirs.
std::vector<const Object*> layers_within(Heap& heap, const Object& layer);
Totals totals_of(Heap& heap, SizeTable& sizes, const Object& layer);
// "blocks.0.fc". Empty if it is no part of `whole`, down to that many levels.
std::string path_to(Heap& heap, const Object& part, const Object& whole, int levels);

// For the module `_layers`, which our own Python imports.
Result<Value> list_members(const Call& call);
Result<Value> list_parts(const Call& call);

}  // namespace tensorspec::check
