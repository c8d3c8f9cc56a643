// Encodes Protocol Buffers without building messages, which on the resolver's hot path would cost
// more than the rules do. protos/generators makes a writer for each message, with a method for each
// field.
//
//   const std::string bytes = Encode<v1::Event>([](const Writer<v1::Event>& event) {
//     event.set_entity("hero");
//     const auto cue = event.cue();
//     cue.set_tag("Cue.Hit");
//   });
//
// Fields are appended as they are set. So a nested writer must be gone before its parent is used
// again, and a field that is not repeated is set at most once.

#ifndef ARBITER_PROTOS_WRITER_WRITER_H_
#define ARBITER_PROTOS_WRITER_WRITER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/message_lite.h"

namespace arbiter {

// Bytes that grow at the end.
class Encoding {
 public:
  size_t size() const { return size_; }
  std::string_view bytes() const { return {buffer_.data(), size_}; }
  void Clear() { size_ = 0; }
  void Truncate(size_t size) { size_ = size; }
  std::string Take() {
    buffer_.resize(std::exchange(size_, 0));
    return std::exchange(buffer_, {});
  }

  // Where up to `most` bytes can go. EndAt then says how far they went.
  uint8_t* Room(size_t most) {
    if (buffer_.size() - size_ < most) Grow(most);
    return At(size_);
  }
  void EndAt(const uint8_t* end) { size_ = end - At(0); }

  // Puts the length of all that follows `start` before it, where one byte has been left for that.
  void PrefixLength(size_t start) {
    const size_t length = size_ - start;
    if (length < kFirstLongLength) {
      *At(start - 1) = static_cast<uint8_t>(length);
    } else {
      PrefixLongLength(start);
    }
  }

 private:
  static constexpr size_t kFirstLongLength = 128;

  uint8_t* At(size_t offset) { return reinterpret_cast<uint8_t*>(buffer_.data()) + offset; }
  void Grow(size_t most);
  void PrefixLongLength(size_t start);

  std::string buffer_;
  size_t size_ = 0;
};

// What the generated writers have in common.
class MessageWriter {
 public:
  // For a message that is all of `out`, or more fields of the one that is there.
  explicit MessageWriter(Encoding& out) : out_(out) {}
  // For the field `number` of `parent`.
  MessageWriter(const MessageWriter& parent, uint32_t number) : out_(parent.out_) {
    out_.EndAt(Start(number, kLength) + 1);
    start_ = out_.size();
  }
  ~MessageWriter() {
    if (start_ != 0) out_.PrefixLength(start_);
  }
  MessageWriter(const MessageWriter&) = delete;
  MessageWriter& operator=(const MessageWriter&) = delete;

  // Appends fields that are already encoded.
  void Merge(std::string_view fields) const { Append(out_.Room(fields.size()), fields); }
  void Merge(const google::protobuf::MessageLite& fields) const;

  void PutVarint(uint32_t number, uint64_t value) const {
    out_.EndAt(Stream::WriteVarint64ToArray(value, Start(number, kVarint)));
  }
  void PutFixed(uint32_t number, uint64_t value) const {
    out_.EndAt(Stream::WriteLittleEndian64ToArray(value, Start(number, kFixed)));
  }
  // For a writer of a packed field of fixed64.
  void PutPacked(std::initializer_list<uint64_t> values) const {
    uint8_t* at = out_.Room(values.size() * sizeof(uint64_t));
    for (const uint64_t value : values) at = Stream::WriteLittleEndian64ToArray(value, at);
    out_.EndAt(at);
  }
  void PutBytes(uint32_t number, std::string_view value) const {
    Append(Stream::WriteVarint64ToArray(value.size(), Start(number, kLength, value.size())), value);
  }

 private:
  using Stream = google::protobuf::io::CodedOutputStream;
  enum WireType : uint8_t { kVarint, kFixed, kLength };

  static constexpr size_t kLongestTagAndNumber = 15;

  uint8_t* Start(uint32_t number, WireType type, size_t more = 0) const {
    return Stream::WriteTagToArray(number << 3U | type, out_.Room(kLongestTagAndNumber + more));
  }
  void Append(uint8_t* at, std::string_view bytes) const {
    out_.EndAt(at + bytes.copy(reinterpret_cast<char*>(at), bytes.size()));
  }

  Encoding& out_;
  size_t start_ = 0;  // Of a nested message's fields.
};

// Each is in the .writer.h of its message's file.
template <typename Message>
class Writer;

template <typename Message, typename Write>
std::string Encode(Write write) {
  Encoding encoding;
  write(Writer<Message>(encoding));
  return encoding.Take();
}

// Replaces `out` with what `write` writes.
template <typename Message, typename Write>
void Build(Message& out, Write write) {
  std::ignore = out.ParseFromString(Encode<Message>(write));  // Only bad UTF-8 could fail.
}

}  // namespace arbiter

#endif  // ARBITER_PROTOS_WRITER_WRITER_H_
