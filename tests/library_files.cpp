// Hands the checker its Python before a native test starts, as the wrapper does in the package.

#include "check/library_files.h"

#include <fstream>
#include <iterator>

namespace {

[[gnu::constructor]] void provide_archive() {
  std::ifstream archive(LIBRARY_ARCHIVE, std::ios::binary);
  archive.exceptions(std::ios::failbit);
  tensorspec::check::provide_library_files({std::istreambuf_iterator(archive), {}});
}

}  // namespace
