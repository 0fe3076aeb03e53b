#include "model/uniform_path.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

bool steps_overlap(const PathStep& a, const PathStep& b) {
  return a.member == b.member && (!a.index || !b.index || a.index == b.index);
}

class LeafWalk {
 public:
  LeafWalk(const UniformPath& within, const std::function<bool(const Leaf&)>& visit) : within_(within), visit_(visit) {}

  /// `depth` counts the array dimensions of `type` that the path has already entered.
  bool enter(PathStep step, const Type& type, size_t depth) {
    if (path_.size() < within_.size() && !steps_overlap(step, within_[path_.size()])) return true;
    path_.push_back(std::move(step));
    const bool go_on = walk(type, depth);
    path_.pop_back();
    return go_on;
  }

 private:
  bool walk(const Type& type, size_t depth) {
    const size_t dimensions = type.array_sizes.size() - depth;
    if (type.members.empty() && dimensions <= 1) {
      return visit_({path_, &type, dimensions == 1 ? std::optional(type.array_sizes.back()) : std::nullopt});
    }
    if (dimensions == 0) {
      return std::ranges::all_of(type.members,
                                 [&](const Member& member) { return enter({member.name}, member.type, 0); });
    }
    const size_t size = type.array_sizes[depth];
    if (const auto only = path_.size() < within_.size() ? within_[path_.size()].index : std::nullopt) {
      return *only >= size || enter({"", only}, type, depth + 1);
    }
    for (size_t index = 0; index < size; ++index) {
      if (!enter({"", index}, type, depth + 1)) return false;
    }
    return true;
  }

  const UniformPath& within_;
  const std::function<bool(const Leaf&)>& visit_;
  UniformPath path_;
};

}  // namespace

UniformPath parse_path(std::string_view text) {
  UniformPath path;
  for (std::string_view part : split(text, '.')) {
    const std::string_view member = part.substr(0, part.find('['));
    if (member.empty()) return {};
    path.push_back({std::string(member)});
    for (part.remove_prefix(member.size()); !part.empty();) {
      const size_t close = part.find(']');
      if (part.front() != '[' || close == std::string_view::npos) return {};
      const auto index = parse_number<std::uint32_t>(part.substr(1, close - 1));
      if (!index && close > 1) return {};
      path.push_back({"", index});
      part.remove_prefix(close + 1);
    }
  }
  return path;
}

UniformPath without_root(const UniformPath& path) {
  if (path.empty()) return {};
  return {std::find_if_not(path.begin() + 1, path.end(), std::mem_fn(&PathStep::is_index)), path.end()};
}

std::string spelling(const UniformPath& path) {
  std::string text;
  for (const PathStep& step : path) {
    if (step.is_index()) {
      text += step.index ? fmt::format("[{}]", *step.index) : "[]";
    } else {
      text += (text.empty() ? "" : ".") + step.member;
    }
  }
  return text;
}

std::string rename_in_path(const std::string& path, std::string_view before, std::string_view after) {
  UniformPath steps = parse_path(path);
  for (PathStep& step : steps) {
    if (step.member == before) step.member = after;
  }
  return steps.empty() ? path : spelling(steps);
}

bool overlap(const UniformPath& a, const UniformPath& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, steps_overlap);
  return in_a == a.end() || in_b == b.end();
}

void for_each_leaf(const std::string& name, const Type& type, const UniformPath& within,
                   const std::function<bool(const Leaf&)>& visit) {
  LeafWalk(within, visit).enter({name}, type, 0);
}

}  // namespace shadertool
