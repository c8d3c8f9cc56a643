// Turns the text of a formula into a tree, without looking up any name.

#ifndef ARBITER_ENGINE_FORMULA_PARSE_H_
#define ARBITER_ENGINE_FORMULA_PARSE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace arbiter::engine {

inline constexpr size_t kMaxFormulaBytes = 8192;
inline constexpr int kMaxFormulaDepth = 200;

struct FormulaError {
  size_t offset = 0;
  std::string message;
};

struct Syntax {
  enum class Kind : uint8_t {
    kNumber,    // `number`
    kTime,      // `number` seconds, written with a unit
    kString,    // `text`
    kName,      // `text`
    kMember,    // operands[0].`text`
    kCall,      // operands[0](the other operands)
    kOperator,  // `text` on one or two operands
  };

  Kind kind = Kind::kNumber;
  size_t offset = 0;
  double number = 0;
  std::string_view text;
  std::vector<Syntax> operands;
  int height = 1;
};

// Text that is equal for two trees if they differ only in spacing and brackets.
std::string ShapeOf(const Syntax& syntax);

// The tree refers to `text`.
std::variant<Syntax, FormulaError> ParseFormula(std::string_view text);

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_FORMULA_PARSE_H_
