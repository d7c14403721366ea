#pragma once

#include "importers/open/ballast-capture-files.h"
#include "importers/open/ballast-formats.h"
#include "importers/open/ballast-reports.h"

G_BEGIN_DECLS

/* These block. @options may be NULL. Errors do not name the file: the caller does.
 * Of several captures in a file they read the one that BALLAST_MEMBER_OPTION chooses.
 */
BallastCapture *
ballast_import_stream (GInputStream *stream, const BallastImportOptions *options, GError **error);

/* @file may be a folder that holds one capture. */
BallastCapture *
ballast_import_file (GFile *file, const BallastImportOptions *options, GError **error);

/* Calls @func at least once: for each report of a log and each capture of an archive, unless one is
 * chosen. It reads @stream if @file is NULL.
 */
void ballast_import_each (GFile *file,
                          GInputStream *stream,
                          const BallastImportOptions *options,
                          BallastMemberFunc func,
                          gpointer data);

G_END_DECLS
