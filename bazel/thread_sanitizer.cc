// Linked into every program under ThreadSanitizer, which cannot see the locks inside the prebuilt
// gRPC and Abseil, and so takes what those order for races.

#include "absl/synchronization/mutex.h"

#ifdef ABSL_HAVE_THREAD_SANITIZER
// Abseil's header calls this under the sanitizer, and its release build leaves it out.
void absl::Mutex::Dtor() {}
#endif

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __tsan_default_options() {
  return "halt_on_error=1:ignore_noninstrumented_modules=1";
}

extern "C" const char* __tsan_default_suppressions() {
  return "race:grpc::\n"
         "race:grpc_core::\n"
         "race:libgrpc.so\n"
         // These are guarded by an absl::Mutex, which the compiler checks.
         "race:services/runtime/log\n"
         "race:services/runtime/posix/log_writer\n"
         "race:services/runtime/posix/prometheus_registry\n"
         "race:services/auth/jwt/token_authenticator\n";
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
