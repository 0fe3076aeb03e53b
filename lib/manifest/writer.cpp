#include "manifest/writer.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "manifest/encoding.hpp"
#include "model/auto_type.hpp"
#include "model/basic_type.hpp"

namespace shadertool::manifest {
namespace fs = std::filesystem;
namespace {

/// Each line starts with a tab for each level of nesting, which `lay_out` turns into the file's own indentation.
using Lines = std::vector<std::string>;

constexpr std::string_view xml_declaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";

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
  const fs::path relative = files::path_from(folder, file.path);
  return leaf(name, relative.has_filename() ? relative.string() : relative.parent_path().string(), file.variable);
}

/// Nothing for an empty text.
std::string optional_leaf(const char* name, const std::string& text) { return text.empty() ? "" : leaf(name, text); }

std::string numbers(const std::vector<double>& values) { return fmt::to_string(fmt::join(values, ", ")); }

/// The schema's decimals have no exponent.
std::string decimal(double value) {
  std::array<char, 400> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed).ptr};
}

std::string uniform_line(const UniformEntry& uniform) {
  const std::string name = leaf("name", uniform.name.value);
  const std::string size = uniform.elements ? leaf("size", std::to_string(*uniform.elements)) : "";
  const ValueSource& value = uniform.value;
  if (const AutoType* type = find_auto_type(value.auto_type);
      type != nullptr && uniform.source != UniformSource::runtime) {
    const std::array parameters{std::string(), leaf("index", std::to_string(value.index)), size,
                                leaf("texture", value.texture)};
    return fmt::format("<auto_uniform>{}{}{}</auto_uniform>", name, leaf("type", value.auto_type),
                       parameters.at(static_cast<size_t>(type->parameter)));
  }
  if (value.constants.empty())
    return fmt::format("<runtime_uniform>{}{}{}{}{}</runtime_uniform>", name, leaf("type", uniform.type.value), size,
                       optional_leaf("auto", value.auto_type), optional_leaf("texture", value.texture));
  return fmt::format("<uniform>{}{}{}</uniform>", name, leaf("type", uniform.type.value),
                     leaf("values", numbers(value.constants)));
}

Lines uniform_lines(const std::vector<UniformEntry>& uniforms) {
  Lines lines(uniforms.size());
  std::ranges::transform(uniforms, lines.begin(), uniform_line);
  return lines;
}

/// For a value that is either a built-in name or a file.
std::string name_or_file(const char* element, const FileRef& value, std::string_view extension,
                         const fs::path& folder) {
  return lowercase(value.path.native()).ends_with(extension) ? file_leaf(element, value, folder)
                                                             : leaf(element, value.path);
}

std::string image_source(const PreviewImage& image, const fs::path& folder) {
  if (image.file) return file_leaf("file_name", *image.file, folder);
  if (!image.shader) return leaf("picture", image.picture);
  return leaf("shader", image.shader->value) + (image.output.value.empty() ? "" : leaf("output", image.output.value));
}

Lines preview_lines(const Preview& preview, const fs::path& folder) {
  Lines lines;
  if (preview.mesh) lines.push_back(name_or_file("mesh", *preview.mesh, ".obj", folder));
  if (preview.scale) lines.push_back(leaf("scale", decimal(*preview.scale)));
  if (preview.zoom) lines.push_back(leaf("zoom", decimal(*preview.zoom)));
  if (preview.time) lines.push_back(leaf("time", decimal(*preview.time)));
  if (const auto& rgb = preview.background; rgb.size() == 3)
    lines.push_back(leaf("background", fmt::format("{}, {}, {}", decimal(rgb[0]), decimal(rgb[1]), decimal(rgb[2]))));
  if (preview.alpha) lines.push_back(leaf("alpha", std::string(name(*preview.alpha))));
  for (const PreviewValue& value : preview.values) lines.push_back(leaf("set", value.name + "=" + value.values));
  Lines images;
  for (const PreviewImage& image : preview.images)
    images.push_back(fmt::format("<image>{}{}</image>", leaf("name", image.name), image_source(image, folder)));
  append(lines, list("images", images));
  return list("preview", lines);
}

