#include "glsl/call_graph.hpp"

#include <map>
#include <set>

#include "base/format.hpp"
#include "base/suggest.hpp"
#include "glsl/tree.hpp"

namespace shadertool::glsl {
namespace {

using glslang::TIntermAggregate;

std::string_view mangled_name(const TIntermAggregate& node) { return view(node.getName()); }

Place place_of(const TIntermAggregate& node, const ParsedUnit& unit) {
  return unit.call_place(node.getLoc(), function_name(mangled_name(node)));
}

/// "paint(vec4, float)", for a call or a definition.
std::string signature(const TIntermAggregate& node) {
  const TIntermAggregate& list =
      node.getOp() == glslang::EOpFunction ? *node.getSequence().front()->getAsAggregate() : node;
  std::vector<std::string> types;
  for (const TIntermNode* argument : list.getSequence()) types.push_back(spelling(argument->getAsTyped()->getType()));
  return fmt::format("{}({})", function_name(mangled_name(node)), fmt::join(types, ", "));
}

/// The first mention of a function is its prototype.
Place prototype_of(const TIntermAggregate& call, const ParsedUnit& unit) {
  const lex::TokenIndex& tokens = unit.tokens;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    if (tokens[i] == function_name(mangled_name(call)) && tokens[i + 1] == "(" && !tokens[i].in_directive)
      return unit.place(i);
  }
  return place_of(call, unit);
}

/// How a call's prototype, and the body in another unit, differ in what does not choose between overloads.
std::optional<std::string> disagreement(const TIntermAggregate& call, const TIntermAggregate& body) {
  if (spelling(call.getType()) != spelling(body.getType()))
    return fmt::format("returns {} here, but {}", spelling(call.getType()), spelling(body.getType()));
  const auto word = [](glslang::TStorageQualifier passing) -> std::string_view {
    return passing == glslang::EvqOut ? "out" : passing == glslang::EvqInOut ? "inout" : "in";
  };
  const glslang::TIntermSequence& parameters = body.getSequence().front()->getAsAggregate()->getSequence();
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string_view declared = word(passing_of(call, i));
    const std::string_view defined = word(parameters[i]->getAsTyped()->getQualifier().storage);
    if (declared != defined)
      return fmt::format("takes parameter {} as '{}' here, but as '{}'", i + 1, declared, defined);
  }
  return std::nullopt;
}

/// From 1.20 on, a call may reach a body in another unit by converting its arguments.
bool fits_by_conversion(const TIntermAggregate& call, const TIntermAggregate& body, const ParsedUnit& unit) {
  const glslang::TIntermSequence& parameters = body.getSequence().front()->getAsAggregate()->getSequence();
  const auto converts = [&](const TIntermNode* argument, const TIntermNode* parameter) {
    const glslang::TType& from = argument->getAsTyped()->getType();
    const glslang::TType& to = parameter->getAsTyped()->getType();
    return from == to ||
           (!from.isArray() && !to.isArray() && !to.getQualifier().isParamOutput() && from.sameElementShape(to) &&
            unit.tree->canImplicitlyPromote(from.getBasicType(), to.getBasicType()));
  };
  return function_name(mangled_name(call)) == function_name(mangled_name(body)) &&
         std::ranges::equal(call.getSequence(), parameters, converts);
}

/// Whether the call is below `node`, and not in a branch that a constant condition rules out.
bool can_run(TIntermNode* node, const TIntermAggregate& call) {
  bool found = false;
  for_each_live_node(node, [&](TIntermNode* other) { found |= other == &call; });
  return found;
}

class CallGraph {
 public:
  CallGraph(std::vector<FunctionUsage>& functions, Stage stage, Messages& messages)
      : functions_(functions), stage_(stage), messages_(messages) {
    for (FunctionUsage& function : functions) {
      if (function.definition == nullptr) continue;
      const auto [first, is_new] = bodies_.try_emplace(mangled_name(*function.definition), &function);
      if (is_new) continue;
      messages.push_back(
          {Rule::glsl_link,
           fmt::format("'{}' is defined twice in the {}", signature(*function.definition), info(stage).prose),
           place_of(*function.definition, *function.unit),
           {{"first defined here", place_of(*first->second->definition, *first->second->unit)}}});
    }
  }

