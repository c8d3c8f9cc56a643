#include "engine/compiler/yaml/document.h"

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/lines.h"
#include "common/names.h"
#include "engine/compiler/yaml/plain_text.h"
#include "engine/compiler/yaml/yaml_pitfalls.h"
#include "utf8_validity.h"
#include "yaml-cpp/depthguard.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/parser.h"

namespace arbiter::engine {
namespace {

using Kind = Node::Kind;

constexpr const char* kUnclosedQuote = "this quote is never closed";

size_t OffsetOf(const YAML::Mark& mark, std::string_view text) {
  return std::min<size_t>(std::max(mark.pos, 0), text.size());
}

// Builds the tree from yaml-cpp's events, because its own tree hides duplicate keys. Like yaml-cpp,
// it gives up by throwing; Document::Parse catches both.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view file, std::string_view text, std::deque<Node>& nodes,
              Diagnostics& diagnostics)
      : file_(file), text_(text), nodes_(nodes), diagnostics_(diagnostics) {}

  // yaml-cpp counts bytes, and editors count characters. On a very long line, bytes will do.
  Location Locate(const YAML::Mark& mark) const {
    int column = mark.column;
    if (column > 0 && column <= std::min(mark.pos, 1000) &&
        std::cmp_less_equal(mark.pos, text_.size())) {
      column = CountCharacters(text_.substr(mark.pos - column, column));
    }
    return {file_, mark.line + 1, column + 1};
  }

