#include "init/application.hpp"

#include "application/spelling.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/glob.hpp"
#include "files/paths.hpp"
#include "model/basic_type.hpp"

namespace shadertool::init {
namespace {

using SourcesByTitle = std::multimap<std::string, const survey::Source*>;

survey::Client client_of(const Addition& addition, const SourcesByTitle& sources) {
  survey::Client client;
  for (const StageEntry& stage : addition.shader->stages) {
    for (const auto* files : {&stage.preludes, &stage.files}) {
      for (const FileRef& file : *files) {
        for (auto [found, end] = sources.equal_range(survey::Source{file}.title()); found != end; ++found) {
          client.parts.push_back(found->second);
          if (found->second->stage == stage.stage) client.anchor = found->second;
        }
      }
    }
  }
  for (const UniformEntry& entry : addition.uniforms)
    client.uniforms.push_back(application::without_indices(entry.name.value));
  for (const UniformEntry& entry : addition.shader->uniforms) {
    if (entry.source == UniformSource::runtime)
      client.uniforms.push_back(application::without_indices(entry.name.value));
  }
  for (const survey::Source* part : addition.builds ? std::vector<const survey::Source*>{} : client.parts)
    client.uniforms.insert(client.uniforms.end(), part->symbols.uniforms.begin(), part->symbols.uniforms.end());
  sort_distinct(client.uniforms);
  return client;
}

void assign_uniforms(Addition& addition, const survey::Names& named) {
  std::vector<UniformEntry*> unnamed_samplers;
  for (UniformEntry& entry : addition.uniforms) {
    if (named.contains(application::without_indices(entry.name.value))) {
      entry.source = UniformSource::runtime;
    } else if (is_sampler_type(entry.type.value)) {
      unnamed_samplers.push_back(&entry);
    }
  }
  // Another entry or the engine may have claimed the unit.
  if (addition.has_engine || !addition.shader->uniforms.empty()) return;
  // Applications rely on a sampler's unit being 0 until it is set.
  if (unnamed_samplers.size() != 1 || unnamed_samplers.front()->elements ||
      contains(unnamed_samplers.front()->name.value, "["))
    return;
  unnamed_samplers.front()->source = UniformSource::constant;
  unnamed_samplers.front()->value.constants = {0};
}

void leave_out_known(Application& found, const Application& known) {
  for (const FileRef& source : known.sources) {
    const files::Glob glob(files::display_path(source.path));
    std::erase_if(found.sources, [&](const FileRef& file) { return glob.covers(file.path); });
  }
  std::erase_if(found.setters, [&](const std::string& setter) { return has(known.setters, setter); });
}

}  // namespace

void add_applications(std::vector<Addition>& additions, const survey::Scan& scan, const survey::CodeMap& map,
                      workspace::SourceShelf& shelf) {
  SourcesByTitle sources;
  for (const survey::Source& source : scan.sources) sources.emplace(source.title(), &source);
  std::vector<survey::Client> clients;
  clients.reserve(additions.size());
  for (const Addition& addition : additions) clients.push_back(client_of(addition, sources));
  std::vector<survey::Attribution> found = survey::attribute_sources(clients, map, shelf.read(scan.code));
  for (size_t i = 0; i < additions.size(); ++i) {
    if (!found[i].application.sources.empty()) assign_uniforms(additions[i], found[i].named);
    leave_out_known(found[i].application, additions[i].application);
    additions[i].application = std::move(found[i].application);
  }
}

}  // namespace shadertool::init
