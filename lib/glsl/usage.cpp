#include "glsl/usage.hpp"

#include <fmt/core.h>

#include "glsl/tree.hpp"

namespace shadertool::glsl {
namespace {

using namespace glslang;

class UsageCollector {
 public:
  explicit UsageCollector(FunctionUsage& usage) : usage_(usage) {}

  void visit(TIntermNode* node, bool writes = false) {
    TIntermBinary* binary = node->getAsBinaryNode();
    TIntermAggregate* aggregate = node->getAsAggregate();
    if (node->getAsSymbolNode() != nullptr || (binary != nullptr && is_selection(binary->getOp()))) {
      visit_access(node->getAsTyped(), writes);
    } else if (binary != nullptr) {
      visit(binary->getLeft(), is_assignment(binary->getOp()));
      visit(binary->getRight());
    } else if (TIntermUnary* unary = node->getAsUnaryNode()) {
      visit(unary->getOperand(), is_increment(unary->getOp()));
    } else if (aggregate != nullptr) {
      if (aggregate->getOp() == EOpFunctionCall && aggregate->isUserDefined()) usage_.calls.push_back(aggregate);
      if (aggregate->getOp() == EOpFtransform) add_ftransform(aggregate->getLoc());
      for (size_t i = 0; i < aggregate->getSequence().size(); ++i) {
        if (TIntermNode* child = aggregate->getSequence()[i]) visit(child, passing_of(*aggregate, i) != EvqIn);
      }
    } else {
      for (TIntermNode* child : children_of(node)) visit(child);
    }
  }

 private:
  void add_ftransform(const TSourceLoc& location) {
    usage_.uses.push_back({.name = "gl_ModelViewProjectionMatrix", .storage = Storage::uniform, .location = location});
    usage_.uses.push_back({.name = "gl_Vertex", .storage = Storage::input, .location = location});
  }

  void visit_access(TIntermTyped* node, bool writes) {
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
    if (storage != Storage::global || name.starts_with("gl_"))
      usage_.uses.push_back({name, storage, std::move(selection), writes, symbol->getQualifier().invariant,
                             is_builtin_member ? member->isArray() : symbol->isArray(), symbol->getLoc()});
  }

  FunctionUsage& usage_;
};

}  // namespace

std::vector<FunctionUsage> collect_usage(const ParsedUnit& unit) {
  std::vector<FunctionUsage> functions{{&unit}};
  for (TIntermNode* node : unit.top_level()) {
    TIntermAggregate* definition = as_aggregate(node, EOpFunction);
    UsageCollector(definition != nullptr ? functions.emplace_back(FunctionUsage{&unit, definition}) : functions.front())
        .visit(node);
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
