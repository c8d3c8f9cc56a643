// Reads and writes the messages of storage.proto.

#ifndef ARBITER_SERVICES_STORE_RECORDS_H_
#define ARBITER_SERVICES_STORE_RECORDS_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "arbiter/v1/storage.pb.h"
#include "services/store/store.h"

namespace arbiter::store {

// The version of the key layout, and of every record that the services write.
inline constexpr uint32_t kFormat = 1;

template <typename Record>
absl::Status ParseRecord(std::string_view bytes, Record& record) {
  if (!record.ParseFromString(bytes)) {
    return absl::DataLossError(absl::StrCat("a ", record.GetTypeName(), " in Redis is damaged"));
  }
  if (record.format() != kFormat) {
    return absl::DataLossError(
        absl::StrCat("a ", record.GetTypeName(), " in Redis has format ", record.format(),
                     ", and this version of Arbiter reads format ", kFormat));
  }
  return absl::OkStatus();
}

inline Version FromRecord(const v1::Version& version) {
  return {version.sequence(), version.token()};
}

inline void ToRecord(const Version& version, v1::Version& out) {
  out.set_sequence(version.sequence);
  out.set_token(version.token);
}

}  // namespace arbiter::store

#endif  // ARBITER_SERVICES_STORE_RECORDS_H_
