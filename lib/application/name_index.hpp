#pragma once

#include <functional>
#include <span>
#include <unordered_map>

#include "application/source.hpp"

namespace shadertool::application {

struct Occurrence {
  const Source* source = nullptr;
  const host::Mention* mention = nullptr;
};

/// The mentions of some sources, by the names that they can be.
class NameIndex {
 public:
  /// `is_wanted` tells the words that a name of interest may start with. `sources` must outlive it.
  NameIndex(const Sources& sources, const std::function<bool(std::string_view)>& is_wanted);

  /// Those that are `name` as it stands; failing that, those that can spell it. `name` has no indices.
  [[nodiscard]] std::span<const Occurrence> find(const std::string& name) const;

 private:
  std::unordered_map<std::string_view, std::vector<Occurrence>> exact_;
  std::unordered_map<std::string_view, std::vector<Occurrence>> constants_;
  std::unordered_map<std::string_view, std::vector<Occurrence>> patterns_;
  /// The keys of `patterns_`, in the order of the sources.
  std::vector<std::string_view> pattern_order_;
  mutable std::unordered_map<std::string, std::span<const Occurrence>> spelt_;
};

/// The first `most` places at which `indexes` name a uniform, or a member such as `lights.color`. That may also be
/// named step by step, or as part of an object that stands under the key `lights`.
std::vector<Occurrence> find_name(std::span<const NameIndex* const> indexes, const std::string& name, size_t most = 1);

}  // namespace shadertool::application
