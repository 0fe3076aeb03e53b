#include "outputs/ledger.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace shadertool::outputs {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Item, kind, stem, source, shader, position, files, entry)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Ledger, hashes, items)

namespace {

constexpr int format_version = 1;

bool is_plain_name(const std::string& name) {
  return !name.empty() && !name.starts_with('.') && name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

}  // namespace

std::optional<Ledger> read_ledger(std::string_view text) {
  try {
    const auto json = nlohmann::json::parse(text);
    auto ledger = json.get<Ledger>();
    const auto has_plain_name = [](const auto& file) { return is_plain_name(file.first); };
    const auto has_plain_names = [](const Item& item) { return std::ranges::all_of(item.files, is_plain_name); };
    const bool is_sound = json.at("format") == format_version && std::ranges::all_of(ledger.hashes, has_plain_name) &&
                          std::ranges::all_of(ledger.items, has_plain_names);
    return is_sound ? std::optional(std::move(ledger)) : std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

std::string write_ledger(const Ledger& ledger) {
  nlohmann::json json = ledger;
  json["about"] = "What shadertool wrote in this folder. It replaces and deletes nothing else.";
  json["format"] = format_version;
  return json.dump(1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace shadertool::outputs
