
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "glsl/lint/lints.hpp"
#include "glsl/lint/parts.hpp"

namespace shadertool::glsl {
namespace {

using namespace glslang;
using Id = long long;

/// What is known of one variable at one point.
struct Knowledge {
  Parts written = 0;
  /// Written on one side of one earlier `if`, and nowhere else.
  Parts sometimes = 0;
  /// Not known to be written, but the code here runs under a condition that may well imply it.
  Parts excused = 0;
};

using Writes = std::map<Id, Parts>;

const Writes no_writes;

/// What is known at one point. A branch or a loop holds only what it changes, and looks up the rest outside.
class State {
 public:
  State() = default;
  /// For code that runs under a condition. `repeated` is what an earlier round of a loop around it may have written.
  /// Both must outlive it.
  State(const State& outer, const Writes& repeated)
      : reachable(outer.reachable), outer_(&outer), repeated_(&repeated) {}

  [[nodiscard]] Knowledge get(Id id) const {
    if (const auto own = changed_.find(id); own != changed_.end()) return own->second;
    if (outer_ == nullptr) return {};
    Knowledge known = outer_->get(id);
    known.excused |= std::exchange(known.sometimes, 0);
    if (const auto earlier = repeated_->find(id); earlier != repeated_->end()) known.excused |= earlier->second;
    return known;
  }

  void set(Id id, Knowledge known) {
    changed_[id] = known;
    if (known.sometimes != 0) unsure_.insert(id);
  }

  void add_written(Id id, Parts parts) {
    Knowledge known = get(id);
    known.written |= parts;
    known.sometimes &= ~known.written;
    set(id, known);
  }

  /// Takes what is written only sometimes to be written.
  void give_benefit_of_doubt() {
    for (const Id id : std::exchange(unsure_, {})) add_written(id, get(id).sometimes);
  }

  [[nodiscard]] const std::map<Id, Knowledge>& changed() const { return changed_; }

  bool reachable = true;

 private:
  const State* outer_ = nullptr;
  const Writes* repeated_ = nullptr;
  std::map<Id, Knowledge> changed_;
  std::set<Id> unsure_;
};

/// The mangled names of the functions that never return, since they end in `discard`.
std::set<std::string_view> discarding_functions(const ParsedUnit& unit) {
  std::set<std::string_view> names;
  for (TIntermNode* node : unit.top_level()) {
    const TIntermAggregate* definition = as_aggregate(node, EOpFunction);
    if (definition == nullptr || definition->getBasicType() != EbtVoid) continue;
    const std::vector<TIntermNode*> body = children_of(definition->getSequence().back());
    const TIntermBranch* last = body.empty() ? nullptr : body.back()->getAsBranchNode();
    if (last != nullptr && last->getFlowOp() == EOpKill) names.insert(view(definition->getName()));
  }
  return names;
}

bool mentions(TIntermNode* node, Id variable) {
  if (const TIntermSymbol* symbol = node->getAsSymbolNode()) return symbol->getId() == variable;
  return std::ranges::any_of(children_of(node), [&](TIntermNode* child) { return mentions(child, variable); });
}

/// The parts that get a value anywhere below `node`. An update such as `s += x` or `s = s + x` gives none.
void collect_writes(TIntermNode* node, Writes& writes) {
  const std::vector<TIntermNode*> children = children_of(node);
  for (size_t i = 0; i < children.size(); ++i) {
    collect_writes(children[i], writes);
    const bool assigns = i == 0 && node->getAsBinaryNode() != nullptr && node->getAsBinaryNode()->getOp() == EOpAssign;
    const bool passes_out = node->getAsAggregate() != nullptr && passing_of(*node->getAsAggregate(), i) != EvqIn;
    const Access access = assigns || passes_out ? access_of(children[i]->getAsTyped()) : Access{};
    if (access.local == nullptr) continue;
    const bool is_update =
        assigns && children[0]->getAsSymbolNode() != nullptr && mentions(children[1], access.local->getId());
    if (!is_update) writes[access.local->getId()] |= access.parts;
  }
}

/// Walks a function in the order in which it runs. A loop is taken to run at least once.
class Flow {
 public:
  Flow(const ParsedUnit& unit, const std::set<std::string_view>& discarding, Messages& messages)
      : unit_(unit), discarding_(discarding), messages_(messages) {}

