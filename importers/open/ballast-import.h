#pragma once

#include "importers/open/ballast-capture-files.h"
#include "importers/open/ballast-formats.h"

G_BEGIN_DECLS

/* These block. @options may be NULL. Errors do not name the file: the caller does. */
BallastCapture *
ballast_import_stream (GInputStream *stream, const BallastImportOptions *options, GError **error);

/* @file may be a folder that holds one capture. */
BallastCapture *
ballast_import_file (GFile *file, const BallastImportOptions *options, GError **error);

G_END_DECLS
