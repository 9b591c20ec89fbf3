/* A temporary folder for the files that a native test program makes. */
#ifndef SUPPORT_FOLDER_H
#define SUPPORT_FOLDER_H

/* Made at the first call, and removed with its contents when the program exits. */
const char *test_folder(void);

#endif
