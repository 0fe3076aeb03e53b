#include "files/snapshot.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/work_tree.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

/// One record of `git ls-files` or `git ls-tree`.
struct Listed {
  std::vector<std::string_view> words;
  std::string_view path;
};

std::vector<Listed> records_in(std::string_view listing) {
  std::vector<Listed> records;
  for (const std::string_view record : split(listing, '\0')) {
    if (const size_t tab = record.find('\t'); tab != std::string_view::npos)
      records.push_back({split_words(record.substr(0, tab)), record.substr(tab + 1)});
  }
  return records;
}

/// The paths that may be otherwise on disk, each with git's letter for how.
std::unordered_map<std::string, char> changes_on_disk(const Git& git, const std::string& commit) {
  std::vector<std::string> command{commit.empty() ? "diff-files" : "diff-index",
                                   "-z",
                                   "--name-status",
                                   "--no-renames",
                                   "--ignore-submodules",
                                   "--ita-invisible-in-index"};
  if (!commit.empty()) command.insert(command.end(), {commit, "--"});
  const std::string listing = git.output_of(command);
  const std::vector<std::string_view> fields = split(listing, '\0');
  std::unordered_map<std::string, char> changes;
  for (size_t i = 0; i + 1 < fields.size(); i += 2) changes.emplace(fields[i + 1], fields[i].front());
  return changes;
}

/// The working folder's own, if that holds the path, since a hook is about that even where the path is a submodule's.
fs::path tree_around(const fs::path& path) {
  const fs::path real = files::real_path(path);
  auto tree = nearest_work_tree(fs::current_path());
  if (!tree || !is_within(*tree, real) || git_work_tree(real) != git_work_tree(*tree)) tree = nearest_work_tree(real);
  if (!tree) throw std::runtime_error(fmt::format("'{}' is not in a git work tree", path.string()));
  return *tree;
}

Git git_around(const std::vector<fs::path>& paths) {
  const fs::path tree = tree_around(paths.front());
  for (const fs::path& path : paths) {
    if (tree_around(path) != tree)
      throw std::runtime_error(
          fmt::format("'{}' and '{}' are in different git work trees", paths.front().string(), path.string()));
  }
  return Git(tree);
}

std::string find_commit(const Git& git, const std::string& revision) {
  const bool is_shallow = trim(git.output_of({"rev-parse", "--is-shallow-repository"})) == "true";
  const std::string_view advice = is_shallow ? "; this clone is shallow, so fetch more of its history" : "";
  const auto commit_from = [&](const std::vector<std::string>& command, const std::string& problem) {
    try {
      return std::string(trim(git.output_of(command)));
    } catch (const std::runtime_error&) {
      throw std::runtime_error(problem + std::string(advice));
    }
  };
  const std::string named = revision.substr(0, revision.find(".."));
  const std::string rest = revision.substr(named.size());
  if (!rest.empty() && rest != "..." && rest != "...HEAD")
    throw std::runtime_error(
        fmt::format("'{0}{1}' is a range; name one revision, or '{0}...' for where HEAD left it", named, rest));
  const std::string commit = commit_from({"rev-parse", "--verify", "--end-of-options", named + "^{commit}"},
                                         fmt::format("git knows no commit '{}'", named));
  return rest.empty()
             ? commit
             : commit_from({"merge-base", commit, "HEAD"}, fmt::format("HEAD and '{}' share no commit", named));
}

}  // namespace

std::shared_ptr<Snapshot> Snapshot::of_index(const std::vector<fs::path>& paths) {
  return std::make_shared<Snapshot>(git_around(paths), "");
}

std::shared_ptr<Snapshot> Snapshot::of_revision(const std::vector<fs::path>& paths, const std::string& revision) {
  const Git git = git_around(paths);
  return std::make_shared<Snapshot>(git, find_commit(git, revision));
}

Snapshot::Snapshot(Git git, std::string commit) : commit_(std::move(commit)) {
  entries_[git.work_tree()];
  add_repository(std::move(git), commit_);
}

std::string Snapshot::title() const { return commit_.empty() ? "git's index" : "commit " + commit_.substr(0, 7); }

void Snapshot::add_repository(Git own, const std::string& commit) {
  const Git& git = repositories_.emplace_back(Repository{std::move(own)}).git;
  const std::string& root = git.work_tree().native();
  const std::string index = git.output_of({"ls-files", "-z", "--stage", "-v"});
  const std::string tree = commit.empty() ? "" : git.output_of({"ls-tree", "-r", "-z", commit});
  auto changes = changes_on_disk(git, commit);
  const auto add = [&](std::string_view path, std::string_view mode, std::string_view object) {
    const auto change = changes.find(std::string(path));
    // `git add -N` lists a file that the commit will not have.
    if (change != changes.end() && change->second == 'A') return;
    Entry& entry = add_entry(fmt::format("{}/{}", root, path), root);
    entry.mode = mode == "160000" ? Entry::Mode::submodule : mode == "120000" ? Entry::Mode::link : Entry::Mode::file;
    entry.object = object;
    entry.git = &git;
    entry.is_on_disk = change == changes.end();
  };
  for (const auto& [words, path] : records_in(index)) {
    if (commit.empty() && words.at(3) != "0")
      throw std::runtime_error(fmt::format("'{}' has a merge conflict, so git's index has no one text for it", path));
    // Git does not look at a file that is assumed to be unchanged, or that a sparse checkout leaves out.
    if (words.at(0) != "H") changes.emplace(path, 'M');
    if (commit.empty()) add(path, words.at(1), words.at(2));
  }
  for (const auto& [words, path] : records_in(tree)) add(path, words.at(0), words.at(2));
}

