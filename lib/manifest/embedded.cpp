#include "manifest/embedded.hpp"

#include <array>

#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::manifest {
namespace {

using namespace std::string_view_literals;

constexpr auto schema_texts = std::to_array<EmbeddedFile>({
#include "schemas.inc"
});

constexpr auto engine_texts = std::to_array<EmbeddedFile>({
#include "engines.inc"
});

}  // namespace

std::string_view manifest_xsd() { return find_named(schema_texts, "shaders")->text; }
std::string_view engine_xsd() { return find_named(schema_texts, "engine")->text; }
std::span<const EmbeddedFile> engine_files() { return engine_texts; }

}  // namespace shadertool::manifest
