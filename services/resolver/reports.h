// What operators learn of a resolver's finished work: its metrics, and its lines in the log.

#ifndef ARBITER_SERVICES_RESOLVER_REPORTS_H_
#define ARBITER_SERVICES_RESOLVER_REPORTS_H_

#include <string>
#include <vector>

#include "arbiter/internal/resolver.pb.h"
#include "services/resolver/environment.h"

namespace arbiter::resolver {

// Logs a change whose result has become final.
void LogResult(const std::string& world, const internal::Operation& operation,
               const internal::OperationResult& result);

// Reports a commit that Redis has confirmed.
void ReportCommit(const Environment& env, const std::string& world,
                  const engine::EventTally& events);
// Reports a commit whose outcome is unknown. Logs any expiry, since no caller will ask about it.
void ReportUnconfirmedCommit(const std::string& world, const engine::EventTally& events,
                             const absl::Status& why);

void ReportWarnings(const std::string& world, const std::vector<engine::Warning>& warnings);

}  // namespace arbiter::resolver

#endif  // ARBITER_SERVICES_RESOLVER_REPORTS_H_
