#pragma once

#include "importers/ballast-importer.h"

G_BEGIN_DECLS

/* With a line number, it names a reading that failed. So the reports keep their numbers. */
#define BALLAST_FAILED_MEMBER "line-"

/* A capture of a file, or why it could not be read. */
typedef struct
{
  const char *name; /* NULL if the file has no other */
  BallastCapture *capture;
  const GError *error;
} BallastMember;

/* Borrows @member. FALSE asks for no more. */
typedef gboolean (*BallastMemberFunc) (const BallastMember *member, gpointer data);

/* Calls @func at least once, for each report that was appended to @input. */
void ballast_read_reports (BallastInput *input, BallastMemberFunc func, gpointer data);

/* The report of that @number or, for NULL, the one that stands for the file. */
BallastCapture *ballast_read_report (BallastInput *input, const char *number, GError **error);

G_END_DECLS
