#include "model/language.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {

std::string Language::directive() const {
  constexpr std::array suffixes{"", " core", " compatibility", " es"};
  return fmt::format("{}{}", version, version == 100 ? "" : suffixes.at(static_cast<size_t>(profile)));
}

std::string Language::title() const {
  return fmt::format("GLSL {}{}.{:02}", is_es() ? "ES " : "", version / 100, version % 100);
}

std::optional<Language> parse_language(std::string_view directive) {
  const auto words = split_words(directive);
  if (words.empty() || words.size() > 2) return std::nullopt;
  const std::string_view profile = words.size() == 2 ? words[1] : "";
  const int version = parse_number<int>(words[0]).value_or(0);
  if (version == 100 && profile.empty()) return essl_100;
  if (lists_word("300 310 320", words[0]) && profile == "es") return Language{version, Profile::es};
  if (!lists_word("110 120 130 140 150 330 400 410 420 430 440 450 460", words[0])) return std::nullopt;
  if (profile.empty()) return Language{version, Profile::unstated};
  if (version >= 150 && profile == "core") return Language{version, Profile::core};
  if (version >= 150 && profile == "compatibility") return Language{version, Profile::compatibility};
  return std::nullopt;
}

Language oldest_with(Stage stage, bool es) {
  if (stage == Stage::vertex || stage == Stage::fragment) return es ? essl_100 : glsl_110;
  if (es) return {310, Profile::es};
  return {stage == Stage::compute ? 420 : 150, Profile::unstated};
}

}  // namespace shadertool
