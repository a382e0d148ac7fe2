// Stands in for parts of the runtime that no call reaches, so that users need not download them.

// NOLINTBEGIN(*-reserved-identifier,*-identifier-naming,*-variadic-functions)
#include <__verbose_abort>
#include <cstddef>

// libc++ prints a message before it aborts, which would link all of printf. The limits keep every
// call far from these paths, so they trap instead.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

extern "C" {

[[noreturn]] void __abort_message(const char* /*format*/, ...) { __builtin_trap(); }

// embind registers these types in every module, each with JavaScript of its own.
void _embind_register_std_wstring(const void* /*type*/, size_t /*size*/, const char* /*name*/) {}
void _embind_register_emval(const void* /*type*/) {}
void _embind_register_memory_view(const void* /*type*/, unsigned /*index*/, const char* /*name*/) {}
}
// NOLINTEND(*-reserved-identifier,*-identifier-naming,*-variadic-functions)
