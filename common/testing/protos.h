// Messages in tests, written in Protocol Buffers' text format.

#ifndef ARBITER_COMMON_TESTING_PROTOS_H_
#define ARBITER_COMMON_TESTING_PROTOS_H_

#include <string>
#include <string_view>
#include <type_traits>

#include "absl/log/check.h"
#include "gmock/gmock.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/message_differencer.h"

namespace arbiter::test {

template <typename Message>
Message Parse(std::string_view text) {
  Message message;
  CHECK(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

// Matches a message that has the fields in `text`, and perhaps more. A field that `text` sets to
// its default is not checked.
MATCHER_P(Has, text, "") {
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_scope(google::protobuf::util::MessageDifferencer::PARTIAL);
  return differencer.Compare(Parse<std::remove_cvref_t<decltype(arg)>>(text), arg);
}

// One line, the same for equal messages.
inline std::string Text(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  CHECK(printer.PrintToString(message, &text));
  return text;
}

}  // namespace arbiter::test

#endif  // ARBITER_COMMON_TESTING_PROTOS_H_