  void visit(TIntermNode* node) {
    if (node == nullptr) return;
    TIntermBinary* binary = node->getAsBinaryNode();
    if (node->getAsSymbolNode() != nullptr || (binary != nullptr && is_selection(binary->getOp()))) {
      visit_indices(node->getAsTyped());
      read(access_of(node->getAsTyped()), node->getAsTyped());
    } else if (binary != nullptr) {
      visit_binary(*binary);
    } else if (TIntermAggregate* aggregate = node->getAsAggregate()) {
      visit_aggregate(*aggregate);
    } else if (const TIntermSelection* choice = node->getAsSelectionNode()) {
      visit_choice(choice->getCondition(), choice->getTrueBlock(), choice->getFalseBlock());
    } else if (node->getAsLoopNode() != nullptr || node->getAsSwitchNode() != nullptr) {
      visit_repetition(node);
    } else if (const TIntermBranch* branch = node->getAsBranchNode()) {
      visit(branch->getExpression());
      state_.reachable =
          branch->getFlowOp() == EOpCase || branch->getFlowOp() == EOpDefault || branch->getFlowOp() == EOpDemote;
    } else if (TIntermUnary* unary = node->getAsUnaryNode(); unary != nullptr && unary->getOp() != EOpArrayLength) {
      visit(unary->getOperand());
    }
  }

 private:
  void visit_indices(TIntermTyped* node) {
    for (; node->getAsBinaryNode() != nullptr && is_selection(node->getAsBinaryNode()->getOp());
         node = node->getAsBinaryNode()->getLeft()) {
      if (node->getAsBinaryNode()->getOp() == EOpIndexIndirect) visit(node->getAsBinaryNode()->getRight());
    }
    if (node->getAsSymbolNode() == nullptr) visit(node);
  }

  void read(Access access, const TIntermTyped* expression) {
    if (access.local == nullptr || !state_.reachable) return;
    const Knowledge known = state_.get(access.local->getId());
    const Parts missing = access.parts & ~(known.written | known.excused);
    // Handing on a struct or a matrix that is only partly filled is common, and mostly harmless.
    const bool needs_all =
        access.exact && !(expression == access.local && (access.local->isStruct() || access.local->isMatrix()));
    const bool is_fault = needs_all ? missing != 0 : missing == access.parts;
    if (!is_fault || !told_.insert(access.local->getId()).second) return;
    const bool on_some_paths = (missing & ~known.sometimes) == 0;
    const std::string subject = describe_parts(*access.local, missing, missing == Parts{8});
    messages_.push_back({Rule::uninitialized_read,
                         fmt::format("'{}' is read {}", subject,
                                     on_some_paths ? "here, but written on only one branch" : "before it is written"),
                         unit_.place(access.local->getLoc(), view(access.local->getName()))});
  }

  void write(TIntermTyped* target) {
    const Access access = access_of(target);
    if (access.local != nullptr) state_.add_written(access.local->getId(), access.parts);
  }

  void visit_binary(TIntermBinary& node) {
    if (node.getOp() == EOpLogicalAnd) return visit_choice(node.getLeft(), node.getRight(), nullptr);
    if (node.getOp() == EOpLogicalOr) return visit_choice(node.getLeft(), nullptr, node.getRight());
    if (!is_assignment(node.getOp())) {
      visit(node.getLeft());
      return visit(node.getRight());
    }
    visit(node.getRight());
    visit_indices(node.getLeft());
    if (node.getOp() == EOpAssign) return write(node.getLeft());
    // Updating all of a vector that is partly filled leaves the rest as undefined as it was.
    Access updated = access_of(node.getLeft());
    updated.exact = false;
    read(updated, node.getLeft());
  }

  void visit_aggregate(TIntermAggregate& node) {
    if (node.getOp() == EOpParameters) return;
    const bool is_call = node.getOp() == EOpFunctionCall && node.isUserDefined();
    const std::vector<TIntermNode*> children = children_of(&node);
    if (node.isConstructor() && !children.empty() && children.back()->getAsSymbolNode() != nullptr &&
        !node.isStruct() && !node.isArray()) {
      return visit_constructor(node, children);
    }
    for (size_t i = 0; i < children.size(); ++i) {
      if (passing_of(node, i) == EvqIn && is_call && children[i]->getAsSymbolNode() != nullptr) {
        // The function may read only the components that are filled.
        Access handed = access_of(children[i]->getAsTyped());
        handed.exact = false;
        read(handed, children[i]->getAsTyped());
      } else if (passing_of(node, i) == EvqIn) {
        visit(children[i]);
      } else {
        visit_indices(children[i]->getAsTyped());
      }
    }
    for (size_t i = 0; i < children.size(); ++i) {
      if (passing_of(node, i) != EvqIn) write(children[i]->getAsTyped());
    }
    if (is_call && discarding_.contains(view(node.getName()))) state_.reachable = false;
  }

