#pragma once

#include <functional>

#include "render/gl/painter.hpp"
#include "render/search/candidates.hpp"
#include "render/search/score.hpp"

namespace shadertool::render {

struct Found {
  Choice choice;
  Appraisal appraisal;
};

struct SearchOptions {
  /// Of the picture. The trials have its shape.
  Extent size;
  /// What a reference was drawn with, which stays.
  const Guesses* kept = nullptr;
  /// Otherwise the first candidate is only appraised.
  bool tries_others = true;
  /// Called before each trial of other values than the first.
  std::function<void()> on_other;
};

/// Draws a fixed series of small trials, in which an earlier one wins a near tie. Returns those that took the lead, so
/// the last shows most.
std::vector<Found> search(const Subject& subject, Candidates& candidates, Painter& painter,
                          const SearchOptions& options);

}  // namespace shadertool::render
