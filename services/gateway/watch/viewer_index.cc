#include "services/gateway/watch/viewer_index.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "services/gateway/watch/viewer.h"

namespace arbiter::gateway {
namespace {

std::string ClientKey(const std::string& recipient_name, const std::string& client) {
  return absl::StrCat(client, "\n", recipient_name);
}

}  // namespace

void ViewerIndex::Set(Viewer& viewer, bool is_present) {
  const auto set_in = [&](Viewers& viewers) {
    if (is_present) {
      viewers.insert(&viewer);
    } else {
      viewers.erase(&viewer);
    }
  };
  const Filter& filter = viewer.filter();
  set_in(all_);
  by_player_.Set(filter.player(), viewer, is_present);
  by_key_.Set(filter.key(), viewer, is_present);
  if (!filter.client().empty())
    by_client_.Set(ClientKey(filter.recipient_name(), filter.client()), viewer, is_present);
  if (!filter.interest()) {
    set_in(without_interest_);
    return;
  }
  for (const std::string& id : filter.interest()->entities())
    by_listed_entity_.Set(id, viewer, is_present);
  if (!filter.has_radius()) return;
  set_in(with_radius_);
  by_centre_.Set(filter.interest()->around(), viewer, is_present);
}

void ViewerIndex::MoveCentre(Viewer& viewer, const std::optional<Point>& from,
                             const std::optional<Point>& to) {
  if (from == to) return;
  const double radius = viewer.filter().interest()->radius();
  const double size = CellSizeFor(radius);
  Centres& centres = centres_.try_emplace(size, Grid<Viewer*>(size)).first->second;
  centres.widest_radius = std::max(centres.widest_radius, radius);
  centres.grid.Move(&viewer, from, to);
}

void ViewerIndex::ChangeBody(Viewer& viewer, std::string_view from, std::string_view to) {
  if (!from.empty()) by_body_.Set(std::string(from), viewer, false);
  if (!to.empty()) by_body_.Set(std::string(to), viewer, true);
}

const Viewers& ViewerIndex::OfClient(const std::string& recipient_name,
                                     const std::string& client) const {
  return by_client_[ClientKey(recipient_name, client)];
}

void ViewerIndex::FindCentredOn(const std::string& id, std::vector<Viewer*>& found) const {
  for (const Viewers* viewers : {&by_centre_[id], &by_body_[id]})
    found.insert(found.end(), viewers->begin(), viewers->end());
}

void ViewerIndex::FindNear(const Mirrored& entity, std::vector<Viewer*>& found) const {
  const Viewers& knowing = Knowing(entity);
  const auto add = [&](Viewer* viewer) {
    if (!knowing.contains(viewer)) found.push_back(viewer);
  };
  if (!entity.position()) {
    std::ranges::for_each(with_radius_, add);
    return;
  }
  for (const auto& [size, centres] : centres_)
    centres.grid.ForEachNear(*entity.position(), centres.widest_radius, add);
}

void ViewerIndex::FindInterested(const Mirrored& entity, std::vector<Viewer*>& found) const {
  std::vector<Viewer*> interested;
  FindNear(entity, interested);
  const auto add = [&](const Viewers& viewers) {
    interested.insert(interested.end(), viewers.begin(), viewers.end());
  };
  add(without_interest_);
  add(by_listed_entity_[entity.id()]);
  if (const std::string& player = entity.entity().ties().player(); !player.empty())
    add(by_player_[player]);
  std::ranges::sort(interested, {}, &Viewer::serial);
  interested.erase(std::ranges::unique(interested).begin(), interested.end());
  std::ranges::copy_if(interested, std::back_inserter(found),
                       [&](Viewer* viewer) { return !Knowing(entity).contains(viewer); });
}

}  // namespace arbiter::gateway
