// libc++ prints a message before it aborts, which would link all of printf. The limits keep every
// call far from these paths, so they trap instead.

// NOLINTBEGIN(bugprone-reserved-identifier)
#include <__verbose_abort>

void std::__libcpp_verbose_abort(const char* /*format*/, ...) { __builtin_trap(); }

extern "C" [[noreturn]] void __abort_message(const char* /*format*/, ...) { __builtin_trap(); }
// NOLINTEND(bugprone-reserved-identifier)
