#include "manifest/embedded.hpp"

#include <array>

#include "diag/text.hpp"

namespace shadertool::manifest {
namespace {

using namespace std::string_view_literals;

constexpr auto schemas = std::to_array<EmbeddedFile>({
#include "schemas.inc"
});

constexpr auto engines = std::to_array<EmbeddedFile>({
#include "engines.inc"
});

}  // namespace

std::string_view manifest_xsd() { return find_named(schemas, "shaders")->text; }
std::string_view engine_xsd() { return find_named(schemas, "engine")->text; }
std::span<const EmbeddedFile> engine_files() { return engines; }

}  // namespace shadertool::manifest
