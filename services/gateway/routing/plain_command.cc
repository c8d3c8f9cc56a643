#include "services/gateway/routing/plain_command.h"

#include <string>
#include <tuple>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/io/zero_copy_stream_impl_lite.h"

namespace arbiter::gateway {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

bool IsPlain(const Message& message);

bool IsPlain(const Message& message, const FieldDescriptor& field) {
  if (field.type() != FieldDescriptor::TYPE_MESSAGE) return true;
  const auto& reflection = *message.GetReflection();
  if (!field.is_repeated())
    return !reflection.HasField(message, &field) || IsPlain(reflection.GetMessage(message, &field));
  for (int i = reflection.FieldSize(message, &field); i-- > 0;) {
    if (field.is_map() || !IsPlain(reflection.GetRepeatedMessage(message, &field, i))) return false;
  }
  return true;
}

// Whether the message has no unknown fields and no map entries. The parser has bounded the depth.
bool IsPlain(const Message& message) {
  const auto& reflection = *message.GetReflection();
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor* field = type.field(i);
    if (const auto* choice = field->real_containing_oneof()) {
      field = reflection.GetOneofFieldDescriptor(message, choice);
      i += choice->field_count() - 1;
    }
    if (field != nullptr && !IsPlain(message, *field)) return false;
  }
  return reflection.GetUnknownFields(message).empty();
}

}  // namespace

std::string EncodePlainly(const v1::Command& command) {
  if (IsPlain(command)) return command.SerializeAsString();
  v1::Command known = command;
  known.DiscardUnknownFields();
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    std::ignore = known.SerializeToCodedStream(&coded);  // It fails only past 2 GiB.
  }
  return bytes;
}

}  // namespace arbiter::gateway
