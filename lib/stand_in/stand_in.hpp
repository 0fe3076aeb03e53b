#pragma once

#include "model/interface.hpp"

namespace shadertool::stand_in {

/// Adds the engine's default vertex or fragment stage where `program` leaves one out, written to fit the stage beside
/// it. With `keep_fixed_function`, a program that can fall back on the fixed function gets none.
/// The stand-ins come last, so places in the other units stay valid.
void add_stand_ins(ProgramText& program, const Interface& interface, bool keep_fixed_function);

/// Whether the fragment stage that stands in behind `producer` has more to show than the depth.
bool passes_on_a_color(const StageInterface& producer);

/// The stand-in vertex stage's only uniform. Its attributes are this prefix and the name of a `VertexData`.
inline constexpr std::string_view stand_in_matrix = "shadertool_mvp";
inline constexpr std::string_view stand_in_prefix = "shadertool_";

}  // namespace shadertool::stand_in