  size_t values() const { return values_; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {
    for (const auto& [anchor, unused] : unused_anchors_)
      ReportUnusedAnchor(unused.name, unused.where, diagnostics_);
  }

  void OnAnchor(const YAML::Mark&, const std::string& name) override { last_anchor_ = name; }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // A closing `---` makes a second document with nothing in it, and loses nothing.
    if (open_.empty() && !nodes_.empty()) return;
    if (anchor != YAML::NullAnchor) unused_anchors_[anchor] = {last_anchor_, Locate(mark)};
    Finish({&Add(Kind::kNothing, mark)}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    // yaml-cpp turns the escapes \_ and \N into bytes that no stored record could hold.
    if (!utf8_range::IsStructurallyValid(value))
      throw YAML::ParserException(mark, "this text is not valid Unicode; check its \\ escapes");
    if (!diagnostics_.stored() && HasUnclosedQuote(text_, OffsetOf(mark, text_)))
      throw YAML::ParserException(mark, kUnclosedQuote);
    Node& node = Add(Kind::kScalar, mark);
    node.text = value;
    const std::string_view written = text_.substr(OffsetOf(mark, text_));
    if (written.starts_with(value)) {
      node.where.text_shift = 0;
    } else if (!written.empty() && written.substr(1).starts_with(value)) {
      node.where.text_shift = 1;
    }
    CheckTag(tag, written, node.where, diagnostics_);
    if (tag == "?") {
      CheckNotSplitByComma(node);
      CheckNotCutByComment(value, written, node.where, diagnostics_);
    }
    if (anchor != YAML::NullAnchor) unused_anchors_[anchor] = {last_anchor_, node.where};
    // Weighing long text as many values also bounds the bytes that aliases expand to.
    Finish({&node, 1 + value.size() / 64}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto named = anchors_.find(anchor);
    if (named == anchors_.end()) throw YAML::ParserException(mark, "this alias contains itself");
    unused_anchors_.erase(anchor);
    last_mark_ = mark;
    Finish(named->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Kind::kList, mark, tag, anchor, style);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Kind::kMapping, mark, tag, anchor, style);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct Subtree {
    const Node* node = nullptr;
    size_t weight = 1;
    size_t height = 1;
  };

  struct Anchor {
    std::string name;
    Location where;
  };

  struct Collection {
    Node* node;
    YAML::anchor_t anchor;
    bool in_brackets;
    Subtree size;
    std::vector<const Node*> children;
    bool split_by_comma = false;
  };

  Node& Add(Kind kind, const YAML::Mark& mark) {
    if (open_.empty() && !nodes_.empty()) {
      throw YAML::ParserException(mark, "a second document starts here; give it its own file");
    }
    last_mark_ = mark;
    return nodes_.emplace_back(Node{.kind = kind, .where = Locate(mark)});
  }

  void Open(Kind kind, const YAML::Mark& mark, std::string_view tag, YAML::anchor_t anchor,
            YAML::EmitterStyle::value style) {
    Node& node = Add(kind, mark);
    CheckTag(tag, text_.substr(OffsetOf(mark, text_)), node.where, diagnostics_);
    open_.push_back({&node, anchor, style == YAML::EmitterStyle::Flow, {&node}});
  }

  void Close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    if (closed.split_by_comma) {
      // The comma-split fragments would only cause further errors.
      closed.node->kind = Kind::kNothing;
      closed.node->reported = true;
    } else if (closed.node->kind == Kind::kList) {
      closed.node->items = std::move(closed.children);
    } else {
      closed.node->entries = Pair(closed.children);
    }
    Finish(closed.size, closed.anchor);
  }

  void Finish(Subtree subtree, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = subtree;
    if (open_.empty()) {
      values_ = subtree.weight;
      return;
    }
    Collection& parent = open_.back();
    parent.children.push_back(subtree.node);
    parent.size.weight += subtree.weight;
    parent.size.height = std::max(parent.size.height, subtree.height + 1);
    if (parent.size.weight > Document::kMaxValues) {
      throw YAML::ParserException(last_mark_,
                                  absl::StrCat("the file has more than ", Document::kMaxValues,
                                               " values, counting what aliases repeat"));
    }
    if (parent.size.height > Document::kMaxDepth) {
      throw YAML::ParserException(last_mark_,
                                  absl::StrCat("nested more than ", Document::kMaxDepth, " deep"));
    }
  }

  void CheckNotSplitByComma(const Node& scalar) {
    if (open_.empty() || !open_.back().in_brackets) return;
    if (std::ranges::count(scalar.text, '(') <= std::ranges::count(scalar.text, ')')) return;
    if (std::exchange(open_.back().split_by_comma, true)) return;
    diagnostics_.Error(scalar.where, absl::StrCat(Quoted(scalar.text),
                                                  " has no closing bracket; inside {} or [], ",
                                                  "a formula with a comma needs quotes"));
  }

  // Pairs keys and values into entries. Entries merged by `<<` come last, unless overridden.
  std::vector<Node::Entry> Pair(const std::vector<const Node*>& children) {
    std::vector<Node::Entry> entries;
    std::vector<const Node*> merged;
    absl::flat_hash_map<std::string_view, const Node*> seen;
    for (size_t i = 0; i + 1 < children.size(); i += 2) {
      const Node* key = children[i];
      const Node* value = children[i + 1];
      if (key->kind != Kind::kScalar) {
        diagnostics_.Error(key->where, "a key must be text; put it in quotes");
      } else if (const auto [first, is_new] = seen.try_emplace(key->text, key); !is_new) {
        diagnostics_.Error(
            key->where, absl::StrCat("duplicate key ", Quoted(key->text), "; the first is on line ",
                                     first->second->where.line));
      } else if (key->text == "<<") {
        merged = value->kind == Kind::kList ? value->items : std::vector{value};
      } else {
        entries.push_back({key, value});
      }
    }
    for (const Node* mapping : merged) {
      if (mapping->kind != Kind::kMapping) diagnostics_.Error(mapping->where, "<< takes mappings");
      for (const Node::Entry& entry : mapping->entries) {
        if (seen.try_emplace(entry.key->text, entry.key).second) entries.push_back(entry);
      }
    }
    return entries;
  }

  std::string_view file_;
  std::string_view text_;
  std::deque<Node>& nodes_;
  Diagnostics& diagnostics_;
  std::vector<Collection> open_;
  absl::flat_hash_map<YAML::anchor_t, Subtree> anchors_;
  // Only anchors on scalars, where an anchor may really be a formula's first word.
  absl::flat_hash_map<YAML::anchor_t, Anchor> unused_anchors_;
  std::string last_anchor_;
  YAML::Mark last_mark_;
  size_t values_ = 0;
};

// yaml-cpp's messages name the symptom. This adds the usual cause, if the line shows it.
std::string Explain(const YAML::Exception& error, std::string_view text) {
  const size_t at = OffsetOf(error.mark, text);
  const size_t start = at - std::min<size_t>(std::max(error.mark.column, 0), at);
  const std::string_view line = text.substr(start, text.find('\n', at) - start);
  if (absl::StrContains(line.substr(0, line.find_first_not_of(" \t")), '\t')) {
    return "YAML does not allow tabs for indentation; use spaces";
  }
  if (HasUnclosedQuote(text, at)) return kUnclosedQuote;
  std::string message = error.msg;
  if (const size_t space = text.find("\u00A0"); space != std::string_view::npos) {
    absl::StrAppend(&message, "; line ", 1 + std::ranges::count(text.substr(0, space), '\n'),
                    " has a no-break space, which YAML does not take for a space");
  } else if (error.msg == YAML::ErrorMsg::MAP_VALUE || error.msg == YAML::ErrorMsg::END_OF_MAP) {
    absl::StrAppend(&message, "; check the indentation here, and the colon on the line before");
  } else if (absl::StrContains(message, "anchor") || absl::StrContains(message, "alias") ||
             error.msg == YAML::ErrorMsg::CHAR_IN_BLOCK ||
             error.msg == YAML::ErrorMsg::UNKNOWN_TOKEN) {
    absl::StrAppend(&message, "; a value that starts with one of & * | > % @ ` needs quotes");
  } else if (absl::StrContains(message, "tag")) {
    absl::StrAppend(&message, R"(; YAML takes a leading "!" for a tag. In a formula, write "not")");
  }
  return message;
}

// JSON escapes a character past U+FFFF in two halves, which yaml-cpp takes only as one.
std::string JoinSurrogates(std::string_view json) {
  const auto half_at = [json](size_t at, uint32_t first) -> std::optional<uint32_t> {
    uint32_t unit = 0;
    const bool is_half = at + 6 <= json.size() && json.substr(at, 2) == "\\u" &&
                         absl::SimpleHexAtoi(json.substr(at + 2, 4), &unit) &&
                         (unit & 0xFC00U) == first;
    return is_half ? std::optional(unit - first) : std::nullopt;
  };
  std::string joined;
  for (size_t at = 0; at < json.size();) {
    const std::optional<uint32_t> high = half_at(at, 0xD800);
    const std::optional<uint32_t> low = high ? half_at(at + 6, 0xDC00) : std::nullopt;
    if (high && low) {
      absl::StrAppend(&joined, "\\U", absl::Hex(0x10000 + (*high << 10U) + *low, absl::kZeroPad8));
      at += 12;
    } else {
      const size_t length = json[at] == '\\' ? 2 : 1;
      joined += json.substr(at, length);
      at += length;
    }
  }
  return joined;
}

}  // namespace