Snapshot::Entry& Snapshot::add_entry(const std::string& path, const std::string& root) {
  const auto [known, is_new] = entries_.try_emplace(path);
  Entry& entry = known->second;
  const size_t slash = path.rfind('/');
  if (is_new && path != root) add_entry(path.substr(0, slash), root).children.push_back(path.substr(slash + 1));
  return entry;
}

Snapshot::Entry* Snapshot::find(const fs::path& real) {
  const auto found = entries_.find(real.native());
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.mode == Entry::Mode::submodule) {
    entry.mode = Entry::Mode::folder;
    if (stamp_of(real / ".git") != 0) add_repository(Git(real), entry.object);
  }
  return &entry;
}

bool Snapshot::takes_from_disk(const fs::path& real) {
  const auto holder = std::find_if(repositories_.rbegin(), repositories_.rend(),
                                   [&](const Repository& any) { return is_within(any.git.work_tree(), real); });
  if (holder == repositories_.rend()) return true;
  if (std::error_code error; real.filename() == ".git" || !fs::exists(fs::symlink_status(real, error))) return false;
  if (!holder->ignored) holder->ignored = holder->git.ignored();
  return lies_in(*holder->ignored, real);
}

std::optional<fs::path> Snapshot::link_target(const fs::path& real) {
  Entry* entry = find(real);
  if (entry == nullptr) {
    std::error_code no_link;
    const fs::path target = fs::read_symlink(real, no_link);
    return !no_link && takes_from_disk(real) ? std::optional(target) : std::nullopt;
  }
  if (entry->mode == Entry::Mode::link && !entry->target)
    entry->target = entry->git->output_of({"cat-file", "blob", entry->object});
  return entry->target;
}

fs::path Snapshot::follow(fs::path real, const fs::path& steps, int& links_left) {
  if (steps.is_absolute()) real = "/";
  for (const fs::path& step : steps.relative_path()) {
    if (step == "..") {
      real = real.parent_path();
    } else if (!step.empty() && step != ".") {
      const auto target = links_left > 0 ? link_target(real / step) : std::nullopt;
      real = target ? follow(real, *target, --links_left) : real / step;
    }
  }
  return real;
}

fs::path Snapshot::real_path(const fs::path& path) {
  int links_left = 40;
  return follow("/", working_folder_ / path, links_left);
}

std::optional<Kind> Snapshot::kind_of(const fs::path& path) {
  const fs::path real = real_path(path);
  if (const Entry* entry = find(real)) return entry->mode == Entry::Mode::folder ? Kind::folder : Kind::file;
  return takes_from_disk(real) ? std::nullopt : std::optional(Kind::absent);
}

std::vector<FolderEntry> Snapshot::list(const fs::path& folder, std::vector<FolderEntry> on_disk) {
  const fs::path real = real_path(folder);
  std::erase_if(on_disk, [&](const FolderEntry& any) {
    return entries_.contains(real / any.name) || !takes_from_disk(real / any.name);
  });
  const Entry* listed = find(real);
  for (const std::string& name : listed != nullptr ? listed->children : std::vector<std::string>{}) {
    const Entry::Mode mode = entries_.at(real / name).mode;
    const bool is_link = mode == Entry::Mode::link;
    on_disk.push_back({name, mode == Entry::Mode::file ? Kind::file : Kind::folder, is_link});
  }
  return on_disk;
}

Contents Snapshot::read(const fs::path& path, size_t limit) {
  const auto failure = [](std::errc cause) { return Contents{"", std::make_error_code(cause)}; };
  const fs::path real = real_path(path.parent_path()) / path.filename();
  const Entry* entry = find(real);
  if (entry == nullptr) {
    if (!takes_from_disk(real)) return failure(std::errc::no_such_file_or_directory);
    if (is_within(repositories_.front().git.work_tree(), real)) ignored_reads_.insert(real);
    return read_regular_file(real, limit);
  }
  if (entry->mode == Entry::Mode::link) return failure(std::errc::too_many_symbolic_link_levels);
  if (entry->mode == Entry::Mode::folder) return failure(std::errc::invalid_argument);
  if (entry->is_on_disk) return read_regular_file(real, limit);
  // With the filters, it is what a checkout would write: the line ends, and the real bytes of a file in Git LFS.
  const std::string name = real.lexically_relative(entry->git->work_tree());
  std::string bytes = entry->git->output_of({"cat-file", "--filters", "--path=" + name, entry->object});
  return bytes.size() > limit ? failure(std::errc::file_too_large) : Contents{std::move(bytes)};
}

}  // namespace shadertool::files
