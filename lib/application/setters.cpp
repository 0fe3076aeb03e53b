#include "application/setters.hpp"

#include <map>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"

namespace shadertool::application {
namespace {

using host::Receiver;

/// Each round follows at least one more level of wrappers.
constexpr int most_rounds = 12;

bool has_only(const std::vector<std::string>& words, std::string_view allowed) {
  return std::ranges::all_of(
      words, [&](const std::string& word) { return is_digit(word.front()) || lists_word(allowed, word); });
}

/// Those of GL, in each language's spelling and behind any loader's prefix.
std::optional<Lookup> lookup_of_gl(std::string_view joined) {
  if (joined.ends_with("arb")) joined.remove_suffix(3);
  const auto ends_with_one = [&](std::string_view endings) {
    return std::ranges::any_of(split_words(endings), [&](std::string_view end) { return joined.ends_with(end); });
  };
  if (ends_with_one("uniformlocation getshaderlocation")) return Lookup::uniform;
  if (ends_with_one("attriblocation attributelocation getshaderlocationattrib")) return Lookup::attribute;
  if (ends_with_one("uniformblockindex")) return Lookup::block;
  if (ends_with_one("getprogramresourceindex getprogramresourcelocation")) return Lookup::anything;
  return std::nullopt;
}

std::optional<Setter> usual_setter(std::string_view function) {
  if (function == "[") return Setter{.lookup = Lookup::anything, .is_ambiguous = true};
  if (function == ".") return Setter{.lookup = Lookup::uniform, .is_ambiguous = true};
  if (!has_part(function, "uniform set send loc attrib resource")) return std::nullopt;
  const std::vector<std::string> words = name_words(function);
  std::string joined;
  for (const std::string& word : words) joined += word;
  if (const auto lookup = lookup_of_gl(joined)) return Setter{*lookup};

  constexpr std::string_view types =
      "f i u ui fv iv uiv d v x vec ivec uvec vector mat matrix float floats int uint integer bool "
      "boolean color texture sampler array value values param parameter";
  const bool has_uniform =
      std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("uniform"); });
  if (has_uniform) {
    const std::string allowed =
        "uniform uniforms uniformf uniformi set get add find bind assign create send update fetch register "
        "load upload lookup or for with by name named loc location handle index shader program block " +
        std::string(types);
    if (!has_only(words, allowed)) return std::nullopt;
    return Setter{.lookup = has(words, "block") ? Lookup::block : Lookup::uniform,
                  .takes_other_strings = !has(words, "uniforms")};
  }
  if (lists_word(
          "addattribute attributeindex enableattributearray setattributebuffer setattributearray setvertexattribute",
          joined))
    return Setter{Lookup::attribute, 1, true};
  if (!lists_word("set send", words.front()) ||
      !has_only({words.begin() + 1, words.end()}, "shader " + std::string(types)))
    return std::nullopt;
  const bool is_plainly_glsl = has(words, "shader") || (words.size() > 2 && lists_word("vec ivec uvec mat", words[1]));
  return Setter{.lookup = Lookup::uniform, .is_ambiguous = !is_plainly_glsl, .takes_other_strings = true};
}

bool is_everyday_name(std::string_view function) {
  return has_only(
      name_words(function),
      "get set add find at put insert has contains load send push bind init create make emit write read call apply "
      "update use lookup fetch register enable run draw render new on item value values int integer float double "
      "bool boolean string number color texture image param parameter property option attribute attr name id index "
      "location data var variable vector matrix array");
}

/// The names that a file gives to one function of one receiver.
struct Tally {
  size_t names = 0;
  size_t declared = 0;
};

bool surely_calls(const Setter& setter, const host::Passing& passing, const Source& source) {
  if (!setter.is_ambiguous) return true;
  if (passing.receiver == Receiver::own) return setter.definition == &source;
  // `shader["vertex"]` may as well be a description of one.
  return passing.receiver == Receiver::shader &&
         (source.text(passing.callee) != "[" || !has_part(source.text(passing.receiver_name), "shader"));
}

}  // namespace

