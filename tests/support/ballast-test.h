#pragma once

#include "importers/open/ballast-import.h"
#include "model/graph/ballast-graph.h"

G_BEGIN_DECLS

BallastCapture *try_import_bytes (const void *data,
                                  gsize size,
                                  const BallastImportOptions *options,
                                  GError **error);

/* These fail the test when the import fails. @path is relative to tests/fixtures. */
BallastCapture *import_text (const char *text);
BallastCapture *import_text_choosing (const char *text, const char *option, const char *value);
BallastCapture *import_file (GFile *file);
BallastCapture *import_fixture (const char *path);

/* The texts with @separator between them, freed when the test ends. */
#define JOIN(separator, ...) free_after_test (g_strjoin (separator, __VA_ARGS__, NULL))
const char *free_after_test (char *text);

gint64 get_total (BallastCapture *capture, const char *metric);
guint count_warnings (BallastCapture *capture);

/* A fact as people are shown it, or NULL. */
const char *get_fact (BallastCapture *capture, const char *key);

/* The records as sorted lines of "a;b;c VALUE", equal ones added and zeros left
 * out. @levels is a comma-separated list of attribute names and "stack".
 */
char *dump_records (BallastCapture *capture, const char *levels, const char *metric);

void assert_records (BallastCapture *capture,
                     const char *levels,
                     const char *metric,
                     const char *expected);

/* The records of a range of nanoseconds, by thread and stack. */
void assert_range (BallastCapture *capture,
                   gint64 from,
                   gint64 until,
                   const char *metric,
                   const char *expected);
void assert_warns (BallastCapture *capture, const char *part_of_warning);
void assert_no_warnings (BallastCapture *capture);
void assert_refused (const char *text, const char *part_of_message);

G_END_DECLS
