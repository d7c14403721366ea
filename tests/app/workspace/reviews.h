#pragma once

#include "app/workspace/ballast-review-file.h"
#include "tests/support/ballast-test.h"

G_BEGIN_DECLS

#define REVIEW_HEAD "{\"format\": \"ballast-review\", \"version\": 1, "

/* Each test runs in an empty folder, in which the user's cache is "cache". */
void init_review_tests (int *argc, char ***argv);
void add_review_test (const char *path, GTestDataFunc test, gboolean with_captures);
int run_review_tests (void);

/* Paths are relative to that folder, and the GFiles are freed after the test. */
GFile *at (const char *path);
GFile *put (const char *path, const char *text);
void move (const char *from, const char *to);
void erase (const char *path);
char *slurp (const char *path);
guint count_files (const char *path);
void copy_reviews (const char *to);

/* A finding with a note for each capture, which is gathered from what a path names. */
#define make_review(...) make_review_of ((const char *[]){ __VA_ARGS__ })
BallastReview *make_review_of (const char *const *paths);

void save (BallastReview *review, const char *path, BallastSaveFlags flags);
BallastReview *load (const char *path);

void assert_load_fails (const char *path, const char *part_of_message);

/* @total is that of the default metric. */
void assert_capture (BallastReview *review, guint index, BallastPresence presence, gint64 total);

G_END_DECLS
