#include "editor/references.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::editor {
namespace {

using application::Certainty;

/// False for a string that a call takes as another kind of name.
bool may_name(const application::Naming& naming, SymbolKind kind) {
  using application::Lookup;
  const bool is_output = kind == SymbolKind::output || kind == SymbolKind::varying;
  if (!naming.lookup) return is_output || !naming.is_for_output;
  if (kind == SymbolKind::attribute) return naming.lookup == Lookup::attribute || naming.lookup == Lookup::anything;
  return !is_output && naming.lookup != Lookup::attribute;
}

/// Whether a word that resolves to nothing may be `symbol`, depending on how a macro is used.
bool may_be(const NamedUnit& unit, size_t token, const Symbol& symbol) {
  if (symbol.is_global() || unit.follows_dot(token) == symbol.scope.has_value()) return false;
  const auto operand = unit.follows_dot(token) ? unit.name_before(token - 1) : std::nullopt;
  const Symbol* holder = operand ? unit.resolve(*operand) : nullptr;
  return unit.tokens()[token].in_directive || (holder != nullptr && holder->kind == SymbolKind::macro);
}

/// One for each thing that has this name in the unit.
std::vector<UnitUses> uses_in(const UnitPtr& unit, std::optional<size_t> shader, std::string_view name) {
  std::vector<UnitUses> all;
  std::vector<size_t> unresolved;
  for (size_t token = 0; token < unit->tokens().size(); ++token) {
    if (unit->tokens()[token] != name || !unit->is_name(token)) continue;
    const Symbol* symbol = unit->resolve(token);
    if (symbol == nullptr) unresolved.push_back(token);
    if (symbol == nullptr && unit->follows_dot(token)) continue;
    const auto known = std::find_if(all.rbegin(), all.rend(), [&](const UnitUses& uses) {
      return symbol != nullptr && uses.symbol != nullptr ? is_same(*symbol, *uses.symbol) : symbol == uses.symbol;
    });
    (known != all.rend() ? *known : all.emplace_back(UnitUses{unit, shader, symbol})).tokens.push_back(token);
  }
  for (UnitUses& uses : all) {
    std::ranges::copy_if(unresolved, std::back_inserter(uses.doubtful_tokens),
                         [&](size_t token) { return uses.symbol != nullptr && may_be(*unit, token, *uses.symbol); });
  }
  return all;
}

/// What tells a symbol from others of its name in all units of a stage. Empty for a local one.
std::optional<std::string_view> place_in_stage(const Symbol* symbol) {
  if (symbol == nullptr || symbol->is_global()) return "";
  if (symbol->owner == nullptr || !symbol->owner->is_global()) return std::nullopt;
  return symbol->owner->name.empty() ? "struct" : symbol->owner->name;
}

/// Finds what hangs together. Each part has keys, and parts that share one belong together.
class Web {
 public:
  size_t add(std::vector<std::string> keys) {
    for (const std::string& key : keys) parts_by_key_[key].push_back(keys_.size());
    keys_.push_back(std::move(keys));
    return keys_.size() - 1;
  }

  /// For each part, whether it belongs with `start`.
  std::vector<bool> reach_from(size_t start) && {
    std::vector<bool> reached(keys_.size());
    for (std::vector<size_t> open{start}; !open.empty();) {
      const size_t part = open.back();
      open.pop_back();
      if (reached[part]) continue;
      reached[part] = true;
      for (const std::string& key : keys_[part]) append(open, std::exchange(parts_by_key_[key], {}));
    }
    return reached;
  }

 private:
  std::vector<std::vector<std::string>> keys_;
  std::unordered_map<std::string, std::vector<size_t>> parts_by_key_;
};

class ReferenceSearch {
 public:
  ReferenceSearch(LiveCheck& live, const Subject& subject)
      : live_(live), subject_(subject), wanted_(*subject.symbol), check_(*subject.cursor.check) {}

