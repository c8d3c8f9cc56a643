// How a gateway serves the console's files. console/test has what they do in a browser.

#include <filesystem>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/harness/services.h"
#include "tests/harness/web.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;
using testing::FieldsAre;
using testing::HasSubstr;

TEST(Console, IsServedFromItsFolderAloneAndItsCallsNeedAToken) {
  const fs::path folder = NewFolder();
  fs::create_directories(folder / "console/assets");
  WriteFile(folder / "console/index.html", "<p>hello");
  WriteFile(folder / "console/assets/a.js", "1");
  WriteFile(folder / "secret", "no");
  Service up = Service::Up(folder / "data", {"--console", folder / "console", "--allowed-origins",
                                             "https://game.example"});
  const std::string web = up.web_address();

  const WebResponse page = WebCall(web, "GET", "/console/", {});
  EXPECT_EQ(page.body, "<p>hello");
  EXPECT_THAT(page.headers.at("content-security-policy"), HasSubstr("default-src 'self'"));
  EXPECT_THAT(WebCall(web, "GET", "/console/assets/a.js", {}).headers.at("content-type"),
              HasSubstr("text/javascript"));
  EXPECT_EQ(WebCall(web, "GET", "/", {}).headers.at("location"), "console/");
  EXPECT_EQ(WebCall(web, "GET", "/console/../secret", {}).status, 404);
  EXPECT_EQ(WebCall(web, "POST", "/console/", {}).status, 405);

  Headers headers = {{"origin", "http://" + web}, {"host", web}};
  EXPECT_EQ(WebCall(web, "POST", "/v1/ListWorlds", headers, "{}").status, 401);
  headers.merge(Bearer(up.process().Await(R"(console +http://\S+/console/#token=(\S+)\n)")));
  EXPECT_EQ(WebCall(web, "POST", "/v1/ListWorlds", headers, "{}").status, 200);
  headers["origin"] = "http://other.example";
  EXPECT_EQ(WebCall(web, "POST", "/v1/ListWorlds", headers, "{}").status, 403);
}

TEST(Console, CanBeTurnedOffAndAWrongFolderIsAnError) {
  const fs::path folder = NewFolder();
  EXPECT_THAT(RunToEnd({"arbiter", "up", "--port", "0", "--console", folder}),
              FieldsAre(1, HasSubstr("has no index.html")));
  WriteFile(folder / "index.html", "<p>hello");
  Service up = Service::Up(NewFolder(), {"--console", folder, "--no-console"});
  EXPECT_NE(WebCall(up.web_address(), "GET", "/console/", {}).status, 200);
  EXPECT_THAT(up.process().output(), testing::Not(HasSubstr("console")));
}

}  // namespace
}  // namespace arbiter::test
