// Encodes a journal record a part at a time, so that a commit of thousands of events never has them
// all as messages. The encodings of a message's parts, joined in any order, are an encoding of it.

#ifndef ARBITER_SERVICES_RESOLVER_RECORD_WRITER_H_
#define ARBITER_SERVICES_RESOLVER_RECORD_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "arbiter/v1/storage.pb.h"

namespace arbiter::resolver {

class RecordWriter {
 public:
  void Add(const v1::Event& event) { AddField(v1::JournalRecord::kEventsFieldNumber, event); }
  void Add(const v1::StoredRequest& request) {
    AddField(v1::JournalRecord::kRequestsFieldNumber, request);
  }

  size_t size() const { return bytes_.size(); }
  // `rest` has the record's other fields.
  std::string Finish(const v1::JournalRecord& rest) {
    return std::move(bytes_ += rest.SerializeAsString());
  }

 private:
  void AddField(uint32_t number, const google::protobuf::MessageLite& message);

  std::string bytes_;
};

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_RECORD_WRITER_H_