Setters::Setters(const Sources& sources, const std::vector<std::string_view>& named) {
  bool grew = true;
  for (int round = 0; grew && round < most_rounds; ++round) {
    grew = false;
    for (const Source* source : sources) {
      for (const host::Forwarding& forwarding : source->facts.forwardings) grew |= follow(*source, forwarding, named);
    }
  }
}

const Setter* Setters::find(std::string_view function) {
  const auto [known, is_new] = by_name_.try_emplace(function);
  if (is_new) known->second = usual_setter(function);
  return known->second ? &*known->second : nullptr;
}

bool Setters::follow(const Source& source, const host::Forwarding& forwarding,
                     const std::vector<std::string_view>& named) {
  static constexpr Setter of_the_manifest{Lookup::anything};
  const std::string_view called = source.text(forwarding.callee);
  const Setter* callee = has(named, called) ? &of_the_manifest : find(called);
  if (callee == nullptr) return false;
  const std::uint32_t taken = callee->arguments >> forwarding.argument;
  const bool is_sure = !callee->is_ambiguous || (forwarding.receiver == Receiver::shader && called != "[") ||
                       (forwarding.receiver == Receiver::own && callee->definition != nullptr);
  // Of a function that is known only by its name, any argument might be the one.
  const bool is_guessed = callee->definition == nullptr && callee->takes_other_strings && forwarding.argument > 0;
  if (!is_sure || is_guessed || (forwarding.is_variadic ? taken : taken & 1U) == 0) return false;

  const std::string_view function = source.text(forwarding.function);
  const Lookup lookup = callee->lookup;
  const Setter* before = find(function);
  const Setter old = before != nullptr && before->definition != nullptr ? *before : Setter{lookup, 0};
  if (before != nullptr && before->definition == nullptr && !before->is_ambiguous && !before->takes_other_strings)
    return false;
  const std::uint32_t arguments = old.arguments | (forwarding.is_variadic ? UINT32_MAX : 1U) << forwarding.parameter;
  const Setter now{old.lookup == lookup ? lookup : Lookup::anything, arguments, is_everyday_name(function), false,
                   &source};
  if (now.arguments == old.arguments && now.lookup == old.lookup) return false;
  by_name_[function] = now;
  return true;
}

std::vector<Use> Setters::uses(const Source& source, const std::function<bool(std::string_view)>& is_declared,
                               const std::function<bool(std::string_view)>& is_named) {
  std::vector<Use> uses(source.facts.mentions.size());
  std::vector<std::pair<const host::Passing*, const Setter*>> doubtful;
  std::map<std::string_view, Tally> by_receiver;
  std::map<std::string_view, bool> is_shader;
  const auto take = [&](const host::Passing& passing, Lookup lookup) {
    std::optional<Lookup>& known = uses[passing.mention].lookup;
    known = known && known != lookup ? Lookup::anything : lookup;
  };
  for (const host::Passing& passing : source.facts.passings) {
    const std::string_view callee = source.text(passing.callee);
    if (is_named && is_named(callee)) {
      take(passing, Lookup::anything);
      continue;
    }
    const Setter* setter = find(callee);
    if (setter == nullptr || (setter->arguments >> passing.argument & 1U) == 0) continue;
    uses[passing.mention].is_likely |= !setter->is_ambiguous || passing.receiver == Receiver::shader;
    if (setter->takes_other_strings && !passing.is_only_string) continue;
    const std::string_view receiver = source.text(passing.receiver_name);
    if (surely_calls(*setter, passing, source)) {
      take(passing, setter->lookup);
      is_shader[receiver] = passing.receiver != Receiver::own;
    } else {
      doubtful.emplace_back(&passing, setter);
      Tally& tally = by_receiver[receiver];
      ++tally.names;
      tally.declared += is_declared(source.name(source.facts.mentions[passing.mention])) ? 1U : 0U;
    }
  }
  for (const auto& [passing, setter] : doubtful) {
    const std::string_view receiver = source.text(passing->receiver_name);
    const Tally& tally = by_receiver[receiver];
    const size_t needed = setter->definition != nullptr || passing->receiver == Receiver::shader ? 1 : 2;
    if (is_shader[receiver] || (tally.declared >= needed && 2 * tally.declared >= tally.names))
      take(*passing, setter->lookup);
  }
  return uses;
}

}  // namespace shadertool::application
