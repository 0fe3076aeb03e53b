#include "link/type_difference.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::link {
namespace {

TypedName member_of(const TypedName& owner, const Member& member) {
  return {owner.name + "." + member.name, &member.type, member.place};
}

std::string qualifiers_of(const Member& member) {
  return member.qualifiers.empty() ? "unqualified" : member.qualifiers;
}
std::string order_of(const Member& member) { return member.row_major ? "row_major" : "column_major"; }

}  // namespace

std::optional<Difference> type_difference(const TypedName& here, const TypedName& there) {
  const Type& mine = *here.type;
  const Type& theirs = *there.type;
  const bool both_structs = !mine.members.empty() && !theirs.members.empty();
  const auto sizes_agree = [](size_t a, size_t b) { return a == b || a == 0 || b == 0; };
  if (!std::ranges::equal(mine.array_sizes, theirs.array_sizes, sizes_agree) ||
      (!both_structs && mine.name != theirs.name)) {
    return Difference{here, mine.spelling(), there, theirs.spelling()};
  }
  for (size_t i = 0; i < std::min(mine.members.size(), theirs.members.size()); ++i) {
    const TypedName my_member = member_of(here, mine.members[i]);
    const TypedName their_member = member_of(there, theirs.members[i]);
    if (mine.members[i].name != theirs.members[i].name) {
      return Difference{my_member, fmt::format("member {}", i + 1), their_member,
                        fmt::format("that member is named '{}'", theirs.members[i].name)};
    }
    if (auto difference = type_difference(my_member, their_member)) return difference;
    if (mine.members[i].row_major != theirs.members[i].row_major)
      return Difference{my_member, order_of(mine.members[i]), their_member, order_of(theirs.members[i])};
    if (qualifiers_of(mine.members[i]) != qualifiers_of(theirs.members[i])) {
      return Difference{my_member, qualifiers_of(mine.members[i]), their_member, qualifiers_of(theirs.members[i])};
    }
  }
  if (mine.members.size() == theirs.members.size()) return std::nullopt;
  return Difference{here, "made of " + counted(mine.members.size(), "member"), there,
                    fmt::format("of {}", theirs.members.size())};
}

std::optional<Difference> precision_difference(const TypedName& here, const TypedName& there) {
  const Type& mine = *here.type;
  const Type& theirs = *there.type;
  if (mine.members.empty() && mine.precision != theirs.precision) {
    return Difference{here, std::string(name(mine.precision)), there, std::string(name(theirs.precision))};
  }
  for (size_t i = 0; i < mine.members.size(); ++i) {
    if (auto difference = precision_difference(member_of(here, mine.members[i]), member_of(there, theirs.members[i])))
      return difference;
  }
  return std::nullopt;
}

Message link_error(const Difference& difference, Stage other_stage) {
  return {Rule::glsl_link,
          fmt::format("'{}' is {} here, but {} in the {}", difference.subject.name, difference.here, difference.there,
                      info(other_stage).prose),
          difference.subject.place,
          {{fmt::format("the {} declares it here", info(other_stage).prose), difference.other.place}}};
}

}  // namespace shadertool::link
