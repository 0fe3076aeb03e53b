#include "commands/shader_outputs.hpp"

#include <algorithm>
#include <tuple>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "commands/overwrite_guard.hpp"
#include "files/file_names.hpp"
#include "files/paths.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;
using outputs::Item;

ShaderOutputs::ShaderOutputs(workspace::Check& check, fs::path folder, std::string kind)
    : check_(check), folder_(std::move(folder)), kind_(std::move(kind)) {
  for (const fs::path& source : check.inputs().sources())
    sources_[source] = files::path_from(folder_, files::real_path(source.parent_path()) / source.filename());
  const std::vector<workspace::Listing>& listings = check.inputs().listings();
  const std::vector<std::string> stems = files::safe_stems(names_of(listings));
  for (size_t i = 0; i < listings.size(); ++i) {
    if (listings[i].selected) items_.push_back({kind_, stems[i], sources_.at(listings[i].source), listings[i].name, i});
  }
}

std::vector<std::string> ShaderOutputs::stems_of(const std::vector<Labelled>& programs) const {
  std::vector<std::string> names = names_of(check_.inputs().listings());
  std::vector<size_t> name_of;
  for (const auto& [shader, label] : programs) {
    name_of.push_back(label.empty() ? items_[shader].position : names.size());
    if (!label.empty()) names.push_back(items_[shader].shader + " " + label);
  }
  const std::vector<std::string> all = files::safe_stems(names);
  std::vector<std::string> stems(programs.size());
  std::ranges::transform(name_of, stems.begin(), [&](size_t name) { return all[name]; });
  return stems;
}

std::string ShaderOutputs::add_file(size_t shader, const std::string& name, std::string bytes) {
  items_.at(shader).files.insert(name);
  contents_[name] = std::move(bytes);
  return files::display_path(folder_ / name);
}

void ShaderOutputs::retire(std::vector<Item>& items) const {
  const workspace::Inputs& inputs = check_.inputs();
  std::set<std::string_view> new_stems{""};
  for (const Item& item : items_) new_stems.insert(item.stem);
  std::set<std::string_view> read_sources;
  for (const auto& source : sources_) read_sources.insert(source.second);
  // For the shaders that are listed and not selected, which stay.
  std::map<std::pair<std::string_view, std::string_view>, size_t> positions;
  for (size_t i = 0; i < inputs.listings().size(); ++i) {
    const workspace::Listing& listing = inputs.listings()[i];
    if (!listing.selected) positions[{sources_.at(listing.source), listing.name}] = i;
  }
  const bool selects_all = check_.options().shaders.empty() && check_.options().shard.count == 1;

  std::erase_if(items, [&](const Item& item) {
    if (item.kind != kind_) return false;
    if (new_stems.contains(item.stem)) return true;
    if (read_sources.contains(item.source))
      return !positions.contains({item.source, item.shader}) && inputs.matches(item.shader);
    std::error_code absent;
    return selects_all && !fs::exists(folder_ / item.source, absent);
  });
  for (Item& item : items) {
    const auto listed = positions.find({item.source, item.shader});
    if (item.kind == kind_ && listed != positions.end()) item.position = listed->second;
    if (item.kind != kind_)
      std::erase_if(item.files, [&](const std::string& name) { return contents_.contains(name); });
  }
}

void ShaderOutputs::write(const IndexWriter& write_index) && {
  outputs::Folder folder(folder_);
  std::vector<Item>& items = folder.items();
  retire(items);
  append(items, std::move(items_));
  items.push_back({kind_});
  std::ranges::sort(items, {},
                    [](const Item& item) { return std::tie(item.kind, item.source, item.position, item.stem); });

  std::vector<std::string_view> entries;
  Item* whole = nullptr;
  for (Item& item : items) {
    if (item.kind != kind_) continue;
    if (item.stem.empty()) whole = &item;
    if (!item.entry.empty()) entries.emplace_back(item.entry);
  }
  outputs::Contents index = write_index(entries, [&](const std::string& name) {
    const auto fresh = contents_.find(name);
    return fresh != contents_.end() ? fresh->second : folder.read(name);
  });
  for (const auto& file : index) whole->files.insert(file.first);
  contents_.merge(index);

  const OverwriteGuard guard(check_.outcome());
  const size_t removed = folder.commit(contents_, [&](const fs::path& path) { guard.check(path, "the output"); });
  if (removed > 0)
    check_.outcome().notices.push_back(
        fmt::format("removed {} that an earlier run wrote", counted(removed, "outdated file")));
}

}  // namespace shadertool::commands
