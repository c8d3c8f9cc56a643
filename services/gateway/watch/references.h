// The places where one entity's state names another.

#ifndef ARBITER_SERVICES_GATEWAY_WATCH_REFERENCES_H_
#define ARBITER_SERVICES_GATEWAY_WATCH_REFERENCES_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "arbiter/v1/event.pb.h"

namespace arbiter::gateway {

// Called with each non-empty ID, which the visitor may clear.
using ReferenceVisitor = absl::FunctionRef<void(std::string& id)>;

void VisitReferences(v1::Entity& entity, ReferenceVisitor visit);
// Visits the references in the event's payload, but not the entity that the event happened to.
void VisitReferences(v1::Event& event, ReferenceVisitor visit);

// Whether the event can change which other entities its entity refers to.
bool ChangesReferences(const v1::Event& event);

}  // namespace arbiter::gateway

#endif  // ARBITER_SERVICES_GATEWAY_WATCH_REFERENCES_H_
