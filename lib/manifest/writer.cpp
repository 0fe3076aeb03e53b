#include "manifest/writer.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "diag/text.hpp"
#include "manifest/encoding.hpp"

namespace shadertool::manifest {
namespace fs = std::filesystem;
namespace {

/// Each line starts with a tab for each level of nesting, which `lay_out` turns into the file's own indentation.
using Lines = std::vector<std::string>;

std::string leaf(const char* name, const std::string& text, const std::string& variable = "") {
  pugi::xml_document document;
  pugi::xml_node element = document.append_child(name);
  if (!variable.empty()) element.append_attribute("variable") = variable.c_str();
  element.text() = text.c_str();
  std::ostringstream stream;
  element.print(stream, "", pugi::format_raw);
  return stream.str();
}

Lines block(std::string_view name, const Lines& children) {
  Lines lines{fmt::format("<{}>", name)};
  for (const std::string& child : children) lines.push_back("\t" + child);
  lines.push_back(fmt::format("</{}>", name));
  return lines;
}

/// On one line if there is one child, and nothing if there is none.
Lines list(std::string_view name, const Lines& children) {
  if (children.size() > 1) return block(name, children);
  return children.empty() ? Lines{} : Lines{fmt::format("<{0}>{1}</{0}>", name, children.front())};
}

std::string file_leaf(const char* name, const FileRef& file, const fs::path& folder) {
  const fs::path relative =
      fs::absolute(file.path).lexically_normal().lexically_relative(fs::absolute(folder / ".").lexically_normal());
  return leaf(name, relative.has_filename() ? relative.string() : relative.parent_path().string(), file.variable);
}

Lines uniform_lines(const std::vector<UniformEntry>& uniforms) {
  Lines lines;
  for (const UniformEntry& uniform : uniforms) {
    const bool is_auto = uniform.source == UniformSource::automatic;
    lines.push_back(fmt::format("<{0}>{1}{2}{3}</{0}>", is_auto ? "auto_uniform" : "runtime_uniform",
                                leaf("name", uniform.name.value),
                                leaf("type", is_auto ? uniform.feed.auto_type : uniform.type.value),
                                uniform.elements ? leaf("size", std::to_string(*uniform.elements)) : ""));
  }
  return lines;
}

Lines define_lines(const std::vector<Define>& defines) {
  Lines children;
  for (const Define& define : defines)
    children.push_back(leaf("define", define.value == "1" ? define.name : define.name + "=" + define.value));
  return list("defines", children);
}

Lines settings_lines(const Settings& settings, const fs::path& folder) {
  Lines lines;
  if (settings.engine) lines.push_back(leaf("engine", settings.engine->path));
  if (settings.glsl_version) lines.push_back(leaf("glsl_version", settings.glsl_version->value.directive()));
  Lines folders;
  for (const FileRef& include_dir : settings.include_dirs) folders.push_back(file_leaf("dir", include_dir, folder));
  append(lines, list("include_dirs", folders));
  append(lines, define_lines(settings.defines));
  return lines;
}

Lines shader_lines(const ShaderEntry& shader, const fs::path& folder) {
  Lines lines{leaf("name", shader.name.value)};
  append(lines, settings_lines(shader.settings, folder));
  for (const StageEntry& stage : shader.stages) {
    Lines children = define_lines(stage.defines);
    for (const FileRef& file : stage.preludes) children.push_back(file_leaf("prelude", file, folder));
    for (const FileRef& file : stage.files) children.push_back(file_leaf("file_name", file, folder));
    append(lines, list(info(stage.stage).element, children));
  }
  if (!shader.uniforms.empty()) append(lines, block("shader_uniforms", uniform_lines(shader.uniforms)));
  return block("shader", lines);
}

struct Layout {
  std::string newline = "\n";
  std::string indent = "  ";

  /// Each line is preceded by a line break and `margin`.
  [[nodiscard]] std::string lay_out(const Lines& lines, const std::string& margin) const {
    std::string text;
    for (const std::string& line : lines) {
      text += newline + (line.empty() ? "" : margin);
      const size_t depth = std::min(line.find_first_not_of('\t'), line.size());
      for (size_t level = 0; level < depth; ++level) text += indent;
      text += line.substr(depth);
    }
    return text;
  }
};

/// Inserts text into a manifest, so that comments, order and spelling stay as they are.
class Editor {
 public:
  explicit Editor(std::string text) : text_(std::move(text)) {
    tree_.load_buffer(text_.data(), text_.size(), pugi::parse_full | pugi::parse_ws_pcdata, pugi::encoding_utf8);
    if (contains(text_, "\r\n")) layout_.newline = "\r\n";
    if (const std::string first = margin_of(root().child("shader")); !first.empty()) layout_.indent = first;
  }

