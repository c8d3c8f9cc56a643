#include "services/store/redis/redis_script.h"

#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "openssl/sha.h"
#include "services/store/redis/scripts.h"

namespace arbiter::store {

Script::Script(std::string text, Kind kind) : text_(std::move(text)), kind_(kind) {
  std::string digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const unsigned char*>(text_.data()), text_.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  hash_ = absl::BytesToHexString(digest);
}

Script Script::Marked(std::string_view body, WhenFull when_full) {
  return {absl::StrCat("#!lua", when_full == WhenFull::kRun ? " flags=allow-oom" : "",
                       kMarkedScriptHead, body),
          Kind::kDurable};
}

}  // namespace arbiter::store
