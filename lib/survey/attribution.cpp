#include "survey/attribution.hpp"

#include "application/name_index.hpp"
#include "application/setters.hpp"
#include "application/spelling.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "host/syntax.hpp"

namespace shadertool::survey {
namespace {

using Files = std::vector<size_t>;

/// So many shaders that all lack a name show that shared code sets it.
constexpr size_t fewest_sharing = 3;

struct CodeFile {
  application::NameIndex names;
  /// The first words of the names that it surely looks up.
  Names lookups;
  /// Those, and the words that are likely to be meant as a shader's.
  Names credible;
  bool is_owner = false;
  /// The clients that have it as a source.
  std::vector<size_t> clients;
};

struct Plan {
  Files owners;
  Files files;
  Names declared;
  /// Whether enough shows that the code uses the shader.
  bool is_used = false;
};

class Attributor {
 public:
  Attributor(const std::vector<Client>& clients, const CodeMap& map, const application::Sources& code)
      : clients_(clients), map_(map), code_(code), setters_(code, {}), plans_(clients.size()) {
    for (size_t client = 0; client < clients.size(); ++client) {
      Plan& plan = plans_[client];
      if (clients[client].anchor != nullptr) plan.owners = map.owners(*clients[client].anchor);
      for (const Source* part : clients[client].parts)
        plan.declared.insert(part->symbols.declared.begin(), part->symbols.declared.end());
      for (const std::string& name : clients[client].uniforms) {
        for (const std::string_view step : split(name, '.')) plan.declared.emplace(step);
      }
      for (const std::string& word : plan.declared) declarers_[word].push_back(client);
    }
    for (size_t file = 0; file < code.size(); ++file) read(file);
  }

  std::vector<Attribution> run() && {
    for (size_t client = 0; client < clients_.size(); ++client) add_owners(client);
    for (size_t client = 0; client < clients_.size(); ++client) add_helpers(client);
    for (size_t file = 0; file < files_.size(); ++file) find_users(file);
    std::vector<Attribution> all(clients_.size());
    application::Sources used;
    for (size_t file = 0; file < files_.size(); ++file) {
      if (!files_[file].clients.empty()) used.push_back(code_[file]);
    }
    application::Setters still_known(used, {});
    for (size_t file = 0; file < files_.size(); ++file) {
      const std::vector<std::string> setters =
          files_[file].clients.empty() ? std::vector<std::string>{} : setters_to_name(file, still_known);
      for (const size_t client : files_[file].clients) {
        all[client].application.sources.push_back({code_[file]->file->path()});
        append(all[client].application.setters, setters);
      }
    }
    for (size_t client = 0; client < clients_.size(); ++client) {
      sort_distinct(all[client].application.setters);
      for (const std::string& name : clients_[client].uniforms) {
        if (plans_[client].is_used && is_named(plans_[client].files, name)) all[client].named.insert(name);
      }
    }
    return all;
  }

 private:
  /// Only a start of several words, such as `tex_layer_`, is unlikely to fit by chance.
  [[nodiscard]] bool starts_a_declared_name(std::string_view pattern) const {
    const std::string_view start = pattern.substr(0, pattern.size() - 1);
    const auto next = declarers_.lower_bound(start);
    return next != declarers_.end() && next->first.starts_with(start) && name_words(start).size() > 1;
  }

  void read(size_t index) {
    const application::Source& source = *code_[index];
    const auto is_declared = [this](std::string_view name) {
      return declarers_.contains(name.substr(0, name.find('.')));
    };
    CodeFile& file = files_.emplace_back(CodeFile{{{&source}, is_declared}});
    const std::vector<application::Use> uses = setters_.uses(source, is_declared);
    bool has_built_lookup = false;
    for (size_t i = 0; i < uses.size(); ++i) {
      const host::Mention& mention = source.facts.mentions[i];
      const std::string_view word = split(source.name(mention), '.').front();
      if (application::has_wildcard(word)) {
        has_built_lookup |= uses[i].lookup || starts_a_declared_name(word);
        continue;
      }
      if (uses[i].lookup) file.lookups.emplace(word);
      if (!declarers_.contains(word)) continue;
      if (uses[i].is_likely || mention.among_uniforms || name_words(word).size() > 1) file.credible.emplace(word);
      if (Files& namers = namers_[word]; namers.empty() || namers.back() != index) namers.push_back(index);
    }
    if (has_built_lookup) builders_.push_back(index);
  }

