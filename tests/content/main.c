#include "support/fixture.h"

int main(int argc, char **argv) { return run_tests_on("software", argc > 1 ? argv[1] : NULL); }
