/* Prints a renderer's profile as JSON, in builds that have no tools too. */
#include <stdio.h>
#include <stdlib.h>
#include <xenna/profile.h>

#include "support/fixture.h"

int main(int argc, char **argv) {
    if (argc != 2) return EXIT_FAILURE;
    int status = check_renderer_starts(argv[1]);
    if (status != EXIT_SUCCESS) return status;
    xn_device *device = xn_device_create(&(xn_device_desc){.width = 1, .height = 1, .renderer = argv[1]});
    const char *report = device ? xn_device_get_report_json(device) : NULL;
    status = report && puts(report) >= 0 ? EXIT_SUCCESS : EXIT_FAILURE;
    xn_device_destroy(device);
    return status;
}
