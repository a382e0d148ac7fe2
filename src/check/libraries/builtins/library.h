#pragma once

// Python's own functions and types. Those that can be are written in Python, in the .py files here.

#include "check/rules/registry.h"
#include "check/values/texts.h"

namespace tensorspec::check::builtins {

// `math.sqrt` and its like, by name. NaN if it is not worked out.
double real_function_at(std::string_view name, double x);

// objects.cpp
Rule instance_test, type_of, make_super, get_attribute, has_attribute, set_attribute, attributes_of,
    delete_attribute, is_callable, may_catch, parameter_names, list_parameters, copy, named_tuple,
    new_instance, globals, constructor_arguments, forget, nothing;
// collections.cpp
Rule length, convert, make_range, make_slice, zip, iterate, next, append, insert, reversed, refill,
    clear;
// project.cpp
Rule find_path, read_text, read_header, names_in, parse_settings, import_module, script_facts,
    is_pinned_below, pinned_version, flag_default, required_int, has_imported, lost, evaluate;
// strings.cpp
Rule format, split, strip, test_ends, change_case;
// scalars.cpp
Rule to_integer, to_real, to_boolean, to_text, real_function, is_plain, surely, some_value,
    some_text, some_integer, some_real, some_boolean;

}  // namespace tensorspec::check::builtins
