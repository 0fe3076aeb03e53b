#include "host/facts.hpp"

#include "host/calls.hpp"
#include "host/data_words.hpp"
#include "host/mentions.hpp"

namespace shadertool::host {
namespace {

void for_each_list(auto& facts, const auto& visit) {
  visit(facts.pool);
  visit(facts.mentions);
  visit(facts.passings);
  visit(facts.forwardings);
  visit(facts.uploads);
  visit(facts.declarations);
}

}  // namespace

Range Facts::keep(std::string_view text) {
  const Range range{static_cast<std::uint32_t>(pool.size()), static_cast<std::uint32_t>(text.size())};
  pool += text;
  return range;
}

Facts read_facts(std::string_view path, std::string_view text) {
  Facts facts;
  if (const Syntax* syntax = syntax_of(path)) {
    const Code code(*syntax, text);
    const Variables variables(code);
    add_calls(code, variables, add_mentions(code, variables, facts), facts);
  } else {
    add_data_words(text, facts);
  }
  return facts;
}

// Each list is copied whole, since a million lines must load within a few milliseconds.
void encode(const Facts& facts, std::string& bytes) {
  for_each_list(facts, [&](const auto& list) {
    const size_t count = list.size();
    bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
    if (count > 0) bytes.append(reinterpret_cast<const char*>(list.data()), count * sizeof list.front());
  });
}

Facts decode(std::string_view& bytes) {
  const auto take = [&](void* target, size_t size) {
    if (size > 0) bytes.remove_prefix(bytes.copy(static_cast<char*>(target), size));
  };
  Facts facts;
  for_each_list(facts, [&](auto& list) {
    size_t count = 0;
    take(&count, sizeof count);
    list.resize(count);
    take(list.data(), count * sizeof list.front());
  });
  return facts;
}

}  // namespace shadertool::host
