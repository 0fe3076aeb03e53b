#pragma once

#include "source/assemble.hpp"
#include "workspace/branch_tally.hpp"
#include "workspace/findings.hpp"
#include "workspace/resources.hpp"

namespace shadertool::workspace {

/// A shader that is being checked, and where its findings go.
struct Task {
  Shader& shader;
  files::Project& project;
  ShaderFindings& findings;
  Compilers& compilers;
  /// Whether a unit without `#version` that fails is tried in other languages, for the advice.
  bool tries_other_languages = true;
};

source::Assembly assemble_program(const Shader& shader, const Program& program, files::Project& project,
                                  Resources& resources);

/// What a shader's programs are made of, as far as that shows without a compiler.
struct Survey {
  files::Stamps reads;
  BranchTally branches;
  /// False if a fault, such as a missing file, may hide further files.
  bool is_whole = true;
};

/// It takes the project's reads, so take the earlier ones first.
Survey survey_shader(const Shader& shader, files::Project& project, Resources& resources);

/// Assembles a program and hands it to the compilers, who set its `build` by the end of their next `wait`. Returns its
/// branches.
std::vector<source::Branch> start_build(const Task& task, size_t program, Resources& resources);

/// Builds again each program that may need another of the types that its engine offers for a uniform.
void try_other_types(const Task& task, Resources& resources);

/// Adds the compilers' messages and the findings of the rules, once all programs are built.
void apply_rules(const Task& task);

/// Where the variants cover only pairs, builds more programs to learn which choices each fault needs.
void find_causes(const Task& task, Resources& resources);

}  // namespace shadertool::workspace
