#include "survey/values.hpp"

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "host/variables.hpp"

namespace shadertool::survey {

std::optional<std::string> value_in_code(std::string_view name, const Source& source, const Scan& scan,
                                         const CodeMap& map) {
  for (const size_t owner : map.owners(source)) {
    const SourceFile& file = *scan.code[owner];
    const host::Syntax* syntax = host::syntax_of(file.path());
    // A constant of C is no macro of the shader, but a key may well be.
    if (syntax == nullptr || !syntax->has(host::open_objects) || !contains(file.text(), name)) continue;
    const host::Code code(*syntax, file.text());
    const host::Variables variables(code);
    std::optional<std::string> nearest;
    for (const host::Assignment& assignment : variables.all()) {
      const size_t token = assignment.value.first;
      const bool is_entry =
          assignment.kind == host::Assignment::Kind::key || code.selects_member(assignment.holder - 1);
      if (assignment.name != name || !is_entry || (nearest && code[token].offset > source.offset)) continue;
      if (assignment.value.size() == 1 && code.is_string(token)) {
        const host::Literal literal = code.literal(token);
        nearest = file.text().substr(literal.body, literal.body_end - literal.body);
      } else if (assignment.value.size() == 1 && code[token].kind == lex::Kind::number) {
        nearest = code[token].text;
      } else if (!nearest) {
        // What the code computes is nearly always a count, and often an array's length.
        nearest = "8";
      }
    }
    if (nearest && printable(*nearest) == *nearest) return nearest;
  }
  return std::nullopt;
}

std::vector<std::string> stand_in_values(const std::string& placeholder, Slot slot, const Source& source,
                                         const Scan& scan) {
  if (slot == Slot::condition) return {"0"};
  if (slot == Slot::fraction) return {"1.0", "1"};
  if (slot == Slot::whole_number) return {"1", "1.0"};
  std::string word = placeholder;
  std::erase_if(word, [](char c) { return !is_word_part(c); });
  for (const Source& library : scan.sources) {
    if (!library.stage && library.file.path.parent_path() == source.file.path.parent_path() &&
        folded_name(library.stem) == folded_name(word))
      return {fmt::format("#include \"{}\"", library.file.path.filename().string()), ""};
  }
  return {""};
}

}  // namespace shadertool::survey
