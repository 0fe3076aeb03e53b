#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "model/engine.hpp"

namespace shadertool::manifest {

/// A whole manifest, with paths relative to `folder`. It leaves out targets and what is ignored.
std::string write_manifest(const Manifest& manifest, const std::filesystem::path& folder,
                           std::string_view schema_location);

/// One `<shader>`, likewise. Any number of these, joined, make the argument of `manifest_around`.
std::string write_entry(const ShaderEntry& shader, const std::filesystem::path& folder);
std::string manifest_around(std::string_view entries);

/// An engine file with what `engine` sets and feeds, and nothing else.
std::string write_engine(const Engine& engine);

struct Additions {
  /// For a shader of the manifest, by its position there.
  std::map<size_t, std::vector<UniformEntry>> uniforms;
  std::map<size_t, Application> applications;
  std::vector<ShaderEntry> shaders;
  std::map<size_t, Rule> allowed;
};

/// The bytes of a well-formed manifest with the additions put in, in its own encoding, line ends and indentation.
/// Every byte that it had stays.
std::string extend_manifest(const FilePtr& raw, const Additions& additions, const std::filesystem::path& folder);

}  // namespace shadertool::manifest
