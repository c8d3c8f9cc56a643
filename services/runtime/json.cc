#include "services/runtime/json.h"

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "google/protobuf/descriptor.h"

namespace arbiter {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// A signed number, an unsigned one or a text. All keys of one map use the same part.
using MapKey = std::tuple<int64_t, uint64_t, std::string>;

MapKey KeyOf(const Message& entry) {
  const Reflection& reflection = *entry.GetReflection();
  const FieldDescriptor* key = entry.GetDescriptor()->map_key();
  switch (key->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return {reflection.GetInt32(entry, key), 0, ""};
    case FieldDescriptor::CPPTYPE_INT64:
      return {reflection.GetInt64(entry, key), 0, ""};
    case FieldDescriptor::CPPTYPE_UINT32:
      return {0, reflection.GetUInt32(entry, key), ""};
    case FieldDescriptor::CPPTYPE_UINT64:
      return {0, reflection.GetUInt64(entry, key), ""};
    case FieldDescriptor::CPPTYPE_BOOL:
      return {0, reflection.GetBool(entry, key) ? 1 : 0, ""};
    default:
      return {0, 0, reflection.GetString(entry, key)};
  }
}

// Reflection shows a map as a list of entries, which is what the printer goes through.
void SortEntries(Message& message, const FieldDescriptor* map, int size) {
  const Reflection& reflection = *message.GetReflection();
  std::vector<std::pair<MapKey, int>> order;
  order.reserve(size);
  for (int i = 0; i < size; ++i)
    order.emplace_back(KeyOf(reflection.GetRepeatedMessage(message, map, i)), i);
  std::ranges::sort(order);
  // Each cycle of the permutation is followed once, and each swap puts one entry in its place.
  for (int first = 0; first < size; ++first) {
    for (int to = first; order[to].second != to;) {
      const int from = std::exchange(order[to].second, to);
      if (from == first) break;
      reflection.SwapElements(&message, map, to, from);
      to = from;
    }
  }
}

// A type that contains itself is taken to have one.
bool MayHaveMap(const google::protobuf::Descriptor* type) {
  thread_local absl::flat_hash_map<const google::protobuf::Descriptor*, bool> known;
  if (const auto [entry, is_new] = known.try_emplace(type, true); !is_new) return entry->second;
  bool has_map = false;
  for (int i = 0; i < type->field_count(); ++i) {
    const FieldDescriptor& field = *type->field(i);
    has_map |=
        field.is_map() || (field.message_type() != nullptr && MayHaveMap(field.message_type()));
  }
  return known[type] = has_map;
}

void SortMaps(Message& message) {
  if (!MayHaveMap(message.GetDescriptor())) return;
  const Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE) continue;
    if (!field->is_repeated()) {
      SortMaps(*reflection.MutableMessage(&message, field));
      continue;
    }
    const int size = reflection.FieldSize(message, field);
    if (field->is_map() && size > 1) SortEntries(message, field, size);
    for (int i = 0; i < size; ++i) SortMaps(*reflection.MutableRepeatedMessage(&message, field, i));
  }
}

}  // namespace

absl::StatusOr<std::string> ToJson(Message&& message,
                                   const google::protobuf::json::PrintOptions& options) {
  SortMaps(message);
  std::string json;
  ABSL_RETURN_IF_ERROR(google::protobuf::json::MessageToJsonString(message, &json, options));
  return json;
}

absl::StatusOr<std::string> ToJson(const Message& message,
                                   const google::protobuf::json::PrintOptions& options) {
  const std::unique_ptr<Message> copy(message.New());
  copy->CopyFrom(message);
  return ToJson(std::move(*copy), options);
}

}  // namespace arbiter
