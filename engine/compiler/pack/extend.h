// Fills in what a definition inherits through `extends`, by reflection, before anything is
// compiled. A copied field keeps its source location, so errors point to where it was written.

#ifndef ARBITER_ENGINE_COMPILER_PACK_EXTEND_H_
#define ARBITER_ENGINE_COMPILER_PACK_EXTEND_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/compiler/pack/pack_builder.h"
#include "google/protobuf/message.h"

namespace arbiter::engine {

class Extender {
 public:
  explicit Extender(PackBuilder& builder) : builder_(builder) {}

  // `defs` are all the definitions of one kind, which `kind` names for errors.
  void Extend(std::string_view kind, const std::vector<google::protobuf::Message*>& defs);

 private:
  using Message = google::protobuf::Message;
  using Field = google::protobuf::FieldDescriptor;

  void Resolve(Message& def, int depth);
  void Inherit(const Message& parent, Message& child);
  void InheritByName(const Message& parent, Message& child, const Field& field);
  void PutBeforeReaders(Message& child, const Field& field, int inherited,
                        const absl::flat_hash_set<std::string>& own);
  void Add(const Message& additions, Message& child);
  void Drop(const Message& drops, Message& child);
  // Sets the field, or appends to it.
  void Copy(const Message& from, Message& to, const Field& field);
  void CopyWhole(const Message& from, Message& to);

  PackBuilder& builder_;
  std::string_view kind_;
  absl::flat_hash_map<std::string, Message*> by_name_;
  absl::flat_hash_map<const Message*, bool> finished_;  // False while being extended.
  size_t copied_ = 0;
};

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_COMPILER_PACK_EXTEND_H_
