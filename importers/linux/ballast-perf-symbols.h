#pragma once

#include "importers/io/ballast-span.h"

G_BEGIN_DECLS

typedef enum
{
  BALLAST_PERF_KIND_KERNEL,
  BALLAST_PERF_KIND_KERNEL_MODULE,
  BALLAST_PERF_KIND_ELF,
  BALLAST_PERF_KIND_DEX,
  BALLAST_PERF_KIND_SYMBOL_MAP,
  BALLAST_PERF_KIND_UNKNOWN,
} BallastPerfKind;

#define BALLAST_PERF_NO_OFFSET G_MAXUINT64

/* What simpleperf embeds of one file. Its spans point into what it was read from. */
typedef struct
{
  BallastSpan path;
  guint64 kind;
  guint64 code_address; /* of its first executable byte */
  guint64 code_offset;  /* of that byte in the file, or for a kernel module in its mapping */
  GArray *symbols;
} BallastPerfSymbols;

/* From an entry of the older section of files, or of the newer. NULL at damage. */
BallastPerfSymbols *ballast_perf_symbols_new_from_struct (BallastSpan entry);
BallastPerfSymbols *ballast_perf_symbols_new_from_protobuf (BallastSpan entry);

BallastPerfSymbols *ballast_perf_symbols_new_from_kallsyms (BallastSpan text);
void ballast_perf_symbols_free (BallastPerfSymbols *self);

/* The index of the symbol that holds @address, or BALLAST_NONE. @self may be NULL. */
guint32 ballast_perf_symbols_find (const BallastPerfSymbols *self, guint64 address);

/* As simpleperf shows it. */
char *ballast_perf_symbols_dup_name (const BallastPerfSymbols *self, guint32 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastPerfSymbols, ballast_perf_symbols_free)

G_END_DECLS
