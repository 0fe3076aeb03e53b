#include "manifest/passes.hpp"

#include <functional>
#include <unordered_map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace shadertool::manifest {
namespace {

class PassGraph {
 public:
  explicit PassGraph(std::vector<ShaderEntry>& shaders) : shaders_(shaders), visits_(shaders.size()) {
    for (size_t i = 0; i < shaders.size(); ++i) index_of_.try_emplace(shaders[i].name.value, i);
  }

  /// The shaders that these images come from, directly or not.
  [[nodiscard]] std::set<size_t> sources_of(std::vector<PreviewImage> images) const {
    std::set<size_t> sources;
    while (!images.empty()) {
      const auto source = source_of(images.back());
      images.pop_back();
      if (source && sources.insert(*source).second) append(images, images_of(*source));
    }
    return sources;
  }

  void check_names(const std::vector<PreviewImage>& images, Findings& findings) const {
    for (const PreviewImage& image : images) {
      if (!image.shader) continue;
      const auto& [name, span] = *image.shader;
      if (const auto source = source_of(image); !source) {
        findings.push_back({Rule::image_source, fmt::format("there is no shader named '{}'", name), span});
        findings.back().suggest(name, closest(name, names_of_shaders()));
      } else if (shaders_[*source].computes()) {
        findings.push_back(
            {Rule::image_source, fmt::format("'{}' is a compute program, and draws nothing", name), span});
      }
    }
  }

  /// A walk without recursion, since a chain may be as long as the manifest.
  void check_cycles() {
    for (size_t start = 0; start < shaders_.size(); ++start) {
      if (visits_[start] == Visit::unseen) enter(start);
      while (!path_.empty()) step();
    }
  }

 private:
  enum class Visit : std::uint8_t { unseen, on_path, done };

  struct Step {
    size_t shader = 0;
    size_t images_followed = 0;
  };

  [[nodiscard]] const std::vector<PreviewImage>& images_of(size_t shader) const {
    return shaders_[shader].settings.preview.images;
  }

  [[nodiscard]] std::optional<size_t> source_of(const PreviewImage& image) const {
    const auto found = image.shader ? index_of_.find(image.shader->value) : index_of_.end();
    return found != index_of_.end() ? std::optional(found->second) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> names_of_shaders() const {
    std::vector<std::string> names(shaders_.size());
    std::ranges::transform(shaders_, names.begin(), [](const ShaderEntry& shader) { return shader.name.value; });
    return names;
  }

  void enter(size_t shader) {
    visits_[shader] = Visit::on_path;
    path_.push_back({shader});
  }

  void step() {
    Step& last = path_.back();
    if (last.images_followed == images_of(last.shader).size()) {
      visits_[last.shader] = Visit::done;
      return path_.pop_back();
    }
    const PreviewImage& image = images_of(last.shader)[last.images_followed++];
    const auto source = source_of(image);
    if (source && visits_[*source] == Visit::on_path) report_cycle(*source, image.shader->span);
    if (source && visits_[*source] == Visit::unseen) enter(*source);
  }

  /// Each shader of the cycle gets the same finding, so that it shows whichever is selected.
  void report_cycle(size_t first, const Span& closing) {
    const std::span cycle(std::ranges::find(path_, first, &Step::shader), path_.end());
    std::vector<std::string> others;
    for (const Step& member : cycle.first(cycle.size() - 1))
      others.push_back(fmt::format("'{}'", shaders_[member.shader].name.value));
    const Finding finding{
        Rule::image_source,
        fmt::format("the images form a cycle: '{}' would need its own output{}",
                    shaders_[cycle.back().shader].name.value, others.empty() ? "" : ", by way of " + some_of(others)),
        closing};
    for (const Step& member : cycle) shaders_[member.shader].findings.push_back(finding);
  }

  std::vector<ShaderEntry>& shaders_;
  std::unordered_map<std::string_view, size_t> index_of_;
  std::vector<Visit> visits_;
  std::vector<Step> path_;
};

bool is_output(const PreviewImage& image) { return image.shader.has_value(); }

}  // namespace

void resolve_passes(Manifest& manifest) {
  std::vector<PreviewImage> inherited = manifest.defaults.preview.images;
  std::erase_if(inherited, std::not_fn(is_output));
  const auto reads_an_output = [](const ShaderEntry& shader) {
    return std::ranges::any_of(shader.settings.preview.images, is_output);
  };
  if (inherited.empty() && std::ranges::none_of(manifest.shaders, reads_an_output)) return;

  PassGraph graph(manifest.shaders);
  graph.check_names(inherited, manifest.findings);
  for (ShaderEntry& shader : manifest.shaders) graph.check_names(shader.settings.preview.images, shader.findings);
  graph.check_cycles();

  std::erase_if(manifest.defaults.preview.images, is_output);
  const std::set<size_t> sources = graph.sources_of(inherited);
  for (size_t index = 0; index < manifest.shaders.size(); ++index) {
    std::vector<PreviewImage>& own = manifest.shaders[index].settings.preview.images;
    for (const PreviewImage& image : inherited) {
      if (!sources.contains(index) && find_named(own, image.name) == nullptr) own.push_back(image);
    }
  }
}

std::set<size_t> image_sources(Manifest& manifest, const std::vector<bool>& readers) {
  std::vector<PreviewImage> images;
  for (size_t index = 0; index < readers.size(); ++index) {
    if (readers[index]) append(images, manifest.shaders[index].settings.preview.images);
  }
  return PassGraph(manifest.shaders).sources_of(std::move(images));
}

}  // namespace shadertool::manifest
