#pragma once

void silent_mistakes();
void refused_calls();
void refused_driver_calls();
void accepted_calls();

struct Fault {
  const char* name;
  void (*provoke)();
};
extern const Fault faults[];  // Ends with a null name.
