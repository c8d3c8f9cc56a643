#include "engine/rules/transaction/transaction.h"

#include "absl/strings/str_cat.h"
#include "engine/render/render.h"
#include "protocol/event_text.h"

namespace arbiter::engine {

void Transaction::TraceLastEvent() const {
  v1::Event event;
  Render(events_.back(), state, event);
  if (const std::string text = DescribeChange(event); !text.empty())
    trace->Add(Trace::Kind::kChange, absl::StrCat(event.entity(), " ", text));
}

}  // namespace arbiter::engine
