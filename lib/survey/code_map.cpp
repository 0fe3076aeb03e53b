#include "survey/code_map.hpp"

#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "host/code.hpp"
#include "host/data_words.hpp"

namespace shadertool::survey {
namespace {

/// As in `Program(load(path("a.vert")), ...)`.
constexpr int deepest_argument = 3;

std::string_view file_name_of(std::string_view path) { return path.substr(path.find_last_of("/\\:") + 1); }

std::string_view stem_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  return name.substr(0, name.find('.'));
}

/// The class `TextureRenderer` may be in `texture-renderer.cpp`.
std::string key_of_stem(std::string_view stem) { return replace_all(folded_name(stem), "-", ""); }

size_t shared_ending(std::string_view a, std::string_view b) {
  const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend());
  const bool is_whole = end.first == a.rend() && (end.second == b.rend() || *end.second == '/');
  return static_cast<size_t>(std::count(a.rbegin(), end.first, '/')) + (is_whole ? 1 : 0);
}

/// Keeps the items that rank highest.
template <class Item>
void keep_best(std::vector<Item>& items, const auto& rank) {
  size_t best = 0;
  for (const Item& item : items) best = std::max(best, rank(item));
  std::erase_if(items, [&](const Item& item) { return rank(item) < best; });
}

bool is_list(const host::Code& code, size_t open) {
  return code[open] == "(" || code[open] == "[" ||
         (code[open] == "{" && lists_word("= , { ( : [", code[open - 1].text));
}

bool is_declaration(const host::Code& code, size_t name) {
  constexpr size_t longest_type = 5;
  for (size_t before = 1; before <= longest_type; ++before) {
    if (code[name - before] == "extern" && code[name + 1] == ";") return true;
  }
  return lists_word("= : :=", code[name + 1].text) || code[name + 1] == "[" || code[name - 1] == "define";
}

/// `tokens` says where each reference stands.
void group_by_list(const host::Code& code, const std::vector<size_t>& tokens, std::vector<Reference>& references) {
  std::map<size_t, size_t> count_in;
  for (const size_t at : tokens) {
    size_t open = code.opener(at);
    for (int level = 0; level < deepest_argument && is_list(code, open); ++level, open = code.opener(open))
      ++count_in[open];
  }
  for (size_t i = 0; i < tokens.size(); ++i) {
    size_t open = code.opener(tokens[i]);
    for (int level = 1; level < deepest_argument && is_list(code, open) && count_in[open] < 2; ++level)
      open = code.opener(open);
    if (is_list(code, open) && count_in[open] > 1) references[i].group = open;
  }
}

}  // namespace

size_t shared_folders(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/'));
}

CodeMap::CodeMap(const Scan& scan) : scan_(scan), references_(scan.code.size()), used_(scan.code.size()) {
  for (size_t file = 0; file < scan.code.size(); ++file) {
    index_of_path_[scan.code[file]->path()] = file;
    files_by_stem_[key_of_stem(stem_of(scan.code[file]->path()))].push_back(file);
  }
  for (const Source& source : scan.sources) {
    if (!source.stage) continue;
    if (!source.variable.empty()) by_variable_[source.variable].push_back(&source);
    if (const auto file = holder(source)) held_[{*file, source.offset}] = &source;
    if (!source.file.variable.empty()) continue;
    by_file_name_[source.file.path.filename()].push_back(&source);
    // Code may add the extension itself, and JavaScript imports `a.frag.js` without it.
    by_file_name_[source.file.path.stem()].push_back(&source);
  }
  for (size_t file = 0; file < scan.code.size(); ++file) {
    host::syntax_of(scan.code[file]->path()) != nullptr ? read_code(file) : read_data(file);
    add_use(stem_of(scan.code[file]->path()), file);
    sort_distinct(used_[file]);
    for (const Reference& reference : references_[file]) {
      for (const Source* source : reference.sources) owners_[source].push_back(file);
    }
  }
}

CodeMap::Sources CodeMap::read_name(const host::Code& code, size_t at, size_t file) {
  if (code.is_string(at)) {
    const host::Literal literal = code.literal(at);
    const std::string_view body = code.text().substr(literal.body, literal.body_end - literal.body);
    if (lists_word("include import from require", code[code[at - 1] == "(" ? at - 2 : at - 1].text))
      add_use(stem_of(body), file);
    Sources named = named_by_path(body, file);
    if (!named.empty() || !code.syntax().has(host::markup)) return named;
    return named_by_variable(body.substr(body.starts_with('#') ? 1 : 0), file);
  }
  if (!code[at].is_identifier()) return {};
  if (is_upper(code[at].text.front()) || lists_word("import from use", code[at - 1].text)) add_use(code[at].text, file);
  const bool is_used = by_variable_.contains(code[at].text) && !is_declaration(code, at);
  return is_used ? named_by_variable(code[at].text, file) : Sources{};
}