  References run() && {
    add_unit(subject_.cursor.unit, subject_.cursor.shader);
    const auto has_the_word = [&](std::string_view text, const AssembledUnit& /*unit*/) {
      return contains(text, wanted_.name);
    };
    for (size_t shader = 0; shader < check_.outcome().shaders.size(); ++shader) {
      for (const UnitPtr& unit : units_of(check_, shader, live_.resources(), has_the_word)) add_unit(unit, shader);
    }
    for (const auto& entry : declaring_) add_listed_names(entry.first);
    if (!declaring_.empty()) add_namings();

    const std::vector<bool> reached = std::move(web_).reach_from(start_);
    References found;
    take(reached, units_, found.units);
    take(reached, listed_, found.listed);
    take(reached, namings_, found.namings);
    std::set<size_t> shaders;
    for (const UnitUses& uses : found.units) shaders.insert(uses.shader.value_or(SIZE_MAX));
    for (application::Naming& naming : unsure_) {
      if (std::ranges::any_of(naming.shaders, [&](size_t shader) { return shaders.contains(shader); }))
        found.unsure_namings.push_back(std::move(naming));
    }
    return found;
  }

 private:
  template <class Part>
  using Parts = std::vector<std::pair<size_t, Part>>;

  template <class Part>
  static void take(const std::vector<bool>& reached, Parts<Part>& parts, std::vector<Part>& taken) {
    for (auto& [number, part] : parts) {
      if (reached[number]) taken.push_back(std::move(part));
    }
  }

  std::string key_of(const Span& span) {
    return fmt::format("{}:{}", live_.real_path(span.file->path()).native(), span.offset);
  }
  static std::string key_of(size_t shader) { return fmt::format("shader {}", shader); }

  void add_unit(const UnitPtr& unit, std::optional<size_t> shader) {
    for (UnitUses& uses : uses_in(unit, shader, wanted_.name)) {
      std::vector<std::string> keys;
      for (const size_t token : uses.tokens) {
        if (const auto span = written_at(*unit, token)) keys.push_back(key_of(*span));
      }
      const auto place = shader ? place_in_stage(uses.symbol) : std::nullopt;
      if (place) keys.push_back(fmt::format("stage {} {} {}", *shader, info(unit->assembled().stage).name, *place));
      const Symbol* symbol = place && uses.symbol != nullptr && is_shared_by_name(*uses.symbol) ? uses.symbol : nullptr;
      if (symbol != nullptr && symbol->kind == wanted_.kind && place == place_in_stage(&wanted_)) {
        keys.push_back(key_of(*shader));
        declaring_[*shader].push_back(uses);
      } else if (symbol != nullptr && has(std::array{SymbolKind::uniform, SymbolKind::attribute}, symbol->kind)) {
        with_namesake_.insert(*shader);
      }
      const size_t part = web_.add(std::move(keys));
      if (unit == subject_.cursor.unit && uses.symbol != nullptr && is_same(*uses.symbol, wanted_)) start_ = part;
      units_.emplace_back(part, std::move(uses));
    }
  }

  [[nodiscard]] bool is_named(size_t shader, std::string_view path, size_t step) const {
    const auto found = declaring_.find(shader);
    return found != declaring_.end() && std::ranges::any_of(found->second, [&](const UnitUses& uses) {
             const Symbol* symbol = uses.unit->resolve_path(path, step);
             return symbol != nullptr && is_same(*symbol, *uses.symbol);
           });
  }

  void add_listed_names(size_t shader) {
    for (const ListedName& name : listed_names(check_.outcome().shaders[shader])) {
      if (is_named(shader, name.path, name.step))
        listed_.emplace_back(web_.add({key_of(shader), key_of(name.word)}), name.word);
    }
  }

  /// Those of the naming's shaders in which it would name the wanted symbol.
  [[nodiscard]] std::vector<size_t> served_by(const application::Naming& naming) const {
    const std::string path = naming.is_pieced ? with_step(naming.name, naming.step) : naming.name;
    std::vector<size_t> served;
    std::ranges::copy_if(naming.shaders, std::back_inserter(served),
                         [&](size_t shader) { return is_named(shader, path, naming.step); });
    return served;
  }