  [[nodiscard]] bool is_named(const Files& files, const std::string& name) const {
    std::vector<const application::NameIndex*> indexes;
    for (const size_t file : files) indexes.push_back(&files_[file].names);
    return !application::find_name(indexes, name).empty();
  }

  [[nodiscard]] std::vector<std::string> unnamed(size_t client) const {
    std::vector<std::string> names = clients_[client].uniforms;
    std::erase_if(names, [&](const std::string& name) { return is_named(plans_[client].files, name); });
    return names;
  }

  void add_owners(size_t client) {
    Plan& plan = plans_[client];
    for (const size_t owner : plan.owners) {
      const auto names_it = [&](const std::string& name) { return is_named({owner}, name); };
      if (files_[owner].lookups.empty() && std::ranges::none_of(clients_[client].uniforms, names_it)) continue;
      plan.files.push_back(owner);
      files_[owner].is_owner = true;
    }
    for (const std::string& name : unnamed(client)) ++lacking_[name];
  }

  /// From the client's owners to a file, or back.
  [[nodiscard]] size_t distance(size_t client, size_t file) const {
    size_t least = CodeMap::unrelated;
    for (const size_t owner : plans_[client].owners)
      least = std::min({least, map_.distance(owner, file), map_.distance(file, owner) + 1});
    return least;
  }

  /// How many of `names` a file can be trusted to set for the client.
  [[nodiscard]] size_t count_offered(size_t client, size_t index, const std::vector<std::string>& names) const {
    const CodeFile& file = files_[index];
    const bool is_related = distance(client, index) < CodeMap::unrelated;
    Files together = plans_[client].files;
    together.push_back(index);
    return static_cast<size_t>(std::ranges::count_if(names, [&](const std::string& name) {
      // The code of another shader may well have a name that this one's code has forgotten.
      const bool is_apart =
          file.is_owner && !is_related && (plans_[client].owners.empty() || lacking_.at(name) < fewest_sharing);
      const bool is_credible =
          file.credible.contains(split(name, '.').front()) || has(builders_, index) || distance(client, index) <= 1;
      return !is_apart && is_credible && is_named(together, name);
    }));
  }

  /// Adds the files that name what the owners do not.
  void add_helpers(size_t client) {
    Plan& plan = plans_[client];
    const bool has_owner = !plan.files.empty();
    std::vector<std::string> names = unnamed(client);
    Files candidates = builders_;
    for (const std::string& name : names) {
      if (const auto found = namers_.find(split(name, '.').front()); found != namers_.end())
        append(candidates, found->second);
    }
    sort_distinct(candidates);
    for (; !names.empty(); names = unnamed(client)) {
      std::optional<std::tuple<bool, size_t, size_t, size_t>> best;
      size_t choice = 0;
      for (const size_t file : candidates) {
        const size_t count = count_offered(client, file, names);
        const std::tuple rank{!files_[file].lookups.empty(), CodeMap::unrelated - distance(client, file), count,
                              nearness(client, file)};
        if (count > 0 && (!best || rank > best)) std::tie(best, choice) = std::pair(rank, file);
      }
      if (!best) break;
      plan.files.push_back(choice);
    }
    if (has_owner || (!plan.files.empty() && 2 * names.size() <= clients_[client].uniforms.size())) use(client);
  }

