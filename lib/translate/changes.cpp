#include "translate/changes.hpp"

#include <functional>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"
#include "model/fixed_function.hpp"
#include "translate/lower.hpp"

namespace shadertool::translate {
namespace {

const BuiltinUse* first_active(const StageInterface& stage, const std::function<bool(const BuiltinUse&)>& fits) {
  const auto found =
      std::ranges::find_if(stage.builtins, [&](const BuiltinUse& use) { return use.active && fits(use); });
  return found == stage.builtins.end() ? nullptr : &*found;
}

const BuiltinUse* first_active(const StageInterface& stage, std::string_view names) {
  return first_active(stage, [&](const BuiltinUse& use) { return lists_word(names, use.name); });
}

class ChangeList {
 public:
  ChangeList(const TranslateRequest& request, const Translation& translation)
      : request_(request),
        translation_(translation),
        first_(request.interface.front()),
        last_(request.interface.back()) {}

  Messages list() && {
    for (const auto& uniforms : {program_uniforms(request_.interface), program_blocks(request_.interface)}) {
      for (const ProgramUniform& uniform : uniforms) {
        if (uniform.active) check_uniform(uniform);
      }
    }
    check_ends();
    check_lowered_builtins();
    if (request_.program.has_fixed_function()) check_fixed_function();
    check_conventions();
    return std::move(changes_);
  }

 private:
  void add(std::optional<Place> place, std::string text) {
    changes_.push_back({Rule::translate_changed, std::move(text), place});
  }

  /// The other languages have a map under the user's own names.
  void check_names(const std::string& name, const Type& type, Place place) {
    const auto change = std::ranges::find(translation_.renamed, name, [](const auto& pair) { return pair.first; });
    if (change != translation_.renamed.end() && is_glsl(request_.language)) {
      add(place,
          fmt::format("'{}' is named '{}' in the translation, which cannot use that name; look it up by the new one",
                      name, change->second));
    }
    for (const Member& member : type.members) check_names(member.name, member.type, member.place);
  }

  /// Only for the languages that have a map.
  void check_slot(const Variable& variable, unsigned declared, std::string_view what) {
    for (const TranslatedStage& stage : translation_.stages) {
      const Slot* slot = find_named(stage.slots, variable.name);
      if (slot == nullptr || slot->binding == declared) continue;
      return add(variable.place, fmt::format("'{}' has {} {} in the translation, not {}; take it from the map",
                                             variable.name, what, slot->binding, declared));
    }
  }

  /// The declaration that gives what `states` looks for, since only one stage has to.
  [[nodiscard]] const Variable* stating(const ProgramUniform& uniform, bool (*states)(const Variable&)) const {
    for (const StageInterface& stage : request_.interface) {
      for (const Variable* variable : stage.with(uniform.declaration->storage)) {
        if (variable->name == uniform.declaration->name && states(*variable)) return variable;
      }
    }
    return nullptr;
  }

  void check_uniform(const ProgramUniform& uniform) {
    const Variable& declared = *uniform.declaration;
    const std::string& name = declared.name;
    const bool glsl = is_glsl(request_.language);
    check_names(name, declared.type, declared.place);
    if (const Variable* bound = stating(uniform, [](const Variable& v) { return v.binding.has_value(); })) {
      if (!glsl) check_slot(*bound, *bound->binding, "binding");
      // Without a binding, everything is at 0.
      if (glsl && (bound->binding != 0 || declared.type.is_array())) {
        add(bound->place, fmt::format("the translation drops 'binding = {}' of '{}'; set it with {}", *bound->binding,
                                      name, declared.is_block ? "glUniformBlockBinding" : "glUniform1i"));
      }
    }
    if (const Variable* located = stating(uniform, [](const Variable& v) { return v.location.has_value(); })) {
      add(located->place, fmt::format("the translation drops 'location = {}' of '{}'; {}", *located->location, name,
                                      glsl ? "ask glGetUniformLocation for it" : "take its place from the map"));
    }
    const Variable* initialized = stating(uniform, [](const Variable& v) { return !v.initializer.empty(); });
    if (initialized != nullptr && request_.language != OutputLanguage::glsl330)
      add(initialized->place, fmt::format("the translation drops the initializer of '{}'; set that value", name));
    // Only with these layouts does an application have to ask for the offsets.
    if (glsl && declared.is_block && declared.instance.empty() && lists_word("shared packed", declared.packing)) {
      add(declared.place,
          fmt::format("the translation gives '{0}' an instance name, so glGetUniformIndices takes '{0}.{1}' "
                      "for '{1}'; the layout is now std140",
                      name, declared.type.members.front().name));
    }
  }

