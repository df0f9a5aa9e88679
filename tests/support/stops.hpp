// Checks that some code stops the program with a message, by running it in a child process.
#pragma once

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

namespace support {

inline constexpr const char* child_variable = "ATOMSMITH_TEST_CHILD";

struct ending {
  int status;
  std::string output;
};

// A new program and not a fork, because a fork cannot use its parent's CUDA context.
inline ending rerun_this_test(const std::string& label) {
  std::string filter;
  for (const char letter : Catch::getResultCapture().getCurrentTestName()) {
    if (std::strchr(",[]*\"\\", letter) != nullptr) filter += '\\';
    filter += letter;
  }
  std::string program = "/proc/self/exe";
  char* const arguments[] = {program.data(), filter.data(), nullptr};

  int ends[2];
  REQUIRE(pipe(ends) == 0);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  setenv(child_variable, label.c_str(), 1);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments, environ);
  unsetenv(child_variable);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  ending result{};
  char text[4096];
  for (ssize_t count = 0; (count = read(ends[0], text, sizeof(text))) > 0;) result.output.append(text, count);
  close(ends[0]);
  REQUIRE(error == 0);
  REQUIRE(waitpid(child, &result.status, 0) == child);
  return result;
}

// The child runs the current test case again, and in it only the `action` with this label. An action that
// launches a kernel ends with finish(), whose failure counts as a stop.
template <class Action>
void check_stops(const std::string& label, const std::string& message, const Action& action) {
  if (const char* const chosen = std::getenv(child_variable)) {
    if (label != chosen) return;
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    action();
    std::fflush(nullptr);
    std::_Exit(EXIT_SUCCESS);
  }
  const ending child = rerun_this_test(label);
  INFO(label << " should stop with \"" << message << "\", and printed:\n" << child.output);
  CHECK(child.status != 0);
  CHECK(child.output.find(message) != std::string::npos);
}

}  // namespace support