  /// `vec3(c)` takes only the components that it has room for.
  void visit_constructor(const TIntermAggregate& node, const std::vector<TIntermNode*>& arguments) {
    int room = node.getType().computeNumComponents();
    for (size_t i = 0; i + 1 < arguments.size(); ++i) {
      visit(arguments[i]);
      room -= arguments[i]->getAsTyped()->getType().computeNumComponents();
    }
    TIntermTyped* last = arguments.back()->getAsTyped();
    Access access = access_of(last);
    if (last->isVector()) access.parts &= (Parts{1} << std::clamp(room, 1, 4)) - 1;
    read(access, last);
  }

  /// The state at the end of code that runs only under some condition.
  State after_branch(const State& before, TIntermNode* branch) {
    state_ = State(before, *loop_writes_);
    visit(branch);
    return std::move(state_);
  }

  void visit_choice(TIntermTyped* condition, TIntermNode* if_true, TIntermNode* if_false) {
    if (const TIntermConstantUnion* constant = condition->getAsConstantUnion())
      return visit(as_number(constant->getConstArray()[0]) != 0 ? if_true : if_false);
    visit(condition);
    State result = std::move(state_);
    std::array sides{after_branch(result, if_true), after_branch(result, if_false)};
    const bool one_leaves = sides[0].reachable != sides[1].reachable;
    // The exit may be just what skips the paths without a value.
    if (one_leaves) result.give_benefit_of_doubt();
    std::map<Id, std::array<Parts, 2>> changes;
    for (size_t side = 0; side < sides.size(); ++side) {
      for (const auto& [id, known] : sides.at(side).changed()) changes[id].at(side) = known.written | known.sometimes;
    }
    for (const auto& [id, parts] : changes) {
      const auto [first, second] = parts;
      if (one_leaves) {
        // In a loop, the side that leaves comes round again.
        result.add_written(id, (sides[0].reachable ? first : second) | (loop_writes_->empty() ? 0 : first | second));
        continue;
      }
      // Two conditional writes, as in a chain of `else if`, are taken to cover all cases between them.
      Knowledge known = result.get(id);
      known.written |= (first & second) | ((first | second) & known.sometimes);
      known.sometimes = (known.sometimes | first | second) & ~known.written;
      result.set(id, known);
    }
    result.reachable = sides[0].reachable || sides[1].reachable;
    state_ = std::move(result);
  }

  /// A loop or a switch. Whatever it writes anywhere counts as written after it.
  void visit_repetition(TIntermNode* node) {
    Writes writes;
    collect_writes(node, writes);
    const Writes& outer = *loop_writes_;
    Writes with_outer = outer;
    loop_writes_ = &with_outer;
    State result = std::move(state_);
    state_ = State(result, outer);
    for (const auto& [id, parts] : writes) with_outer[id] |= parts;
    if (const TIntermLoop* loop = node->getAsLoopNode()) {
      if (loop->testFirst()) visit(loop->getTest());
      visit(loop->getBody());
      visit(loop->getTerminal());
      if (!loop->testFirst()) visit(loop->getTest());
    } else {
      for (TIntermNode* child : children_of(node)) visit(child);
    }
    loop_writes_ = &outer;
    for (const auto& [id, parts] : writes) result.add_written(id, parts);
    state_ = std::move(result);
  }

  const ParsedUnit& unit_;
  const std::set<std::string_view>& discarding_;
  Messages& messages_;
  State state_;
  /// What the enclosing loops write, and an earlier round may therefore have written.
  const Writes* loop_writes_ = &no_writes;
  std::set<Id> told_;
};

}  // namespace

void lint_uninitialized(const ParsedUnit& unit, Messages& messages) {
  const std::set<std::string_view> discarding = discarding_functions(unit);
  for (TIntermNode* node : unit.top_level()) {
    if (as_aggregate(node, EOpFunction) != nullptr) Flow(unit, discarding, messages).visit(node);
  }
}

}  // namespace shadertool::glsl
