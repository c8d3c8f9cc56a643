// YAML or JSON as a tree that knows where each part was written. Scalars stay text: only the schema
// says what is a number or a boolean, so `No` and `On` remain names.

#ifndef ARBITER_ENGINE_COMPILER_YAML_DOCUMENT_H_
#define ARBITER_ENGINE_COMPILER_YAML_DOCUMENT_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/compiler/yaml/diagnostics.h"

namespace arbiter::engine {

struct Node {
  enum class Kind : uint8_t { kNothing, kScalar, kList, kMapping };

  struct Entry {
    const Node* key;  // Always a scalar.
    const Node* value;
  };

  Kind kind = Kind::kNothing;
  Location where;
  std::string text;
  std::vector<const Node*> items;
  std::vector<Entry> entries;
  // Set on a kNothing that stands for something whose fault has been reported.
  bool reported = false;

  // The value under `key`, if this is a mapping that has it.
  const Node* Find(std::string_view key) const;
};

class Document {
 public:
  // Both limits count each alias as a copy of what it names.
  static constexpr size_t kMaxValues = 2'000'000;
  static constexpr size_t kMaxDepth = 100;

  // Reports every fault that it can. Returns null if there is no tree to go on with. Locations
  // refer to `file`, which must outlive them.
  static std::unique_ptr<Document> Parse(std::string_view file, std::string_view text,
                                         Diagnostics& diagnostics);

  const Node& root() const { return nodes_.front(); }
  // Counted as for kMaxValues.
  size_t values() const { return values_; }

 private:
  std::deque<Node> nodes_;
  size_t values_ = 0;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_YAML_DOCUMENT_H_
