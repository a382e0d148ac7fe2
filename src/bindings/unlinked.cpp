// Stands in for parts of the runtime that no call reaches, so that users need not download them.

// NOLINTBEGIN(*-reserved-identifier,*-identifier-naming,*-variadic-functions)
#include <__verbose_abort>
#include <cstddef>
#include <cstdint>

// libc++ prints a message before it aborts, which would link all of printf. The limits keep every
// call far from these paths, so they trap instead.
void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

extern "C" {

[[noreturn]] void __abort_message(const char* /*format*/, ...) { __builtin_trap(); }
void abort() { __builtin_trap(); }

// Link-time optimisation keeps this, and with it timers, signals and exit.
void _emscripten_timeout(int /*timer*/, double /*now*/) {}

// embind prints a type's address for an error that the build rules out. That too would link printf.
int siprintf(char* /*out*/, const char* /*format*/, ...) { __builtin_trap(); }

// embind registers these types in every module. No binding uses them, and the build fails if one
// does.
void _embind_register_bigint(const void* /*type*/, const char* /*name*/, size_t /*size*/,
                             int64_t /*min*/, uint64_t /*max*/) {}
void _embind_register_float(const void* /*type*/, const char* /*name*/, size_t /*size*/) {}
void _embind_register_std_wstring(const void* /*type*/, size_t /*size*/, const char* /*name*/) {}
void _embind_register_emval(const void* /*type*/) {}
void _embind_register_memory_view(const void* /*type*/, unsigned /*index*/, const char* /*name*/) {}
}
// NOLINTEND(*-reserved-identifier,*-identifier-naming,*-variadic-functions)