Lines define_lines(const std::vector<Define>& defines) {
  Lines children;
  for (const Define& define : defines)
    children.push_back(leaf("define", define.value == "1" ? define.name : define.name + "=" + define.value));
  return list("defines", children);
}

Lines application_children(const Application& application, const fs::path& folder) {
  Lines children;
  for (const FileRef& source : application.sources) children.push_back(file_leaf("source", source, folder));
  for (const std::string& setter : application.setters) children.push_back(leaf("setter", setter));
  return children;
}

Lines option_lines(const VariantOption& option) {
  Lines values;
  for (const auto& value : option.values)
    values.push_back(option.kind == VariantOption::Kind::one_of ? leaf("define", *value) : value.value_or(""));
  if (option.kind == VariantOption::Kind::one_of) return block("one_of", values);
  const std::string joined = fmt::to_string(fmt::join(values, "|"));
  if (option.kind == VariantOption::Kind::language) return {leaf("glsl_version", joined)};
  return {leaf(option.kind == VariantOption::Kind::macro ? "option" : "placeholder",
               option.values.front() ? option.name + "=" + joined : option.name)};
}

Lines variant_lines(const Variants& variants) {
  Lines children;
  if (variants.covers_pairs) children.push_back(leaf("cover", "pairs"));
  for (const VariantOption& option : variants.options) append(children, option_lines(option));
  for (const auto& choices : variants.never) children.push_back(leaf("never", choices.value));
  return list("variants", children);
}

/// No comment may hold two hyphens in a row.
Lines guess_lines(const std::vector<std::string>& guesses) {
  Lines lines;
  for (const std::string& guess : guesses)
    lines.push_back(
        fmt::format("<!-- Guess: {}. -->", replace_all(replace_all(printable(guess), "--", "- -"), "--", "- -")));
  return lines;
}

Lines settings_lines(const Settings& settings, const fs::path& folder) {
  Lines lines;
  if (settings.engine) lines.push_back(name_or_file("engine", *settings.engine, ".xml", folder));
  if (settings.glsl_version) lines.push_back(leaf("glsl_version", settings.glsl_version->value.directive()));
  Lines folders;
  for (const FileRef& include_dir : settings.include_dirs) folders.push_back(file_leaf("dir", include_dir, folder));
  append(lines, list("include_dirs", folders));
  if (settings.include_directive) lines.push_back(leaf("include_directive", *settings.include_directive));
  Lines placeholders;
  for (const Placeholder& placeholder : settings.placeholders)
    placeholders.push_back(leaf("placeholder", placeholder.name + "=" + placeholder.value));
  append(lines, list("placeholders", placeholders));
  append(lines, define_lines(settings.defines));
  if (settings.variants) append(lines, variant_lines(*settings.variants));
  Lines rules;
  for (const Rule rule : settings.allow) rules.push_back(leaf("rule", std::string(info(rule).name)));
  append(lines, list("allow", rules));
  append(lines, list("application", application_children(settings.application, folder)));
  return lines;
}

