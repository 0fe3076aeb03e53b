#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "commands/render.hpp"
#include "commands/translate.hpp"

namespace shadertool::cli {

enum class Command : std::uint8_t { validate, report, render, init, translate, header, diff, lsp, explain, devices };
enum class Format : std::uint8_t { text, json, sarif, github, junit };
enum class DiffFormat : std::uint8_t { text, json, markdown };
enum class Color : std::uint8_t { automatic, always, never };

inline constexpr int exit_clean = 0;
inline constexpr int exit_findings = 1;
inline constexpr int exit_failure = 2;

struct Arguments {
  Command command = Command::validate;
  workspace::Options options;
  Format format = Format::text;
  Color color = Color::automatic;
  bool strict = false;
  /// The file of the report or the header.
  std::filesystem::path output;
  std::filesystem::path depfile;
  std::string depfile_target;
  bool watch = false;
  bool staged = false;
  /// The file whose text is on standard input.
  std::filesystem::path stdin_path;
  bool names_paths = false;
  bool updates_baseline = false;

  commands::RenderOptions render;
  commands::TranslateOptions translate;

  std::string revision;
  DiffFormat diff_format = DiffFormat::text;

  std::filesystem::path init_folder = ".";
  bool update = false;

  std::optional<Rule> rule;
  bool markdown = false;
};

/// The arguments; or an exit status, if help, the version or a complaint has been printed.
std::variant<Arguments, int> parse_arguments(int argc, const char* const* argv);

}  // namespace shadertool::cli
