// Jobs and their results as messages, where the services have frames.

#ifndef ARBITER_SERVICES_TESTING_JOBS_H_
#define ARBITER_SERVICES_TESTING_JOBS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/log/check.h"
#include "arbiter/internal/resolver.pb.h"
#include "protos/writer/frames.h"

namespace arbiter::test {

template <typename Message>
std::vector<Message> Unframe(std::string_view frames) {
  std::vector<Message> messages;
  while (const auto frame = TakeFrame(frames))
    CHECK(messages.emplace_back().ParseFromString(*frame));
  CHECK(frames.empty());
  return messages;
}

inline void AddFramed(const google::protobuf::MessageLite& message, std::string& frames) {
  Encoding frame;
  MessageWriter(frame).PutBytes(1, message.SerializeAsString());
  frames += frame.bytes();
}

inline std::vector<internal::Operation> OperationsOf(const internal::Job& job) {
  return Unframe<internal::Operation>(job.operations());
}

inline std::vector<internal::OperationResult> ResultsOf(const internal::JobResult& result) {
  return Unframe<internal::OperationResult>(result.results());
}

}  // namespace arbiter::test

#endif  // ARBITER_SERVICES_TESTING_JOBS_H_