  [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }

  void add_children(pugi::xml_node parent, const Lines& lines) {
    const std::string margin = margin_of(parent);
    const std::string added = layout_.lay_out(lines, margin + layout_.indent);
    const size_t tag = last_tag_of(parent);
    if (text_.compare(tag, 2, "</") != 0) {
      edits_[text_.find("/>", tag)] = {2, fmt::format(">{}{}{}</{}>", added, layout_.newline, margin, parent.name())};
      return;
    }
    const size_t content_end = text_.find_last_not_of(" \t\r\n", tag - 1) + 1;
    const bool closes_own_line = text_.find('\n', content_end) < tag;
    edits_[content_end] = {0, closes_own_line ? added : added + layout_.newline + margin};
  }

  std::string finish() && {
    for (auto edit = edits_.rbegin(); edit != edits_.rend(); ++edit)
      text_.replace(edit->first, edit->second.first, edit->second.second);
    return std::move(text_);
  }

 private:
  [[nodiscard]] size_t start_of(pugi::xml_node node) const {
    const auto offset = static_cast<size_t>(node.offset_debug());
    return node.type() == pugi::node_pcdata ? offset : text_.rfind('<', offset - 1);
  }

  /// Where the closing tag starts; the only tag, if it closes itself.
  [[nodiscard]] size_t last_tag_of(pugi::xml_node element) const {
    const pugi::xml_node next = element.next_sibling();
    const size_t end = !next.empty()       ? start_of(next)
                       : element == root() ? text_.size()
                                           : last_tag_of(element.parent());
    return text_.rfind('<', end - 1);
  }

  [[nodiscard]] std::string margin_of(pugi::xml_node element) const {
    if (element.empty()) return "";
    const size_t line = text_.rfind('\n', start_of(element)) + 1;
    return text_.substr(line, text_.find_first_not_of(" \t", line) - line);
  }

  std::string text_;
  pugi::xml_document tree_;
  Layout layout_;
  /// By offset: how many bytes go, and what comes.
  std::map<size_t, std::pair<size_t, std::string>> edits_;
};

Lines spaced_shaders(Lines lines, const std::vector<ShaderEntry>& shaders, const fs::path& folder) {
  for (const ShaderEntry& shader : shaders) {
    if (!lines.empty()) lines.emplace_back();
    append(lines, shader_lines(shader, folder));
  }
  return lines;
}

}  // namespace

std::string write_manifest(const Manifest& manifest, const fs::path& folder, std::string_view schema_location) {
  const Lines defaults = settings_lines(manifest.defaults, folder);
  const Layout layout;
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<shaders xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="{}">{}
</shaders>
)",
                     schema_location,
                     layout.lay_out(spaced_shaders(defaults.empty() ? defaults : block("defaults", defaults),
                                                   manifest.shaders, folder),
                                    layout.indent));
}

std::string extend_manifest(const FilePtr& raw, const Additions& additions, const fs::path& folder) {
  const std::string encoding = encoding_of(raw->text());
  Editor editor(transcode(raw->text(), encoding, "UTF-8").text);
  size_t position = 0;
  for (const pugi::xml_node shader : editor.root().children("shader")) {
    const auto added = additions.uniforms.find(position++);
    if (added == additions.uniforms.end()) continue;
    const Lines lines = uniform_lines(added->second);
    const pugi::xml_node uniforms = shader.child("shader_uniforms");
    editor.add_children(uniforms.empty() ? shader : uniforms,
                        uniforms.empty() ? block("shader_uniforms", lines) : lines);
  }
  if (!additions.shaders.empty()) {
    Lines lines = spaced_shaders({}, additions.shaders, folder);
    if (position > 0) lines.insert(lines.begin(), "");
    editor.add_children(editor.root(), lines);
  }
  Transcoded result = transcode(std::move(editor).finish(), "UTF-8", encoding);
  if (!result.complete)
    throw std::runtime_error(
        fmt::format("a file's name cannot be written in {}, the encoding of '{}'", encoding, raw->path()));
  return std::move(result.text);
}

}  // namespace shadertool::manifest
