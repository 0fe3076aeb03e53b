#include "json/reader.hpp"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

const rapidjson::Value& value_in(const std::shared_ptr<const void>& pointer) {
  static const rapidjson::Value null;
  return pointer ? *static_cast<const rapidjson::Value*>(pointer.get()) : null;
}

}  // namespace

JsonValue JsonValue::parse(std::string_view text) {
  const auto document = std::make_shared<rapidjson::Document>();
  // Deep nesting would overflow the stack of the usual parser.
  document->Parse<rapidjson::kParseIterativeFlag>(text.data(), text.size());
  if (document->HasParseError()) {
    const std::string problem = lowercase(rapidjson::GetParseError_En(document->GetParseError()));
    throw JsonError(problem.substr(0, problem.size() - 1), document->GetErrorOffset());
  }
  JsonValue root;
  root.value_ = std::shared_ptr<const rapidjson::Value>(document);
  return root;
}

JsonValue JsonValue::operator[](std::string_view member) const {
  JsonValue found;
  found.name_ = member;
  const rapidjson::Value& value = value_in(value_);
  if (!value.IsObject()) return found;
  if (const auto entry = value.FindMember(found.name_.c_str()); entry != value.MemberEnd())
    found.value_ = {value_, &entry->value};
  return found;
}

bool JsonValue::has(std::string_view member) const { return (*this)[member].value_ != nullptr; }
bool JsonValue::is_null() const { return value_in(value_).IsNull(); }
bool JsonValue::is_true() const { return value_in(value_).IsTrue(); }
bool JsonValue::is_text() const { return value_in(value_).IsString(); }
bool JsonValue::is_integer() const { return value_in(value_).IsInt64(); }

std::string JsonValue::text() const {
  if (!is_text()) refuse("a string");
  return {value_in(value_).GetString(), value_in(value_).GetStringLength()};
}

std::int64_t JsonValue::integer() const {
  if (!is_integer()) refuse("an integer");
  return value_in(value_).GetInt64();
}

std::vector<JsonValue> JsonValue::elements() const {
  if (!value_in(value_).IsArray()) refuse("an array");
  std::vector<JsonValue> all;
  for (const rapidjson::Value& element : value_in(value_).GetArray())
    all.emplace_back(*this).value_ = {value_, &element};
  return all;
}

void JsonValue::refuse(std::string_view wanted) const {
  throw JsonError(fmt::format("'{}' must be {}", name_, wanted));
}

}  // namespace shadertool
