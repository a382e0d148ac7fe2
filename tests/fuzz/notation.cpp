#include "fuzzing.h"
#include "notation/find_shapes.h"
#include "notation/format.h"
#include "notation/parse.h"
#include "notation/parse_dtype.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tensorspec;  // NOLINT(google-build-using-namespace)
  const std::string text = as_text(data, size);
  if (const auto type = parse_dtype(text, std::nullopt))
    require(find_by_name(name_of(*type)) == *type, "a dtype has a name");
  Reader as_shape(text);
  if (const auto shape = parse_shape(as_shape)) {
    Reader again(format_shape(*shape));
    const auto twin = parse_shape(again);
    require(twin && *twin == *shape, "a shape reads back");
  }
  Reader as_spec(text);
  if (const auto spec = parse_spec(as_spec, std::nullopt)) {
    Reader again(format_spec(*spec));
    const auto twin = parse_spec(again, std::nullopt);
    require(twin && twin->dtype == spec->dtype && twin->shape == spec->shape, "a spec reads back");
  }
  Reader as_message(text);
  require(find_shapes(as_message).size() <= text.size(), "a shape takes up some text");
  return 0;
}