void CodeMap::read_code(size_t file) {
  const SourceFile& text = *scan_.code[file];
  const host::Code code(*host::syntax_of(text.path()), text.text());
  std::vector<size_t> tokens;
  std::vector<size_t> written_out;
  for (size_t at = 0; at < code.size(); ++at) {
    const auto held = code.is_string(at) ? held_.lower_bound({file, code[at].offset}) : held_.end();
    const bool is_argument =
        held != held_.end() && held->first < std::pair(file, code[at].end()) && is_list(code, code.opener(at));
    Sources named = is_argument ? Sources{held->second} : read_name(code, at, file);
    if (named.empty()) continue;
    if (is_argument) written_out.push_back(tokens.size());
    references_[file].push_back({std::move(named), text.lines().line_of(code[at].offset)});
    tokens.push_back(at);
  }
  group_by_list(code, tokens, references_[file]);
  // A string that is only given to a compiling function says nothing about its neighbors.
  for (const size_t index : written_out) {
    if (!references_[file][index].group) references_[file][index].sources.clear();
  }
  std::erase_if(references_[file], [](const Reference& reference) { return reference.sources.empty(); });
}

void CodeMap::read_data(size_t file) {
  const std::string text = host::without_comments(scan_.code[file]->text());
  constexpr std::string_view separators = " \t\r\n\"'<>=,;(){}[]";
  for (size_t at = text.find_first_not_of(separators); at != std::string::npos;
       at = text.find_first_not_of(separators, at)) {
    const std::string_view word = std::string_view(text).substr(at, text.find_first_of(separators, at) - at);
    if (Sources named = named_by_path(word, file); !named.empty())
      references_[file].push_back({std::move(named), scan_.code[file]->lines().line_of(at)});
    at += word.size();
  }
}

CodeMap::Sources CodeMap::named_by_path(std::string_view path, size_t file) const {
  const bool has_extension = contains(file_name_of(path), ".");
  const auto found =
      has_extension || contains(path, "/") ? by_file_name_.find(std::string(file_name_of(path))) : by_file_name_.end();
  if (found == by_file_name_.end()) return {};
  Sources named = found->second;
  const std::string written = replace_all(replace_all(path, "\\\\", "/"), "\\", "/");
  if (!has_extension)
    std::erase_if(named, [&](const Source* source) {
      return shared_ending(written, (source->file.path.parent_path() / source->file.path.stem()).native()) < 2;
    });
  keep_best(named, [&](const Source* source) { return shared_ending(written, source->file.path.native()); });
  keep_best(named, [&](const Source* source) {
    return shared_folders(scan_.code[file]->path(), files::display_path(source->file.path));
  });
  return named;
}

CodeMap::Sources CodeMap::named_by_variable(std::string_view name, size_t file) const {
  const auto found = by_variable_.find(name);
  if (found == by_variable_.end()) return {};
  Sources own;
  for (const Source* source : found->second) {
    if (source->file.path == scan_.code[file]->path()) own.push_back(source);
  }
  // Every other file may have a `fragmentShader` of its own.
  const Source& first = *found->second.front();
  const bool is_unique = first.file.path == found->second.back()->file.path && first.has_own_name;
  return own.empty() && is_unique ? found->second : own;
}

void CodeMap::add_use(std::string_view stem, size_t file) {
  const auto found = files_by_stem_.find(key_of_stem(stem));
  if (found == files_by_stem_.end() || (!used_[file].empty() && has(found->second, used_[file].back()))) return;
  std::vector<size_t> used = found->second;
  keep_best(used, [&](size_t other) { return shared_folders(scan_.code[file]->path(), scan_.code[other]->path()); });
  append(used_[file], std::move(used));
}

std::optional<size_t> CodeMap::holder(const Source& source) const {
  const auto found = index_of_path_.find(source.file.path.native());
  return found == index_of_path_.end() || !source.is_embedded ? std::nullopt : std::optional(found->second);
}

std::vector<size_t> CodeMap::owners(const Source& source) const {
  const auto found = owners_.find(&source);
  std::vector<size_t> files = found == owners_.end() ? std::vector<size_t>{} : found->second;
  if (const auto own = holder(source)) files.push_back(*own);
  sort_distinct(files);
  return files;
}

std::vector<size_t> CodeMap::near_files(size_t file) const {
  std::vector<size_t> files = used_[file];
  for (const size_t next : used_[file]) append(files, used_[next]);
  std::erase(files, file);
  return files;
}

size_t CodeMap::distance(size_t from, size_t to) const {
  const auto [known, is_new] = distances_.try_emplace(from);
  std::unordered_map<size_t, size_t>& reached = known->second;
  std::vector<size_t> queue;
  if (is_new) reached[queue.emplace_back(from)] = 0;
  for (size_t i = 0; i < queue.size() && reached[queue[i]] + 1 < unrelated; ++i) {
    for (const size_t next : used_[queue[i]]) {
      if (reached.try_emplace(next, reached[queue[i]] + 1).second) queue.push_back(next);
    }
  }
  const auto found = reached.find(to);
  return found == reached.end() ? unrelated : found->second;
}

}  // namespace shadertool::survey
