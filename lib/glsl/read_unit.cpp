#include "glsl/read_unit.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "glsl/extensions.hpp"
#include "glsl/parser.hpp"
#include "glsl/preprocess.hpp"

namespace shadertool::glsl {
namespace {

using Names = std::set<std::string>;

Message lacking_extension(const ParsedUnit& unit, const ExtensionLine& line) {
  const Language language = unit.source.language;
  Message message{Rule::target_restriction,
                  fmt::format("{} has no {} for {}", title(unit.platform), line.name, language.title()),
                  unit.place(line.token)};
  if (unit.platform == Platform::webgl2 && offers_extension(Platform::webgl1, essl_100, line.name)) {
    message.advice = language.version >= 300 ? "its features are part of that language, so leave this line out"
                                             : "its features are part of GLSL ES 3.00 there";
  }
  return message;
}

/// An unknown extension that is only enabled is no error, but a misspelt one is the likely cause of the first.
void note_misspelt_extension(ParsedUnit& unit) {
  const auto error = std::ranges::find_if(unit.messages, &Message::stops_the_build);
  for (const ExtensionLine& line : unit.directives.extensions) {
    if (error == unit.messages.end() || find_extension(line.name) != nullptr || glslang_knows_extension(line.name))
      continue;
    std::vector<std::string> names;
    for (const Extension& extension : all_extensions()) {
      for (const std::string_view name : split_words(extension.names)) names.push_back(fmt::format("GL_{}", name));
    }
    const auto guess = has(names, "GL_" + line.name) ? "GL_" + line.name : closest(line.name, names);
    if (!guess) continue;
    error->notes.push_back(
        {fmt::format("this extension is unknown; did you mean '{}'?", *guess), unit.place(line.token)});
    error->fix = {line.name, *guess, {unit.place(line.token)}};
  }
}

/// To enable an extension that is not there is only a warning. So such a line is passed over, unless it is `granted`.
std::unique_ptr<ParsedUnit> read_granting(const Names& granted, const ProgramText& program, size_t index,
                                          const Options& options) {
  auto unit = std::make_unique<ParsedUnit>(program.units[index], index, program.platform);
  unit->repairs = repairs(options.without_repair);
  preprocess(*unit, options);
  for (ExtensionLine& line : unit->directives.extensions) {
    if (!line.is_users || !line.enables() || offers_extension(program.platform, unit->source.language, line.name))
      continue;
    line.is_denied = line.behavior != "require" && !granted.contains(line.name);
    if (line.is_denied) continue;
    unit->messages.push_back(lacking_extension(*unit, line));
    // That is all there is to say, also of one that nobody knows.
    line.behavior = "enable";
  }
  parse(*unit, options);
  note_misspelt_extension(*unit);
  return unit;
}

}  // namespace

std::unique_ptr<ParsedUnit> read_unit(const ProgramText& program, size_t index, const Options& options) {
  auto unit = read_granting({}, program, index, options);
  Names needed;
  for (const ExtensionLine& line : unit->directives.extensions) {
    if (line.is_denied && unit->failed) needed.insert(line.name);
  }
  if (needed.empty() || read_granting(needed, program, index, options)->failed) return unit;
  for (const std::string& name : Names(needed)) {
    needed.erase(name);
    if (read_granting(needed, program, index, options)->failed) needed.insert(name);
  }
  return read_granting(needed, program, index, options);
}

}  // namespace shadertool::glsl