  [[nodiscard]] size_t nearness(size_t client, size_t file) const {
    const Source* anchor = clients_[client].anchor;
    return anchor == nullptr ? 0 : shared_folders(anchor->file.path.native(), code_[file]->file->path());
  }

  void use(size_t client) {
    // Its owners may name nothing yet, but that is where a new uniform will be set.
    for (const size_t owner : plans_[client].owners) {
      const bool is_code = host::syntax_of(code_[owner]->file->path()) != nullptr;
      if (is_code && plans_[client].owners.size() <= fewest_sharing && !has(plans_[client].files, owner))
        plans_[client].files.push_back(owner);
    }
    plans_[client].is_used = true;
    for (const size_t file : plans_[client].files) {
      if (!has(files_[file].clients, client)) files_[file].clients.push_back(client);
    }
  }

  /// Makes the file a source of the shaders that its other lookups are for.
  void find_users(size_t index) {
    const CodeFile& file = files_[index];
    const auto count_in = [&](const auto& words) {
      return static_cast<size_t>(
          std::ranges::count_if(file.lookups, [&](const std::string& word) { return words.contains(word); }));
    };
    // Its shaders may be made at run time, or lie outside the folder.
    if (file.clients.empty() && 4 * count_in(declarers_) < 3 * file.lookups.size()) return;
    for (const std::string& word : file.lookups) {
      const auto declarers = declarers_.find(word);
      const auto declares_it = [&](size_t client) { return plans_[client].declared.contains(word); };
      if (declarers == declarers_.end() || std::ranges::any_of(file.clients, declares_it)) continue;
      const size_t client = *std::ranges::max_element(declarers->second, {}, [&](size_t any) {
        return std::tuple(CodeMap::unrelated - distance(any, index), count_in(plans_[any].declared),
                          plans_[any].is_used, nearness(any, index));
      });
      const bool is_spoken_for = !plans_[client].owners.empty() && lacking_.find(word) == lacking_.end();
      if (file.is_owner && is_spoken_for && distance(client, index) == CodeMap::unrelated) continue;
      if (!has(plans_[client].files, index)) plans_[client].files.push_back(index);
      use(client);
    }
  }

  /// The application's own setters that the file calls, and that the sources alone would not show to be ones.
  std::vector<std::string> setters_to_name(size_t file, application::Setters& still_known) {
    const application::Source& source = *code_[file];
    std::map<std::string_view, bool> takes_only_names;
    for (const host::Passing& passing : source.facts.passings) {
      const std::string_view callee = source.text(passing.callee);
      const application::Setter* setter = setters_.find(callee);
      const application::Setter* known = still_known.find(callee);
      if (setter == nullptr || setter->is_ambiguous || setter->definition == nullptr ||
          (known != nullptr && !known->is_ambiguous))
        continue;
      takes_only_names.try_emplace(callee, true).first->second &= (setter->arguments >> passing.argument & 1U) != 0;
    }
    std::vector<std::string> names;
    for (const auto& [callee, only_names] : takes_only_names) {
      if (only_names) names.emplace_back(callee);
    }
    return names;
  }

  const std::vector<Client>& clients_;
  const CodeMap& map_;
  const application::Sources& code_;
  application::Setters setters_;
  std::vector<Plan> plans_;
  std::vector<CodeFile> files_;
  /// For each word, the clients that declare it and the files that have it.
  std::map<std::string_view, std::vector<size_t>> declarers_;
  std::unordered_map<std::string_view, Files> namers_;
  /// The files that look up a name whose start they put together.
  Files builders_;
  /// For each uniform, how many clients have no owner that names it.
  std::map<std::string, size_t, std::less<>> lacking_;
};

}  // namespace

std::vector<Attribution> attribute_sources(const std::vector<Client>& clients, const CodeMap& map,
                                           const application::Sources& code) {
  return Attributor(clients, map, code).run();
}

}  // namespace shadertool::survey
