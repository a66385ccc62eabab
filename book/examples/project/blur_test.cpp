#include "blur.h"

int main() { return blur({0, 2, 8}) == std::vector<float>{1, 5, 8} ? 0 : 1; }