  Place resolve() {
    const auto main = bodies_.find("main(");
    if (main == bodies_.end()) {
      report_missing_main();
      return {};
    }
    walk(*main->second, true);
    for (FunctionUsage& function : functions_) {
      if (function.definition == nullptr) walk(function, true);
    }
    // Recursion is forbidden even where it is never reached.
    for (FunctionUsage& function : functions_) walk(function, false);
    return place_of(*main->second->definition, *main->second->unit);
  }

 private:
  using Bodies = std::map<std::string_view, FunctionUsage*>;

  Bodies::iterator find_body(const TIntermAggregate& call, const ParsedUnit& unit) {
    const auto exact = bodies_.find(mangled_name(call));
    if (exact != bodies_.end()) return exact;
    const auto fits = [&](const auto& body) {
      return body.second->unit != &unit && fits_by_conversion(call, *body.second->definition, unit);
    };
    return std::ranges::count_if(bodies_, fits) == 1 ? std::ranges::find_if(bodies_, fits) : bodies_.end();
  }

  void walk(FunctionUsage& function, bool reachable) {
    if (!visited_.insert(&function).second) return;
    function.reachable = reachable;
    running_.insert(&function);
    for (const TIntermAggregate* call : function.calls) {
      const auto body = find_body(*call, *function.unit);
      if (body == bodies_.end()) {
        const bool is_needed = reachable && (function.definition == nullptr || can_run(function.definition, *call));
        if (is_needed && told_.insert(mangled_name(*call)).second) report_missing_body(*call, *function.unit);
      } else if (!running_.contains(body->second)) {
        if (body->second->unit != function.unit) compare(*call, *function.unit, *body->second);
        walk(*body->second, reachable);
      } else if (told_.insert(mangled_name(*call)).second) {
        messages_.push_back({Rule::glsl_link,
                             fmt::format("this call makes '{}' recursive, which GLSL forbids", signature(*call)),
                             place_of(*call, *function.unit)});
      }
    }
    running_.erase(&function);
  }

  void compare(const TIntermAggregate& call, const ParsedUnit& unit, const FunctionUsage& body) {
    const auto difference = disagreement(call, *body.definition);
    if (!difference || !told_.insert(mangled_name(call)).second) return;
    messages_.push_back({Rule::glsl_link,
                         fmt::format("'{}' {} where it is defined", signature(call), *difference),
                         prototype_of(call, unit),
                         {{"defined here", place_of(*body.definition, *body.unit)}}});
  }

  void report_missing_main() {
    Message& message = messages_.emplace_back(
        Message{Rule::glsl_link, fmt::format("the {} has no main function", info(stage_).prose)});
    for (const auto& [mangled, body] : bodies_) {
      const std::string name(function_name(mangled));
      if (!mangled.ends_with('(') || !closest("main", {name})) continue;
      message.place = place_of(*body->definition, *body->unit);
      message.suggest(name, "main");
    }
  }

  void report_missing_body(const TIntermAggregate& call, const ParsedUnit& unit) {
    Message message{Rule::glsl_link,
                    fmt::format("'{}' has no body in any file of the {}", signature(call), info(stage_).prose),
                    prototype_of(call, unit),
                    {{"called here", place_of(call, unit)}}};
    const std::string_view wanted = function_name(mangled_name(call));
    for (const auto& [mangled, body] : bodies_) {
      const std::string name(function_name(mangled));
      if (name != wanted && !closest(wanted, {name})) continue;
      message.notes.push_back(
          {fmt::format("did you mean '{}'?", signature(*body->definition)), place_of(*body->definition, *body->unit)});
      if (name != wanted) message.fix = {std::string(wanted), name, {*message.place, place_of(call, unit)}};
      break;
    }
    messages_.push_back(std::move(message));
  }

  std::vector<FunctionUsage>& functions_;
  Stage stage_;
  Messages& messages_;
  Bodies bodies_;
  std::set<const FunctionUsage*> visited_;
  std::set<const FunctionUsage*> running_;
  std::set<std::string_view> told_;
};

}  // namespace

Place resolve_calls(std::vector<FunctionUsage>& functions, Stage stage, Messages& messages) {
  return CallGraph(functions, stage, messages).resolve();
}

}  // namespace shadertool::glsl