  /// What passes between two of the program's own stages is no concern of the application's.
  void check_ends() {
    for (const Variable* input : first_.with(Storage::input)) {
      if (input->active) check_end(*input, first_.stage != Stage::vertex);
    }
    const std::vector<const Variable*> outputs = last_.with(Storage::output);
    for (const Variable* output : outputs) {
      const bool is_bound_by_name = outputs.size() > 1 && !output->location;
      if (output->active && (last_.stage != Stage::fragment || is_bound_by_name))
        check_end(*output, last_.stage != Stage::fragment);
    }
  }

  void check_end(const Variable& variable, bool is_varying) {
    check_names(variable.name, variable.type, variable.place);
    if (!variable.location) return;
    if (!is_varying) return check_slot(variable, *variable.location, "location");
    add(variable.place,
        fmt::format("the translation drops 'location = {}' of '{}', so the stage that is left out has to "
                    "match it by name",
                    *variable.location, variable.name));
  }

  void check_lowered_builtins() {
    std::vector<std::string> names;
    std::optional<Place> first_use;
    for (const StageInterface& stage : request_.interface) {
      for (const BuiltinUse& use : stage.builtins) {
        const bool is_supplied =
            use.storage == Storage::uniform || (use.storage == Storage::input && stage.stage == Stage::vertex);
        const std::string name = fmt::format("'{}{}'", lowered_prefix, use.name.substr(3));
        if (!use.active || !is_supplied || !needs_lowering(use.name) || has(names, name)) continue;
        names.push_back(name);
        if (!first_use) first_use = use.place;
      }
    }
    if (!names.empty())
      add(first_use, fmt::format("the translation has no built-in state, so the application has to supply {}",
                                 listed(names, "and")));
  }

  void check_fixed_function() {
    if (const BuiltinUse* back = first_active(first_, "gl_BackColor gl_BackSecondaryColor")) {
      add(back->place,
          fmt::format("the translation always uses {} on back faces, as if GL_VERTEX_PROGRAM_TWO_SIDE were on",
                      back->name));
    }
    const auto is_fixed_input = [](const BuiltinUse& use) {
      return use.storage == Storage::input && is_fixed_function_builtin(use.name);
    };
    if (const BuiltinUse* input = first_.stage == Stage::fragment ? first_active(first_, is_fixed_input) : nullptr) {
      add(input->place,
          fmt::format("{} now comes from a stand-in vertex shader, without the fixed function's lighting, "
                      "texture matrices and fog; write a vertex shader",
                      input->name));
    }
    if (last_.stage < Stage::fragment) {
      add(std::nullopt,
          "the translation has a stand-in fragment shader, without the fixed function's texturing and fog; write a "
          "fragment shader");
    }
  }

  void check_conventions() {
    const BuiltinUse* size = first_active(first_, "gl_PointSize");
    if (size != nullptr && request_.program.language().is_es() && request_.language == OutputLanguage::glsl330)
      add(size->place, "desktop OpenGL ignores gl_PointSize; enable GL_PROGRAM_POINT_SIZE");
    const BuiltinUse* coordinates = first_active(last_, "gl_FragCoord");
    if (coordinates != nullptr && !is_glsl(request_.language))
      add(coordinates->place, "gl_FragCoord.y counts from the top in the translation, not from the bottom");
  }

  const TranslateRequest& request_;
  const Translation& translation_;
  const StageInterface& first_;
  const StageInterface& last_;
  Messages changes_;
};

std::optional<lex::Token> first_y_derivative(std::string_view code) {
  lex::Lexer lexer(code);
  auto token = lexer.next();
  while (token && !lists_word("dFdy dFdyFine dFdyCoarse", token->text)) token = lexer.next();
  return token;
}

}  // namespace

std::optional<Message> flipped_derivative(const ProgramText& source, const Translation& as_glsl) {
  const TranslatedStage* fragment = find_stage(as_glsl.stages, Stage::fragment);
  if (fragment == nullptr || !first_y_derivative(fragment->code)) return std::nullopt;
  Message message{Rule::translate_changed,
                  "dFdy has the opposite sign in the translation, where y counts from the top"};
  for (size_t unit = 0; unit < source.units.size() && !message.place; ++unit) {
    const auto call =
        source.units[unit].stage == Stage::fragment ? first_y_derivative(source.units[unit].text) : std::nullopt;
    if (call) message.place = make_place(unit, call->offset, call->text.size());
  }
  return message;
}

Messages list_changes(const TranslateRequest& request, const Translation& translation) {
  return ChangeList(request, translation).list();
}

}  // namespace shadertool::translate
