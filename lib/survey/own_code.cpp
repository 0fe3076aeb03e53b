#include "survey/own_code.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/git.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "files/work_tree.hpp"
#include "heuristics/file_kinds.hpp"
#include "host/syntax.hpp"
#include "model/header_names.hpp"
#include "model/limits.hpp"

namespace shadertool::survey {
namespace fs = std::filesystem;
namespace {

bool is_other_peoples_folder(const fs::path& folder) {
  // A submodule has a .git of its own.
  return heuristics::is_third_party_folder(folder.filename().native()) || files::is_generated_folder(folder) ||
         files::stamp_of(folder / ".git") != 0;
}

bool may_be_own_code(const fs::path& path) {
  const std::string name = lowercase(path.filename().native());
  const std::string stem = name.substr(0, name.find('.'));
  const bool is_library = contains(name, ".min.") || contains(name, ".bundle.") || stem.starts_with("imgui") ||
                          stem.starts_with("stb_") ||
                          lists_word("three pixi babylon phaser p5 regl twgl twgl-full glad glew gl3w glext", stem);
  if (is_library || name.starts_with('.') || name == "shaders.xml" || name == "package-lock.json") return false;
  // Lists of files and prose have a shader's names too, so data counts only in the formats of materials and of code.
  return host::syntax_of(name) != nullptr || lists_word(
                                                 ".xml .json .yaml .yml .toml .ini .cfg .material .mat .j3md .program "
                                                 ".effect .swift .zig .dart .d .pas .hx "
                                                 ".nim .scala .gml .rb .odin .ml .hs .jl .coffee .qml",
                                                 extension_of(name));
}

/// Minified code has lines of thousands of characters.
bool is_made_by_hand(const SourceFile& file) {
  constexpr size_t longest_average_line = 400;
  constexpr size_t largest_data = limits::mebibyte;
  const std::string& text = file.text();
  const auto lines = static_cast<size_t>(std::ranges::count_if(text, [](char c) { return c == '\n' || c == '\r'; }));
  if (host::syntax_of(file.path()) == nullptr)
    return text.size() < largest_data && !contains(text, "<shader_uniforms>") &&
           !heuristics::is_engine_file(file.path(), text) && !contains(text, "\"diagnostics\"");
  const bool is_script = host::syntax_of(file.path())->has(host::regular_expressions);
  return !(is_script && text.size() > (lines + 10) * longest_average_line) && !contains(text, header_names::first_line);
}

}  // namespace

std::vector<FilePtr> find_own_code(const fs::path& root, files::Project& project) {
  const fs::path real_root = files::real_path(root);
  const auto work_tree = files::git_work_tree(real_root);
  const std::set<fs::path> ignored = work_tree ? files::Git(*work_tree).ignored() : std::set<fs::path>{};
  const auto is_left_out = [&](const fs::path& folder) {
    return ignored.contains(folder) || is_other_peoples_folder(folder);
  };
  // Inside other people's code, the application around it is not the one that is meant.
  bool stands_alone = !work_tree;
  for (fs::path folder = real_root; !stands_alone && folder != *work_tree; folder = folder.parent_path())
    stands_alone = is_left_out(folder);

  std::vector<FilePtr> found;
  for (const fs::path& path : files::walk(stands_alone ? real_root : *work_tree, {}, is_left_out).files) {
    if (!may_be_own_code(path) || ignored.contains(path)) continue;
    const bool is_below_root = path.native().starts_with((real_root / "").native());
    const FilePtr file =
        project.read(is_below_root ? root / path.lexically_relative(real_root) : path, limits::source_bytes).file;
    if (file && is_made_by_hand(*file)) found.push_back(file);
  }
  return found;
}

}  // namespace shadertool::survey