const Node* Node::Find(std::string_view key) const {
  for (const Entry& entry : entries) {
    if (entry.key->text == key) return entry.value;
  }
  return nullptr;
}

std::unique_ptr<Document> Document::Parse(std::string_view file, std::string_view text,
                                          Diagnostics& diagnostics) {
  std::string lines = PlainLines(text);
  if (!CheckPlainText(file, lines, diagnostics)) return nullptr;
  if (absl::EndsWithIgnoreCase(file, ".json")) lines = JoinSurrogates(lines);
  text = lines;
  auto document = std::make_unique<Document>();
  TreeBuilder builder(file, text, document->nodes_, diagnostics);
  try {
    std::istringstream stream(lines);
    YAML::Parser parser(stream);
    // yaml-cpp answers some stray characters with empty documents for ever, so count them.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents < 2) continue;
      diagnostics.Error({file}, "has more than one document, or a stray character after the first");
      return nullptr;
    }
  } catch (const YAML::DeepRecursion& error) {
    diagnostics.Error(builder.Locate(error.mark),
                      absl::StrCat("nested more than ", kMaxDepth, " deep"));
    return nullptr;
  } catch (const YAML::Exception& error) {
    // yaml-cpp reports this error at the end of the file. Given a final line break, it reports the
    // scalar and where it starts instead.
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR && !text.ends_with('\n'))
      return Parse(file, lines + "\n", diagnostics);
    diagnostics.Error(builder.Locate(error.mark), Explain(error, text));
    return nullptr;
  }
  if (document->nodes_.empty()) document->nodes_.push_back({.where = {file, 1, 1}});
  document->values_ = builder.values();
  return document;
}

}  // namespace arbiter::engine
