#include "render/picture_file.hpp"

#include <zlib.h>

#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::render {
namespace {

constexpr std::string_view alpha_chunk = "alPh";
constexpr std::string_view unblended_chunk = "coLr";
constexpr std::string_view notes_chunk = "guEs";
constexpr size_t signature_bytes = 8;
/// Its length, its type and its checksum.
constexpr size_t bytes_around_chunk = 12;

std::string big_endian(size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string chunk(std::string_view type, std::string_view data) {
  const std::string body = std::string(type).append(data);
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::optional<std::string_view> find_chunk(std::string_view png, std::string_view type) {
  for (size_t at = signature_bytes; at + bytes_around_chunk <= png.size();) {
    size_t length = 0;
    for (const char byte : png.substr(at, 4)) length = length << 8U | static_cast<unsigned char>(byte);
    if (png.substr(at + 4, 4) == type) return png.substr(at + 8, length);
    at += bytes_around_chunk + length;
  }
  return std::nullopt;
}

std::string spell_notes(const PictureRecord& record) {
  std::string text;
  if (record.output_count > 0) text += fmt::format("outputs {}\n", record.output_count);
  if (record.range) text += fmt::format("range {} {}\n", record.range->lowest, record.range->highest);
  for (const auto& [pass, guesses] : record.guesses) {
    text += fmt::format("pass {}\n", replace_all(pass, "\n", " "));
    if (!guesses.mesh.empty()) text += fmt::format("mesh {}\n", guesses.mesh);
    if (guesses.scale) text += fmt::format("scale {}\n", *guesses.scale);
    if (guesses.zoom) text += fmt::format("zoom {}\n", *guesses.zoom);
    if (guesses.time) text += fmt::format("time {}\n", *guesses.time);
    if (guesses.alpha) text += fmt::format("alpha {}\n", name(*guesses.alpha));
    for (const auto& [uniform, values] : guesses.values)
      text += fmt::format("set {}={}\n", uniform, spell_values(values));
    for (const auto& [sampler, picture] : guesses.pictures) text += fmt::format("image {}={}\n", sampler, picture);
  }
  return text;
}

std::optional<double> finite_number(std::string_view text) {
  const auto number = parse_number<double>(trim(text));
  return number && std::abs(*number) < 1e18 ? number : std::nullopt;
}

/// The text before the first `separator`, and that behind it.
std::pair<std::string, std::string_view> cut_at(std::string_view text, char separator) {
  const size_t at = std::min(text.find(separator), text.size());
  return {std::string(text.substr(0, at)), text.substr(std::min(at + 1, text.size()))};
}

void parse_notes(std::string_view text, PictureRecord& record) {
  GuessesByPass& all = record.guesses;
  Guesses* guesses = &all[""];
  for (const std::string_view line : split(text, '\n')) {
    const auto [word, rest] = cut_at(line, ' ');
    const auto [subject, value] = cut_at(rest, '=');
    if (word == "outputs") record.output_count = parse_number<size_t>(rest).value_or(0);
    if (word == "range")
      record.range = {finite_number(cut_at(rest, ' ').first).value_or(0),
                      finite_number(cut_at(rest, ' ').second).value_or(0)};
    if (word == "pass") guesses = &all[std::string(rest)];
    if (word == "mesh") guesses->mesh = rest;
    if (word == "scale") guesses->scale = finite_number(rest);
    if (word == "zoom") guesses->zoom = finite_number(rest);
    if (word == "time") guesses->time = finite_number(rest);
    if (word == "alpha") guesses->alpha = parse_alpha_use(rest);
    if (word == "image") guesses->pictures[subject] = value;
    if (word != "set") continue;
    for (const std::string_view number : split(value, ','))
      guesses->values[subject].push_back(finite_number(number).value_or(0));
  }
}

}  // namespace

std::string with_record(std::string png, const PictureRecord& record) {
  // The last chunk is IEND, which has no data.
  return png.insert(png.size() - bytes_around_chunk, chunk(alpha_chunk, record.alpha_png) +
                                                         chunk(unblended_chunk, record.unblended_png) +
                                                         chunk(notes_chunk, spell_notes(record)));
}

std::optional<PictureRecord> read_record(std::string_view png) {
  const auto alpha = find_chunk(png, alpha_chunk);
  if (!alpha) return std::nullopt;
  PictureRecord record{std::string(*alpha), std::string(find_chunk(png, unblended_chunk).value_or(""))};
  parse_notes(find_chunk(png, notes_chunk).value_or(""), record);
  return record;
}

}  // namespace shadertool::render
