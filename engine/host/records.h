// What passes between a host and its store. The records are the messages of storage.proto, encoded.

#ifndef ARBITER_ENGINE_HOST_RECORDS_H_
#define ARBITER_ENGINE_HOST_RECORDS_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "arbiter/internal/storage.pb.h"
#include "common/micros.h"
#include "engine/storage/format.h"

namespace arbiter::engine {

// Identifies one commit of a world. A world with no commits has version zero.
struct Version {
  uint64_t sequence = 0;
  uint64_t token = 0;

  bool operator==(const Version&) const = default;

  // This is also what a watcher gets as its cursor.
  std::string ToString() const;
  static std::optional<Version> Parse(std::string_view text);
};

// All that is stored of one world. A journal that runs past `version` means the image is stale.
struct WorldImage {
  Version version;
  std::optional<std::string> header;  // None if the world does not exist.
  std::vector<std::string> entities;
  std::vector<std::string> running_requests;
  std::vector<std::string> moves;
  std::vector<std::string> journal;  // Oldest first.
};

struct Commit {
  // kVacant is for an ID that names no world, but has moves to remember.
  enum class Kind : uint8_t { kUpdate, kCreate, kDelete, kVacant };
  enum class Moving : uint8_t { kAsBefore, kYes, kNo };

  std::string world;
  Kind kind = Kind::kUpdate;
  Version expected;
  Version next;

  std::string header;
  // An empty record deletes the stored one.
  std::vector<std::pair<uint64_t, std::string>> entities;
  std::vector<std::pair<std::string, std::string>> running_requests;
  std::vector<std::pair<std::string, std::string>> moves;
  std::string journal_record;
  bool recorded = false;  // Whether the record also goes into the history, which is never trimmed.
  Moving moving{};        // Whether the world has any record of a move.
  uint64_t oldest_kept = 0;   // The journal is trimmed up to this sequence number.
  Micros retention{};         // If no commit follows for this long, the journal goes.
  std::optional<Micros> due;  // When the world next needs a turn, even with no operation.
};

template <typename Record>
absl::Status ParseRecord(std::string_view bytes, Record& record) {
  if (!record.ParseFromString(bytes)) {
    return absl::DataLossError(absl::StrCat("a ", record.GetTypeName(), " in Redis is damaged"));
  }
  if (record.format() != kStoredFormat) {
    return absl::DataLossError(
        absl::StrCat("a ", record.GetTypeName(), " in Redis has format ", record.format(),
                     ", and this version of Arbiter reads format ", kStoredFormat));
  }
  return absl::OkStatus();
}

inline Version FromRecord(const internal::Version& version) {
  return {version.sequence(), version.token()};
}

inline void ToRecord(const Version& version, internal::Version& out) {
  out.set_sequence(version.sequence);
  out.set_token(version.token);
}

}  // namespace arbiter::engine

#endif  // ARBITER_ENGINE_HOST_RECORDS_H_
