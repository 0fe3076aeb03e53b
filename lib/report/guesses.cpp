#include "report/guesses.hpp"

#include "base/format.hpp"

namespace shadertool::report {

// The names are GLSL's identifiers, so none needs escaping.
std::string guesses_as_xml(const Guesses& guesses) {
  std::vector<std::string> lines;
  if (!guesses.mesh.empty()) lines.push_back(fmt::format("<mesh>{}</mesh>", guesses.mesh));
  if (guesses.scale) lines.push_back(fmt::format("<scale>{}</scale>", *guesses.scale));
  if (guesses.zoom) lines.push_back(fmt::format("<zoom>{}</zoom>", *guesses.zoom));
  if (guesses.time) lines.push_back(fmt::format("<time>{}</time>", *guesses.time));
  if (guesses.alpha) lines.push_back(fmt::format("<alpha>{}</alpha>", name(*guesses.alpha)));
  for (const auto& [uniform, values] : guesses.values)
    lines.push_back(fmt::format("<set>{}={}</set>", uniform, spell_values(values)));
  if (!guesses.pictures.empty()) lines.emplace_back("<images>");
  for (const auto& [sampler, picture] : guesses.pictures)
    lines.push_back(fmt::format("  <image><name>{}</name><picture>{}</picture></image>", sampler, picture));
  if (!guesses.pictures.empty()) lines.emplace_back("</images>");
  if (!guesses.from_scene.empty())
    lines.push_back(fmt::format("<!-- From the scene: {} -->", fmt::join(guesses.from_scene, ", ")));
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace shadertool::report
