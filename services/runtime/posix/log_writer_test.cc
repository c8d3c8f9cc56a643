#include "services/runtime/posix/log_writer.h"

#include <unistd.h>

#include <array>
#include <string>

#include "absl/strings/str_format.h"
#include "gtest/gtest.h"

namespace arbiter::logging {
namespace {

TEST(LogWriter, DropsAndCountsWholeLinesWhileNobodyReadsAndKeepsTheOrderOfTheRest) {
  constexpr size_t kLines = 100'000;
  constexpr size_t kLineBytes = 10;
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  Writer writer(ends[1], 200'000);
  for (size_t i = 0; i < kLines; ++i) writer.Write(absl::StrFormat("%09d\n", i));
  EXPECT_GT(writer.dropped(), kLines / 2);
  EXPECT_FALSE(writer.Flush(absl::ZeroDuration()));

  std::string text((kLines - writer.dropped()) * kLineBytes, '\0');
  for (size_t had = 0; had < text.size();) had += read(ends[0], &text[had], text.size() - had);
  EXPECT_TRUE(writer.Flush(absl::Minutes(1)));
  for (size_t at = kLineBytes; at < text.size(); at += kLineBytes) {
    ASSERT_EQ(text[at - 1], '\n');
    ASSERT_LT(text.substr(at - kLineBytes, kLineBytes), text.substr(at, kLineBytes));
  }
}

}  // namespace
}  // namespace arbiter::logging
