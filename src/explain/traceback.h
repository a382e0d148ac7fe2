#pragma once

#include <string>
#include <string_view>

namespace tensorspec::explain {

struct FinalError {
  // "ValueError", with its module if it has one. Empty if the text names none.
  std::string kind;
  std::string message;
};

// The last error in a log, without stack frames, source lines, or the arguments listed after it.
FinalError find_final_error(std::string_view log);

}  // namespace tensorspec::explain
