#include "glsl/usage.hpp"

#include <map>

#include "base/format.hpp"
#include "glsl/tree.hpp"

namespace shadertool::glsl {
namespace {

using namespace glslang;

using Selections = std::set<std::string>;

/// Follows the structs of a unit into the parameters and locals that they are copied to.
class Copies {
 public:
  void add_parameters(TIntermAggregate& definition) {
    parameters_[view(definition.getName())] = definition.getSequence().front()->getAsAggregate();
  }

  /// Null if the function's body is in another unit.
  [[nodiscard]] const TIntermSymbol* parameter(const TIntermAggregate& call, size_t index) const {
    const auto list = parameters_.find(view(call.getName()));
    if (list == parameters_.end() || index >= list->second->getSequence().size()) return nullptr;
    return list->second->getSequence()[index]->getAsSymbolNode();
  }

  void add_read(const TIntermSymbol& variable, std::string selection, const TIntermSymbol* copy) {
    reads_[variable.getId()].emplace_back(std::move(selection), copy);
  }

  /// Call it once all reads are added. A copy that nothing reads counts as read whole.
  const Selections& parts_read(const TIntermSymbol* copy) {
    static const Selections whole{""};
    const auto reads = copy == nullptr ? reads_.end() : reads_.find(copy->getId());
    if (reads == reads_.end()) return whole;
    const auto [known, is_new] = parts_.try_emplace(copy->getId(), whole);
    if (!is_new) return known->second;
    Selections parts;
    for (const auto& [selection, next] : reads->second) {
      for (const std::string& part : parts_read(next)) parts.insert(selection + part);
    }
    return known->second = parts.size() <= most_parts ? parts : whole;
  }

 private:
  static constexpr size_t most_parts = 256;

  std::map<std::string_view, const TIntermAggregate*> parameters_;
  std::map<long long, std::vector<std::pair<std::string, const TIntermSymbol*>>> reads_;
  std::map<long long, Selections> parts_;
};

class UsageCollector {
 public:
  UsageCollector(FunctionUsage& usage, Copies& copies) : usage_(usage), copies_(copies) {}

  /// `copy` is the variable that the value of `node` goes into, if it goes nowhere else.
  void visit(TIntermNode* node, bool writes = false, const TIntermSymbol* copy = nullptr) {
    TIntermBinary* binary = node->getAsBinaryNode();
    TIntermAggregate* aggregate = node->getAsAggregate();
    if (node->getAsSymbolNode() != nullptr || (binary != nullptr && is_selection(binary->getOp()))) {
      visit_access(node->getAsTyped(), writes, copy);
    } else if (aggregate != nullptr && aggregate->getOp() == EOpSequence) {
      for (TIntermNode* statement : children_of(node)) visit_statement(statement);
    } else if (binary != nullptr) {
      visit(binary->getLeft(), is_assignment(binary->getOp()));
      visit(binary->getRight());
    } else if (TIntermUnary* unary = node->getAsUnaryNode()) {
      visit(unary->getOperand(), is_increment(unary->getOp()));
    } else if (aggregate != nullptr && aggregate->getOp() != EOpParameters) {
      if (aggregate->getOp() == EOpFunctionCall && aggregate->isUserDefined()) usage_.calls.push_back(aggregate);
      if (aggregate->getOp() == EOpFtransform) add_ftransform(aggregate->getLoc());
      for (size_t i = 0; i < aggregate->getSequence().size(); ++i) {
        if (TIntermNode* child = aggregate->getSequence()[i])
          visit(child, passing_of(*aggregate, i) != EvqIn,
                passing_of(*aggregate, i) == EvqIn ? copies_.parameter(*aggregate, i) : nullptr);
      }
    } else if (aggregate == nullptr) {
      for (TIntermNode* child : children_of(node)) visit(child);
    }
  }

 private:
  void add_ftransform(const TSourceLoc& location) {
    usage_.uses.push_back({.name = "gl_ModelViewProjectionMatrix", .storage = Storage::uniform, .location = location});
    usage_.uses.push_back({.name = "gl_Vertex", .storage = Storage::input, .location = location});
  }

  void visit_statement(TIntermNode* statement) {
    const TIntermBinary* binary = statement->getAsBinaryNode();
    const TIntermSymbol* target =
        binary != nullptr && binary->getOp() == EOpAssign ? binary->getLeft()->getAsSymbolNode() : nullptr;
    if (target == nullptr || target->getQualifier().storage != EvqTemporary) return visit(statement);
    visit(binary->getRight(), false, target);
  }

  void visit_access(TIntermTyped* node, bool writes, const TIntermSymbol* copy) {
    if (!node->isStruct()) copy = nullptr;
    std::string selection;
    const TType* member = nullptr;
    for (TIntermBinary* step = node->getAsBinaryNode(); step != nullptr && is_selection(step->getOp());
         step = node->getAsBinaryNode()) {
      node = step->getLeft();
      if (step->getOp() == EOpIndexIndirect) visit(step->getRight());
      if (step->getOp() == EOpIndexDirectStruct) {
        member = (*node->getType().getStruct())[constant_index(*step)].type;
        selection.insert(0, fmt::format(".{}", view(member->getFieldName())));
      } else if (node->isArray()) {
        selection.insert(0, step->getOp() == EOpIndexDirect ? fmt::format("[{}]", constant_index(*step)) : "[]");
      }
    }
    const TIntermSymbol* symbol = node->getAsSymbolNode();
    if (symbol == nullptr) return visit(node);

    std::string_view name = view(symbol->getName());
    if (symbol->getBasicType() == EbtBlock && !name.starts_with("gl_")) name = view(symbol->getType().getTypeName());
    const bool is_builtin_member = name == "gl_PerVertex" && member != nullptr;
    if (is_builtin_member) {
      name = view(member->getFieldName());
      selection.erase(0, name.size() + 1);
    }
    const Storage storage = storage_of(symbol->getQualifier());
    if (storage != Storage::global || name.starts_with("gl_")) {
      usage_.uses.push_back({name, storage, std::move(selection), writes, symbol->getQualifier().invariant,
                             is_builtin_member ? member->isArray() : symbol->isArray(), symbol->getLoc(), copy});
    } else if (symbol->isStruct()) {
      copies_.add_read(*symbol, std::move(selection), copy);
    }
  }

  FunctionUsage& usage_;
  Copies& copies_;
};

}  // namespace

std::vector<FunctionUsage> collect_usage(const ParsedUnit& unit) {
  std::vector<FunctionUsage> functions{{&unit}};
  Copies copies;
  for (TIntermNode* node : unit.top_level()) {
    if (TIntermAggregate* definition = as_aggregate(node, EOpFunction)) copies.add_parameters(*definition);
  }
  for (TIntermNode* node : unit.top_level()) {
    TIntermAggregate* definition = as_aggregate(node, EOpFunction);
    UsageCollector(definition != nullptr ? functions.emplace_back(FunctionUsage{&unit, definition}) : functions.front(),
                   copies)
        .visit(node);
  }
  for (FunctionUsage& function : functions) {
    for (Use& use : function.uses) {
      if (use.copy != nullptr) use.parts_read = copies.parts_read(use.copy);
    }
  }
  return functions;
}

Storage storage_of(const TQualifier& qualifier) {
  if (qualifier.storage == EvqUniform) return Storage::uniform;
  if (qualifier.storage == EvqBuffer) return Storage::buffer;
  if (qualifier.isPipeInput()) return Storage::input;
  return qualifier.isPipeOutput() ? Storage::output : Storage::global;
}

}  // namespace shadertool::glsl
