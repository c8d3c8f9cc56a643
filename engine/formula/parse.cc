#include "engine/formula/parse.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/names.h"

namespace arbiter::engine {
namespace {

using Kind = Syntax::Kind;

enum Precedence : uint8_t { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign };

struct Infix {
  std::string_view text;
  Precedence precedence;
};

// An operator is listed before any operator that is a prefix of it.
constexpr auto kInfixes = std::to_array<Infix>({
    {"or", kOr},
    {"and", kAnd},
    {"==", kComparison},
    {"!=", kComparison},
    {"<=", kComparison},
    {">=", kComparison},
    {"<", kComparison},
    {">", kComparison},
    {"+", kSum},
    {"-", kSum},
    {"*", kProduct},
    {"/", kProduct},
    {"%", kProduct},
});

constexpr auto kUnitSeconds = std::to_array<std::pair<std::string_view, double>>(
    {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});

// What people bring from other languages, and what to write instead.
constexpr auto kForeignSyntaxHints = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"&&", "write \"and\""},
    {"||", "write \"or\""},
    {"!", "write \"not\""},
    {"=", "write \"==\""},
    {"^", "write pow(a, b)"},
    {"?", "write if(test, a, b)"},
    {",", "a number has a decimal point and no separators"},
});

// Precedence climbing. After the first error the rest of the text is dropped, so every loop ends.
class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  std::variant<Syntax, FormulaError> Parse() {
    Syntax root = Expression(kOr);
    if (!Rest().empty()) Unexpected("an operator");
    if (error_) return *std::move(error_);
    return root;
  }

 private:
  Syntax Expression(int loosest) {
    if (++depth_ > kMaxFormulaDepth) return TooDeep();
    Syntax left = Prefixed();
    while (const Infix* infix = TakeInfix(loosest)) {
      const size_t offset = at_ - infix->text.size();
      Syntax right = Expression(infix->precedence + 1);
      left =
          Join({.kind = Kind::kOperator, .offset = offset, .text = infix->text}, std::move(left));
      left = Join(std::move(left), std::move(right));
    }
    --depth_;
    return left;
  }

  Syntax Prefixed() {
    for (const Infix prefix : {Infix{"not", kNot}, Infix{"-", kSign}, Infix{"+", kSign}}) {
      if (!Take(prefix.text)) continue;
      const size_t offset = at_ - prefix.text.size();
      return Join({.kind = Kind::kOperator, .offset = offset, .text = prefix.text},
                  Expression(prefix.precedence));
    }
    Syntax syntax = Primary();
    while (true) {
      if (Take(".")) {
        Syntax member{.kind = Kind::kMember, .offset = at_, .text = Word()};
        if (member.text.empty()) Unexpected("a name");
        syntax = Join(std::move(member), std::move(syntax));
      } else if (Take("(")) {
        syntax = Arguments(std::move(syntax));
      } else {
        return syntax;
      }
    }
  }

  Syntax Arguments(Syntax callee) {
    const size_t offset = callee.offset;
    Syntax call = Join({.kind = Kind::kCall, .offset = offset}, std::move(callee));
    if (Take(")")) return call;
    do {
      call = Join(std::move(call), Expression(kOr));
    } while (Take(","));
    if (!Take(")")) Unexpected("\")\"");
    return call;
  }

  Syntax Primary() {
    if (Take("(")) {
      Syntax inner = Expression(kOr);
      if (!Take(")")) Unexpected("\")\"");
      return inner;
    }
    const std::string_view rest = Rest();
    if (rest.starts_with('"') || rest.starts_with('\'')) return String();
    if (rest.starts_with('.') || (!rest.empty() && absl::ascii_isdigit(rest.front())))
      return Number();
    Syntax name{.kind = Kind::kName, .offset = at_, .text = Word()};
    if (name.text.empty()) Unexpected("a value");
    return name;
  }

  Syntax String() {
    const size_t open = at_;
    const size_t close = text_.find(text_[open], open + 1);
    if (close == std::string_view::npos) return Fail(open, "this quote is not closed");
    at_ = close + 1;
    return {
        .kind = Kind::kString, .offset = open, .text = text_.substr(open + 1, close - open - 1)};
  }

  Syntax Number() {
    Syntax number{.offset = at_};
    const auto [end, error] =
        std::from_chars(text_.data() + at_, text_.data() + text_.size(), number.number);
    if (error == std::errc::result_out_of_range) return Fail(at_, "this number is out of range");
    if (error != std::errc()) return Unexpected("a value");
    at_ = static_cast<size_t>(end - text_.data());
    const bool glued = at_ < text_.size() && IsWordByte(text_[at_]);
    for (const auto& [unit, seconds] : kUnitSeconds) {
      if (Take(unit))
        return {.kind = Kind::kTime, .offset = number.offset, .number = number.number * seconds};
    }
    if (!glued) return number;
    const size_t offset = at_;
    return Fail(offset, absl::StrCat("unknown unit ", Quoted(Word()),
                                     "; a time takes one of ms, s, m, h, d"));
  }

  Syntax Join(Syntax parent, Syntax operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > kMaxFormulaDepth) return TooDeep();
    parent.operands.push_back(std::move(operand));
    return parent;
  }

  // What is left, after skipping spaces.
  std::string_view Rest() {
    while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
    return text_.substr(at_);
  }

  std::string_view Word() {
    const size_t start = at_;
    while (at_ < text_.size() && IsWordByte(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  bool Take(std::string_view token) {
    const std::string_view rest = Rest();
    if (!rest.starts_with(token)) return false;
    if (IsWordByte(token.back()) && rest.size() > token.size() && IsWordByte(rest[token.size()]))
      return false;
    at_ += token.size();
    return true;
  }

  const Infix* TakeInfix(int loosest) {
    for (const Infix& infix : kInfixes) {
      if (infix.precedence >= loosest && Take(infix.text)) return &infix;
    }
    return nullptr;
  }

  Syntax Unexpected(std::string_view wanted) {
    const std::string_view rest = Rest();
    std::string message = absl::StrCat("expected ", wanted, ", but found ",
                                       rest.empty() ? "the end of the formula" : Quoted(rest));
    for (const auto& [habit, advice] : kForeignSyntaxHints) {
      if (rest.starts_with(habit)) absl::StrAppend(&message, "; ", advice);
    }
    return Fail(at_, std::move(message));
  }

  Syntax TooDeep() {
    return Fail(at_,
                absl::StrCat("the formula is more than ", kMaxFormulaDepth, " operations deep"));
  }

  Syntax Fail(size_t offset, std::string message) {
    if (!error_) error_ = FormulaError{offset, std::move(message)};
    at_ = text_.size();
    return {};
  }

  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
  std::optional<FormulaError> error_;
};

}  // namespace

std::string ShapeOf(const Syntax& syntax) {
  std::string shape = absl::StrFormat("(%d %a %s", static_cast<int>(syntax.kind), syntax.number,
                                      syntax.kind < Syntax::Kind::kString ? "" : syntax.text);
  for (const Syntax& operand : syntax.operands) shape += ShapeOf(operand);
  return shape + ")";
}

std::variant<Syntax, FormulaError> ParseFormula(std::string_view text) {
  if (text.size() > kMaxFormulaBytes) {
    return FormulaError{0, absl::StrCat("a formula may have at most ", kMaxFormulaBytes, " bytes")};
  }
  return Parser(text).Parse();
}

}  // namespace arbiter::engine
