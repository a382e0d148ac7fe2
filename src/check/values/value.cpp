#include "check/values/value.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "check/values/object.h"

namespace tensorspec::check {
namespace {

std::string describe_object(const Object& object) {
  using enum Object::Kind;
  const std::string count =
      object.contents.is_open ? "" : cat(" of ", object.contents.values.size());
  switch (object.kind) {
    case kTuple:
      return cat("a tuple", count);
    case kList:
    case kShape:
      return cat("a list", count);
    case kSet:
      return "a set";
    case kDict:
      return "a dict";
    case kSlice:
      return "a slice";
    case kRange:
      return "a range";
    case kIterator:
      return "an iterator";
    case kModule:
      return "a module";
    case kClass:
      return cat("the class ", object.name);
    case kInstance:
      return cat("an instance of ", object.parent->name);
    default:
      return "a function";
  }
}

const Loss* cause_within(const Value& value, int levels) {
  constexpr size_t kMostSearched = 32;
  if (value.is_vague() && value.cause() != nullptr) return value.cause();
  const Object* object = value.object();
  if (object == nullptr || object->kind > Object::kRange || levels == 0) return nullptr;
  const std::span items = object->contents.values;
  for (const Value& item : items.first(std::min(items.size(), kMostSearched))) {
    if (const Loss* cause = cause_within(item, levels - 1)) return cause;
  }
  return nullptr;
}

}  // namespace

Value::Value(Size size) : held_(IsSize{}), size_(std::move(size)) {}
Value::Value(Tensor tensor)
    : held_(IsTensor{}), tensor_(std::make_shared<const Tensor>(std::move(tensor))) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Object* Value::object() const { return is<Object*>() ? *as<Object*>() : nullptr; }
const Builtin* Value::builtin() const {
  return is<const Builtin*>() ? *as<const Builtin*>() : nullptr;
}

const std::vector<Value>* Value::items() const {
  const Object* own = object();
  return own != nullptr && own->is_sequence() && !own->contents.is_open ? &own->contents.values
                                                                        : nullptr;
}

std::optional<Size> Value::integer() const {
  if (const auto* flag = as<Boolean>()) return flag->value ? Size(*flag->value ? 1 : 0) : Size();
  const auto* size = plain(*this).as<Size>();
  return size == nullptr ? std::nullopt : std::optional(*size);
}

std::optional<int64_t> Value::plain_integer() const { return integer().and_then(&Size::value); }

std::optional<std::string_view> Value::text() const {
  return is<Text>() && as<Text>()->is_known ? std::optional(as<Text>()->value) : std::nullopt;
}

bool Value::is_vague() const {
  if (const Object* own = object()) return own->contents.is_open;
  if (const auto* size = as<Size>()) return size->unknown();
  if (const auto* flag = as<Boolean>()) return !flag->value;
  if (const auto* real = as<Real>()) return !real->value;
  if (const auto* words = as<Text>()) return !words->is_known;
  if (tensor_) return tensor_->is_open() || std::ranges::any_of(tensor_->dims(), &Dim::unknown);
  return is<Unknown>();
}

const Loss* Value::cause() const {
  return cause_ == nullptr && object() != nullptr ? object()->contents.cause : cause_;
}

Value Value::because(const Loss* cause) const {
  Value value = *this;
  value.cause_ = cause;
  return value;
}

Value Value::changed_to(Tensor tensor) const {
  Value value = Value(std::move(tensor)).because(cause_);
  value.derivation_ = derivation_;
  return value;
}

const Value& plain(const Value& value) {
  const Object* instance = object_of(value, Object::kInstance);
  const Value* held = instance == nullptr ? nullptr : instance->find("__plain__");
  return *(held == nullptr || held->object() != nullptr ? &value : held);
}

const Loss* cause_among(Operands operands) {
  for (const Operand& operand : operands) {
    if (const Loss* cause = cause_within(operand.value, 2)) return cause;
  }
  return nullptr;
}

Failure unmodelled(std::string_view what) { return fail(ErrorCode::kUnmodelled, what); }

std::string describe(const Tensor& tensor) {
  const std::string axes = to_string(tensor.known_axes());
  return cat(tensor.has_open_dtype ? "unknown" : name_of(tensor.dtype),
             tensor.shape               ? "["
             : tensor.last_axes.empty() ? "[..."
                                        : "[..., ",
             axes.substr(1));
}

std::string describe(const Value& value) {
  if (const auto* tensor = value.as<Tensor>()) return describe(*tensor);
  if (const Object* object = value.object()) return describe_object(*object);
  if (const auto* real = value.as<Real>()) return real->is_complex ? "a complex number" : "a float";
  if (value.is<Size>()) return "an int";
  if (value.is<Boolean>()) return "a bool";
  if (value.is<Text>()) return "a string";
  if (value.is<None>()) return "None";
  if (value.is<DType>()) return "a dtype";
  if (value.is<Unknown>()) return "unknown";
  return value.is<Ellipsis>() ? "`...`" : "a function";
}

std::string backticked(std::string_view span) {
  size_t end = std::min<size_t>(span.substr(0, 48).find_first_of("\r\n"), 48);
  if (end >= span.size()) return cat("`", span, "`");
  while (end > 0 && is_continuation(span[end])) --end;
  return cat("`", span.substr(0, end), "…`");
}

std::string suggested(std::string_view text) {
  return text.size() <= 400 ? cat("`", text, "`") : backticked(text);
}

}  // namespace tensorspec::check
