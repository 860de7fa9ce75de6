#include <unistd.h>

#include <csignal>
#include <iostream>

#include "app/command_line.h"
#include "app/interruption.h"

int main(int argc, char** argv) {
  (void)std::signal(SIGXFSZ, SIG_IGN);  // A file past its quota is then an error that names it.
  const int status =
      backlot::app::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr, isatty(STDERR_FILENO) != 0});
  // A shell stops a script only when the signal itself has ended the command.
  if (const int signal = backlot::app::Interruption::signal()) (void)std::raise(signal);
  return status;
}
