#include "json/writer.hpp"

#include <rapidjson/prettywriter.h>
#include <utf8.h>

#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

/// Only strings can hold other bytes, and few do, so one pass at the end is cheaper than a look at each string.
std::string in_ascii(std::string_view json) {
  if (is_ascii(json)) return std::string(json);
  std::string ascii;
  for (const char16_t unit : utf8::utf8to16(valid_utf8(json))) {
    unit < 0x80 ? ascii += static_cast<char>(unit) : ascii += fmt::format("\\u{:04x}", static_cast<unsigned>(unit));
  }
  return ascii;
}

}  // namespace

struct JsonWriter::Output {
  rapidjson::StringBuffer text;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer{text};
};

JsonWriter::JsonWriter(unsigned indent) : output_(std::make_unique<Output>()) {
  output_->writer.SetIndent(' ', indent);
}

JsonWriter::~JsonWriter() = default;

std::string JsonWriter::finish(const std::function<void(JsonWriter&)>& fill) {
  object([&] { fill(*this); });
  rapidjson::StringBuffer& text = output_->text;
  text.Put('\n');
  return in_ascii({text.GetString(), text.GetSize()});
}

std::string JsonWriter::document(const std::function<void(JsonWriter&)>& fill) { return JsonWriter(2).finish(fill); }

std::string JsonWriter::line(const std::function<void(JsonWriter&)>& fill) {
  // Within strings, line ends are escaped.
  return replace_all(replace_all(JsonWriter(0).finish(fill), ",\n", ", "), "\n", "");
}

void JsonWriter::object(const Fill& fill) {
  output_->writer.StartObject();
  fill();
  output_->writer.EndObject();
}

void JsonWriter::object(std::string_view name, const Fill& fill) {
  key(name);
  object(fill);
}

void JsonWriter::array(std::string_view name, const Fill& fill) {
  key(name);
  array(fill);
}

void JsonWriter::array(const Fill& fill) {
  output_->writer.StartArray();
  fill();
  output_->writer.EndArray();
}

void JsonWriter::value(std::string_view text) {
  output_->writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

void JsonWriter::value(std::nullopt_t /*null*/) { output_->writer.Null(); }

void JsonWriter::key(std::string_view name) { value(name); }

void JsonWriter::boolean(bool truth) { output_->writer.Bool(truth); }

void JsonWriter::integer(std::int64_t number) { output_->writer.Int64(number); }

void JsonWriter::real(double number) {
  std::isfinite(number) ? output_->writer.Double(number) : output_->writer.Null();
}

void JsonWriter::place(const Span& span) {
  const Position position = span.begin();
  field("file", span.file->path());
  field("line", position.line);
  field("column", position.column);
}

}  // namespace shadertool