Lines shader_lines(const ShaderEntry& shader, const fs::path& folder) {
  Lines lines{leaf("name", shader.name.value)};
  append(lines, guess_lines(shader.guesses));
  append(lines, settings_lines(shader.settings, folder));
  for (const StageEntry& stage : shader.stages) {
    Lines children = define_lines(stage.defines);
    for (const FileRef& file : stage.preludes) children.push_back(file_leaf("prelude", file, folder));
    for (const FileRef& file : stage.files) children.push_back(file_leaf("file_name", file, folder));
    append(lines, list(info(stage.stage).element, children));
  }
  if (!shader.uniforms.empty()) append(lines, block("shader_uniforms", uniform_lines(shader.uniforms)));
  append(lines, preview_lines(shader.settings.preview, folder));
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
    if (const std::string first = margin_of(root().child("shader")); !first.empty()) layout_.indent = first;
  }

  [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }

  void add_children(pugi::xml_node parent, const Lines& lines) {
    const std::string margin = margin_of(parent);
    const size_t tag = last_tag_of(parent);
    layout_.newline = line_end_near(tag);
    const std::string added = layout_.lay_out(lines, margin + layout_.indent);
    if (text_.compare(tag, 2, "</") != 0) {
      edits_[text_.find("/>", tag)] = {2, fmt::format(">{}{}{}</{}>", added, layout_.newline, margin, parent.name())};
      return;
    }
    const size_t content_end = text_.find_last_not_of(" \t\r\n", tag - 1) + 1;
    const bool closes_own_line = text_.find_first_of("\r\n", content_end) < tag;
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

  /// That of the line before, since a file may mix them; else the first there is.
  [[nodiscard]] std::string line_end_near(size_t offset) const {
    size_t at = text_.find_last_of("\r\n", offset);
    if (at == std::string::npos) at = text_.find_first_of("\r\n");
    if (at == std::string::npos) return "\n";
    const bool is_pair = text_.compare(at, 2, "\r\n") == 0 || (at > 0 && text_.compare(at - 1, 2, "\r\n") == 0);
    return is_pair ? "\r\n" : text_.substr(at, 1);
  }

  [[nodiscard]] std::string margin_of(pugi::xml_node element) const {
    if (element.empty()) return "";
    const size_t line = text_.find_last_of("\r\n", start_of(element)) + 1;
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
  Lines defaults = guess_lines(manifest.guesses);
  append(defaults, settings_lines(manifest.defaults, folder));
  const Layout layout;
  const Lines lines =
      spaced_shaders(defaults.empty() ? defaults : block("defaults", defaults), manifest.shaders, folder);
  const std::string schema = fmt::format(
      R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="{}")", schema_location);
  return fmt::format("{}\n<shaders{}>{}\n</shaders>\n", xml_declaration, schema, layout.lay_out(lines, layout.indent));
}

std::string write_entry(const ShaderEntry& shader, const fs::path& folder) {
  const Layout layout;
  return layout.lay_out(shader_lines(shader, folder), layout.indent) + "\n";
}

std::string manifest_around(std::string_view entries) {
  return fmt::format("{}\n<shaders>{}</shaders>\n", xml_declaration, entries);
}

std::string write_engine(const Engine& engine) {
  Lines uniforms;
  for (const auto& [name, type, value, unit, other_types] : engine.uniforms) {
    uniforms.push_back(fmt::format(
        "<uniform>{}{}{}{}{}{}{}</uniform>", leaf("name", name),
        leaf("type", other_types.empty() ? type : std::string(is_sampler_type(type) ? any_sampler : any_type)),
        optional_leaf("auto", value.auto_type), optional_leaf("texture", value.texture),
        optional_leaf("unit", unit ? std::to_string(*unit) : ""),
        optional_leaf("time_scale", numbers(value.time_scale)), optional_leaf("values", numbers(value.constants))));
  }
  Lines attributes;
  for (const auto& [name, meaning] : engine.attributes)
    attributes.push_back(fmt::format("<attribute>{}{}</attribute>", leaf("name", name), leaf("meaning", meaning)));
  Lines lines = list("uniforms", uniforms);
  append(lines, list("attributes", attributes));
  return fmt::format("{}{}\n", xml_declaration, Layout{}.lay_out(block("engine", lines), ""));
}

std::string extend_manifest(const FilePtr& raw, const Additions& additions, const fs::path& folder) {
  const std::string encoding = encoding_of(raw->text());
  Editor editor(transcode(raw->text(), encoding, "UTF-8").text);
  size_t position = 0;
  for (const pugi::xml_node shader : editor.root().children("shader")) {
    Lines new_lists;
    const auto extend = [&](const char* name, const Lines& children) {
      const pugi::xml_node known = shader.child(name);
      if (!children.empty())
        known.empty() ? append(new_lists, block(name, children)) : editor.add_children(known, children);
    };
    if (const auto added = additions.applications.find(position); added != additions.applications.end())
      extend("application", application_children(added->second, folder));
    if (const auto added = additions.allowed.find(position); added != additions.allowed.end())
      extend("allow", {leaf("rule", std::string(info(added->second).name))});
    if (const auto added = additions.uniforms.find(position++); added != additions.uniforms.end())
      extend("shader_uniforms", uniform_lines(added->second));
    if (!new_lists.empty()) editor.add_children(shader, new_lists);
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