  [[nodiscard]] Certainty certainty_of(const application::Naming& naming) const {
    if (naming.is_pieced) return Certainty::none;
    if (naming.lookup || naming.is_for_output) return Certainty::sure;
    const bool has_namesake =
        std::ranges::any_of(naming.shaders, [&](size_t shader) { return with_namesake_.contains(shader); });
    return has_namesake || wanted_.kind == SymbolKind::output || wanted_.kind == SymbolKind::varying ? Certainty::none
                                                                                                     : naming.certainty;
  }

  /// A word that is not sure counts only for a shader that the application has to set, and names in no surer way.
  void add_namings() {
    std::vector<application::Naming> all = check_.namings_of(wanted_.name);
    std::erase_if(all, [&](const application::Naming& naming) { return !may_name(naming, wanted_.kind); });
    std::map<size_t, Certainty> surest;
    for (application::Naming& naming : all) {
      naming.certainty = certainty_of(naming);
      for (const size_t shader : served_by(naming)) surest[shader] = std::max(surest[shader], naming.certainty);
    }
    for (application::Naming& naming : all) {
      std::vector<std::string> keys;
      const std::vector<size_t> served = served_by(naming);
      const auto needs_it = [&](size_t shader) {
        return naming.certainty == Certainty::sure ||
               (naming.certainty == surest[shader] && is_left_to_application(shader));
      };
      if (std::ranges::any_of(served, needs_it)) {
        std::ranges::transform(served, std::back_inserter(keys), [](size_t shader) { return key_of(shader); });
        namings_.emplace_back(web_.add(std::move(keys)), std::move(naming));
      } else if (!naming.is_pieced && (!served.empty() || wanted_.kind == SymbolKind::member)) {
        unsure_.push_back(std::move(naming));
      }
    }
  }

  [[nodiscard]] bool is_left_to_application(size_t shader) const {
    const UniformEntry* entry = check_.outcome().shaders[shader].entry_for(wanted_.name);
    return entry != nullptr
               ? entry->source == UniformSource::runtime
               : has(std::array{SymbolKind::member, SymbolKind::attribute, SymbolKind::block}, wanted_.kind);
  }

  /// With the wanted name for the pattern at that step.
  [[nodiscard]] std::string with_step(std::string_view path, size_t step) const {
    std::vector<std::string_view> steps = split(path, '.');
    steps.at(step) = wanted_.name;
    return fmt::to_string(fmt::join(steps, "."));
  }

  LiveCheck& live_;
  const Subject& subject_;
  const Symbol& wanted_;
  workspace::Check& check_;
  Web web_;
  size_t start_ = 0;
  Parts<UnitUses> units_;
  Parts<Span> listed_;
  Parts<application::Naming> namings_;
  std::vector<application::Naming> unsure_;
  /// By shader, the units that declare it under a name that is shared.
  std::map<size_t, std::vector<UnitUses>> declaring_;
  /// The shaders in which the name is a uniform or an attribute, while the wanted one is something else.
  std::set<size_t> with_namesake_;
};

}  // namespace

std::optional<Span> written_at(const NamedUnit& unit, size_t token) {
  const lex::Token& word = unit.tokens()[token];
  return unit.span_of(word.offset, word.text.size()).find_word(word.text);
}

std::vector<Span> References::places(bool with_declarations, bool with_uses) const {
  std::map<std::pair<std::string, size_t>, Span> by_place;
  const auto add = [&](const Span& span) { by_place.try_emplace({span.file->path(), span.offset}, span); };
  for (const UnitUses& uses : units) {
    for (const size_t token : uses.tokens) {
      const Symbol* symbol = uses.unit->resolve(token);
      const bool declares = symbol != nullptr && symbol->offset == uses.unit->tokens()[token].offset;
      if (const auto span = written_at(*uses.unit, token); span && (declares ? with_declarations : with_uses))
        add(*span);
    }
  }
  if (with_uses) {
    std::ranges::for_each(listed, add);
    std::ranges::for_each(namings, add, &application::Naming::span);
  }
  std::vector<Span> all(by_place.size());
  std::ranges::transform(by_place, all.begin(), [](const auto& entry) { return entry.second; });
  return all;
}

References find_references(LiveCheck& live, const Subject& subject) { return ReferenceSearch(live, subject).run(); }

}  // namespace shadertool::editor
